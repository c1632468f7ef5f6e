"""Rebuild the shipped transliteration models."""

from training.open_data import OpenData
from training.translit import readers

if __name__ == "__main__":
    for language in ("hi", "kn"):
        readers.train(OpenData.from_arguments(__doc__), language)
