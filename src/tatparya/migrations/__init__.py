"""The only code that knows an earlier stored format."""
