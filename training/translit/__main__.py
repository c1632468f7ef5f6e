"""Rebuild the shipped transliteration models."""

from training.data import Data
from training.translit import readers

if __name__ == "__main__":
    data = Data.from_arguments(__doc__)
    for language in ("hi", "kn"):
        readers.train(data, language)
