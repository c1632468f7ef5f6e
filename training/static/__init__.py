"""Distil the static vectors from LaBSE."""
