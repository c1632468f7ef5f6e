"""Recipes for the teacher and the reader."""
