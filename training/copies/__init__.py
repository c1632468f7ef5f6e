"""The models that tell copies from look-alikes."""
