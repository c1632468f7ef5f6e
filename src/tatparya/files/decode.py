"""Bytes to text."""

from charset_normalizer import from_bytes

from tatparya.errors import TatparyaError

# What Hindi, Kannada and English are saved in. With more to choose from, a short Windows-1252
# file passes for Chinese.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
_SAMPLE = 4096


def decode(data: bytes, name: str, encoding: str | None = None) -> str:
    """The text in `data`, without a byte-order mark. A damaged byte becomes a lone surrogate."""
    if encoding is None:
        fits = from_bytes(data, threshold=100, cp_isolation=_ENCODINGS, preemptive_behaviour=False)
        encoding = min((fit.encoding for fit in fits), key=lambda e: e == "cp1252", default="utf_8")
    try:
        text = data.decode(encoding, "surrogateescape")
    except LookupError:
        raise TatparyaError(f"there is no encoding called {encoding!r}") from None
    except UnicodeError as error:
        raise TatparyaError(f"{name} cannot be read as {encoding}: {error}") from None
    sample = text[:_SAMPLE]
    noise = sum(c < "\t" or "\udc80" <= c <= "\udcff" for c in sample)
    if noise > 2 + len(sample) / 20:
        raise TatparyaError(
            f"{name} is not text in {encoding}: if it is text, name its encoding with --encoding"
        )
    return text.removeprefix("\ufeff")
