"""Recipes for the aspect models."""
