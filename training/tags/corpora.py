"""The tagged corpora as sentences with Universal tags, corpus tags and lemmas."""

from difflib import get_close_matches

import regex

from tatparya.tasks.tags.conllu import Word
from training.data import Data, Row

NAMES = {"kn": "tags/kannada-bis", "hi": "tags/hindi-hdtb", "en": "tags/english-ewt"}
HINDI_LEMMAS = "tags/hindi-hdtb-lemmas"


def _by_tag(**tags: str) -> dict[str, str]:
    return {xpos: pos for pos, listed in tags.items() for xpos in listed.split()}


_IIIT = _by_tag(
    NOUN="NN", PROPN="NNP", ADP="PSP", VERB="VM", AUX="VAUX", PUNCT="SYM", ADJ="JJ QO",
    PRON="PRP PRPC WQ", SCONJ="CC", NUM="QC", ADV="NST RB RBC INTF", DET="DEM QF QFC",
    PART="RP NEG", INTJ="INJ", X="UNK RDP",
)  # fmt: skip
_BIS = _by_tag(
    NOUN="N_NN N_NNV RP_CL RD_ECH", PROPN="N_NNP", ADJ="JJ QT_QTO", PUNCT="RD_PUNC RD_SYM",
    VERB="V_VM_VF V_VM_VNG V_VM_VNF V_VM_VINF", AUX="V_VAUX", NUM="QT_QTC", CCONJ="CC_CCD",
    SCONJ="CC_CCS CC_CCS_UT", PRON="PR_PRP PR_PRF PR_PRQ PR_PRI PR_PRC PR_PRL",
    DET="DM_DMD DM_DMI DM_DMQ QT_QTF", ADP="PSP RP_RPD", ADV="RB N_NST RP_INTF", PART="RP_NEG",
    INTJ="RP_INJ", X="RD_RDF RD_BUL",
)  # fmt: skip
# Where one corpus tag covers several Universal tags, the word decides.
_BY_WORD = [
    (xpos, regex.compile(pattern), pos)
    for xpos, pattern, pos in [
        ("CC", "और|व|लेकिन|जबकि|तथा|या|पर|एवं|मगर|लिहाजा|अथवा|परंतु|किंतु|परन्तु|किन्तु", "CCONJ"),
        ("RP_RPD", "ಸಹ|ಸಹಾ|ಕೂಡ|ಕೂಡಾ|ಮಾತ್ರ.*|ಇತ್ಯಾದಿ.*|ಮುಂತಾದ.*|ಕೇವಲ|ಅಂತೂ", "PART"),
        ("DM_DMD", "[ಅಇ](?:ಲ್ಲಿ|ಂದು).*|[ಆಈ]ಗ.*", "ADV"),
        ("DM_DMD", "[ಅಇ](?:ದ(?!ೇ$)|ವ).*", "PRON"),
        ("RD_SYM", r"[\p{S}%&*#@/]+", "SYM"),
        ("RD_BUL", r"\W+", "PUNCT"),
    ]
]
_JOIN = regex.compile("(?<=-)JOIN$")  # left in the Hindi corpus by its tools
_LETTER = regex.compile(r"\p{L}")


def read(data: Data, language: str, split: str) -> list[list[Word]]:
    """A split of a language's corpus. Training sentences have mistyped tags put right."""
    rows = data.split(NAMES[language], split)
    if language == "en":
        return [with_lemmas(row) for row in rows]
    table = _BIS if language == "kn" else _IIIT
    seen = {tag for row in rows for tag in row["tags"]}
    meant = {tag: get_close_matches(tag, table, 1, 0)[0] for tag in seen}
    sentences = []
    for row in rows:
        xpos = [meant[tag] for tag in row["tags"]]
        tags = _universal(row["tokens"], xpos, table)
        if split == "train":
            row["tags"], row["tokens"] = xpos, [_JOIN.sub("", word) for word in row["tokens"]]
        sentences.append(with_lemmas(row | {"tags": tags, "xpos": row["tags"]}))
    return sentences


def with_lemmas(row: Row) -> list[Word]:
    """A row that has both kinds of tag. A mark is its own lemma, not COMMA or SLASH."""
    lemmas = row.get("lemmas") or [""] * len(row["tokens"])
    return [
        Word(text, pos, xpos, lemma.lstrip("'") if _LETTER.search(text) and lemma != "_" else "")
        for text, pos, xpos, lemma in zip(
            row["tokens"], row["tags"], row["xpos"], lemmas, strict=True
        )
    ]


def _universal(words: list[str], xpos: list[str], table: dict[str, str]) -> list[str]:
    tags: list[str] = []
    for word, before, tag, after in zip(words, ["", *xpos], xpos, [*xpos[1:], ""], strict=False):
        by_word = (pos for x, pattern, pos in _BY_WORD if x == tag and pattern.fullmatch(word))
        pos = next(by_word, table[tag])
        if tag == "RDP" and tags:  # the second half of a doubled word
            pos = next((earlier for earlier in tags[:-3:-1] if earlier != "PUNCT"), pos)
        elif tag == "NST" and before in ("PSP", "PRP", "NN"):
            pos = "ADP"
        elif tag == "QF" and after in ("VM", "NEG"):
            pos = "ADJ"
        tags.append(pos)
    return tags
