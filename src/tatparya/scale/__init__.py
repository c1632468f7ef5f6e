"""Inputs too large to hold: a file as a stream, and shards on one machine or a cluster."""
