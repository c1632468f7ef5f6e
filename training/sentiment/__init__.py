"""Train the default sentiment model."""
