"""Rebuild the shipped transliteration models."""

from training.open_data import INDIC, OpenData
from training.translit import readers

if __name__ == "__main__":
    for language in INDIC:
        readers.train(OpenData.from_arguments(__doc__), language)
