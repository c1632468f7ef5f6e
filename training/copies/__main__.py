"""Build the word relations, then train the model that judges short texts."""

from training.copies import judging, pairs, relations
from training.data import Data

data = Data.from_arguments(__doc__)
relations.main()
judging.main(pairs.examples(data, "train"), pairs.examples(data, "dev"))
