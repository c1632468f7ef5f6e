"""Build the word lists and relations, then train the model that judges short texts."""

from training.copies import judging, pairs, relations, spellings
from training.open_data import WRITTEN, OpenData

if __name__ == "__main__":
    data = OpenData.from_arguments(__doc__)
    spellings.main(data)
    relations.main()
    train, dev = pairs.examples(data, "train"), pairs.examples(data, "dev")
    summary = "The probability that two short texts, in any form, say the same."
    judging.main(train, dev, data.card(summary, WRITTEN))
