"""The letters of Devanagari and Kannada, side by side with their ISO 15919 spellings."""

import unicodedata
from typing import NamedTuple


class Letter(NamedTuple):
    """A script that lacks the letter has an empty string."""

    iso: str
    hi: str
    kn: str


def _letters(table: str) -> list[Letter]:
    rows = unicodedata.normalize("NFC", table).replace("|", "\n").strip().splitlines()
    return [Letter(*(cell.strip("_") for cell in row.split())) for row in rows]


CONSONANTS = _letters("""
    k क ಕ | kh ख ಖ | g ग ಗ | gh घ ಘ | ṅ ङ ಙ | c च ಚ | ch छ ಛ | j ज ಜ | jh झ ಝ | ñ ञ ಞ
    ṭ ट ಟ | ṭh ठ ಠ | ḍ ड ಡ | ḍh ढ ಢ | ṇ ण ಣ | t त ತ | th थ ಥ | d द ದ | dh ध ಧ | n न ನ
    p प ಪ | ph फ ಫ | b ब ಬ | bh भ ಭ | m म ಮ | y य ಯ | r र ರ | l ल ಲ | v व ವ | ḷ ळ ಳ
    ś श ಶ | ṣ ष ಷ | s स ಸ | h ह ಹ | ṟ ऱ ಱ | ḻ ऴ ೞ | ṉ ऩ ನ಼
    q क़ ಕ಼ | k͟h ख़ ಖ಼ | ġ ग़ ಗ಼ | z ज़ ಜ಼ | ṛ ड़ ಡ಼ | ṛh ढ़ ಢ಼ | f फ़ ಫ಼ | ẏ य़ ಯ಼
""")
VOWELS = _letters("""
    a अ ಅ | ā आ ಆ | i इ ಇ | ī ई ಈ | u उ ಉ | ū ऊ ಊ | r̥ ऋ ಋ | r̥̄ ॠ ೠ | l̥ ऌ ಌ | l̥̄ ॡ ೡ
    e ऎ ಎ | ē ए ಏ | ai ऐ ಐ | o ऒ ಒ | ō ओ ಓ | au औ ಔ | ê ऍ _ | ô ऑ _ | æ ॲ _
""")
VOWEL_SIGNS = _letters("""
    ā ा ಾ | i ि ಿ | ī ी ೀ | u ु ು | ū ू ೂ | r̥ ृ ೃ | r̥̄ ॄ ೄ | l̥ ॢ ೢ | l̥̄ ॣ ೣ
    e ॆ ೆ | ē े ೇ | ai ै ೈ | o ॊ ೊ | ō ो ೋ | au ौ ೌ | ê ॅ _ | ô ॉ _
""")
MARKS = _letters("ṁ ं ಂ | m̐ ँ ಁ | ḥ ः ಃ | ʼ ऽ ಽ")
VIRAMA = Letter("", "्", "್")
NUKTA = Letter("", "़", "಼")
DIGITS = [Letter(str(digit), chr(0x966 + digit), chr(0xCE6 + digit)) for digit in range(10)]

# Letters of other languages and of Vedic Sanskrit, as the nearest of those above.
RARE = str.maketrans(
    dict(
        zip(
            "ऀऄऺऻॎॏॕॖॗॳॴॵॶॷॸॹॺॻॼॽॾॿಀೳೕೖೱೲ",
            "ँऎेोेौॅुूएओऔउऊडजयगजअडबಁಂೇೈಃಃ",
            strict=True,
        )
    )
    | {"ॐ": "ओं", "ೝ": "ನ್", "॰": ".", "ॱ": "."}
    | dict.fromkeys("\u0951\u0952\u0953\u0954\u0c84\u0cdc", "")
)
