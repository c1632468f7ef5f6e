"""The contextual encoder: compiled LaBSE on ONNX Runtime."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer
from tokenizers.models import WordPiece
from tokenizers.normalizers import BertNormalizer
from tokenizers.pre_tokenizers import BertPreTokenizer

from tatparya.errors import TatparyaError
from tatparya.models import labse, runtime, shared_states
from tatparya.models.algebra import unit
from tatparya.models.folder import Model, unpack_words
from tatparya.text.lazy import once
from tatparya.text.normalize import normalize

WINDOW = 254  # LaBSE's 256 pieces, less [CLS] and [SEP]
_PIECES_A_PASS = 512
_LEAST_FILLED = 0.8

Pieces = tuple[int, ...]
# For the name of a dense layer, two matrices whose product is added to its weights.
Adapter = dict[str, tuple[np.ndarray, np.ndarray]]
UNKNOWN = "[UNK]"


def word_pieces(vocabulary: list[str]) -> Tokenizer:
    numbers = dict(zip(vocabulary, range(len(vocabulary)), strict=True))
    return Tokenizer(WordPiece(numbers, unk_token=UNKNOWN))


class Encoder:
    def __init__(self, folder: Path, adapter: Adapter | None = None) -> None:
        self._shares_states = adapter is None
        self._arrays = Model.load(folder, "encoder").arrays
        self.tokenizer = word_pieces(unpack_words(self._arrays["vocabulary"]))
        self.tokenizer.normalizer = BertNormalizer(lowercase=False, strip_accents=False)
        self.tokenizer.pre_tokenizer = BertPreTokenizer()
        self.cls = self.tokenizer.token_to_id("[CLS]") or 0
        self.sep = self.tokenizer.token_to_id("[SEP]") or 0
        self.width = len(self._arrays["bias"])
        try:
            graph = folder / labse.GRAPH
            self._session = runtime.open_session(_adapted(graph, adapter) if adapter else graph)
        except runtime.BadGraph as error:
            raise TatparyaError(
                f"the encoder in {folder} is damaged: run `tatparya models remove labse`"
            ) from error

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        """A unit vector for each text: the length-weighted mean of its windows' vectors."""
        distinct = {text: row for row, text in enumerate(dict.fromkeys(texts))}
        encodings = self.tokenizer.encode_batch_fast([normalize(text) for text in distinct])
        rows, windows = [], []
        for row, encoding in enumerate(encodings):
            for window in np.array_split(encoding.ids, max(1, -(-len(encoding) // WINDOW))):
                rows.append(row)
                windows.append([self.cls, *window.tolist(), self.sep])
        vectors = np.zeros((len(distinct), self.width), np.float32)
        for at, states in self.states(windows):
            vectors[rows[at]] += len(windows[at]) * self.pool(states[0])
        return unit(vectors)[[distinct[text] for text in texts]]

    def word_states(self, sentences: Sequence[Sequence[str]]) -> list[np.ndarray]:
        """For each list of words: a row for each word, the mean of its pieces, then [CLS]'s.

        A list of any length is read whole, in windows; its last row is then their weighted mean.
        """
        pieces = self.word_pieces(word for sentence in sentences for word in sentence)
        totals = [np.zeros((len(sentence) + 1, self.width), np.float32) for sentence in sentences]
        windows, places = [], []
        for row, sentence in enumerate(sentences):
            sizes = np.array([len(pieces[word]) for word in sentence], np.int64)
            flat = [piece for word in sentence for piece in pieces[word]]
            owners = np.repeat(np.arange(len(sizes)), sizes)
            for start, end in pairwise(_cuts(owners)):
                windows.append([self.cls, *flat[start:end], self.sep])
                share = (end - start) / len(flat) if flat else 1
                places.append((totals[row], owners[start:end], sizes, share))
        for at, states in self.states(windows):
            total, owners, sizes, share = places[at]
            firsts = np.flatnonzero(np.diff(owners, prepend=-1))
            read = owners[firsts]
            total[read] += np.add.reduceat(states[1:-1], firsts) / sizes[read, None]
            total[-1] += share * states[0]
        return totals

    def word_pieces(self, words: Iterable[str]) -> dict[str, list[int]]:
        """The pieces of each word, of which it has at least one."""
        distinct = list(dict.fromkeys(words))
        found = self.tokenizer.encode_batch_fast([normalize(word) for word in distinct])
        return {word: own.ids or [self.sep] for word, own in zip(distinct, found, strict=True)}

    def embeddings(self, pieces: np.ndarray) -> np.ndarray:
        """The first layer's input for texts x pieces."""
        found = self._arrays["table"][pieces] * self._arrays["scales"][pieces, None]
        found += self._arrays["positions"][: pieces.shape[1]]
        return found

    def pool(self, first_state: np.ndarray) -> np.ndarray:
        """LaBSE's sentence vector, from the state of [CLS]."""
        return unit(
            np.tanh(np.einsum("i,ij", first_state, self._arrays["dense"]) + self._arrays["bias"])
        )

    def states(self, sequences: Sequence[Sequence[int]]) -> Iterator[tuple[int, np.ndarray]]:
        """Each sequence's position and its pieces' last-layer states, in any order."""
        shared = shared_states.current() if self._shares_states else shared_states.States()
        waiting: dict[Pieces, list[int]] = {}
        for at, pieces in enumerate(map(tuple, sequences)):
            if pieces in shared.known:
                yield at, shared.known[pieces]
            else:
                waiting.setdefault(pieces, []).append(at)
        for pieces, states in self._run(list(waiting)):
            shared.keep(pieces, states)
            yield from ((at, states) for at in waiting[pieces])

    def _run(self, sequences: list[Pieces]) -> Iterator[tuple[Pieces, np.ndarray]]:
        ordered = sorted(sequences, key=len, reverse=True)
        start = 0
        while start < len(ordered):
            longest = len(ordered[start])
            # Padding costs as much as text, so a pass takes only sequences of about one length.
            group = ordered[start : start + max(1, _PIECES_A_PASS // longest)]
            group = [sequence for sequence in group if len(sequence) >= _LEAST_FILLED * longest]
            start += len(group)
            pieces = np.zeros((len(group), longest), np.int64)
            mask = np.zeros(pieces.shape, np.int32)
            for row, sequence in enumerate(group):
                pieces[row, : len(sequence)] = sequence
                mask[row, : len(sequence)] = 1
            embeddings = self.embeddings(pieces)
            [states] = self._session.run(None, {"embeddings": embeddings, "mask": mask})
            for row, sequence in enumerate(group):
                yield sequence, states[row, : len(sequence)]


def _adapted(graph: Path, adapter: Adapter) -> bytes:
    import onnx
    from google.protobuf.message import DecodeError

    from tatparya.models import bert_graph

    try:
        return bert_graph.adapted(onnx.load(graph), adapter).SerializeToString()
    except (DecodeError, OSError) as error:
        raise runtime.BadGraph from error


def _cuts(owners: np.ndarray) -> list[int]:
    """The bounds of windows of about one size over pieces, given each piece's word.

    Only a word that is longer than a window is cut.
    """
    cuts = [0]
    while (left := len(owners) - cuts[-1]) > WINDOW:
        even = cuts[-1] + left // -(-left // WINDOW)
        before, after = (owners.searchsorted(owners[even], side) for side in ("left", "right"))
        cuts.append(int(before if before > cuts[-1] else min(after, cuts[-1] + WINDOW)))
    return [*cuts, len(owners)]


@once
def encoder() -> Encoder:
    """The shared encoder, fetched and compiled on first use."""
    return Encoder(labse.compiled())
