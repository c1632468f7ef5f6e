"""Normalising, tokens, sentences, scripts and stems."""
