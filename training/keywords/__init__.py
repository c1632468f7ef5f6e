"""The recipes of the keyword lexicon and of both keyword rankers."""
