"""Sense inventories: finding, reading and compiling wordnets and the starter lexicon."""
