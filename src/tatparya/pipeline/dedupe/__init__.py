"""Copies in a collection and in older material: finding them, storing, choosing what to keep."""
