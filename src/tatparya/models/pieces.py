"""WordPiece over a given vocabulary."""

from tokenizers import Tokenizer
from tokenizers.models import WordPiece

UNKNOWN = "[UNK]"


def word_pieces(vocabulary: list[str]) -> Tokenizer:
    numbers = dict(zip(vocabulary, range(len(vocabulary)), strict=True))
    return Tokenizer(WordPiece(numbers, unk_token=UNKNOWN))
