"""Rebuild the shipped taggers."""

from training.data import Data
from training.tags import corpora, taggers

if __name__ == "__main__":
    data = Data.from_arguments(__doc__)
    for language in corpora.NAMES:
        taggers.train(data, language)
