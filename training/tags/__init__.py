"""The shipped taggers."""
