"""Build the word lists and relations, then train the model that judges short texts."""

from training.copies import judging, pairs, relations, spellings
from training.data import Data

if __name__ == "__main__":
    data = Data.from_arguments(__doc__)
    spellings.main(data)
    relations.main()
    judging.main(pairs.examples(data, "train"), pairs.examples(data, "dev"))
