"""Unicode text as it is stored when it is typed in a legacy font.

The layouts are model-written and leave out rare ligatures. They make examples; they are not
exact enough to convert anyone's documents.
"""

import random
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass

_CONSONANTS = "कखगघचछजझटठडढणतथदधनपफबभमयरलवशषसह"
_OTHERS = ["ा", "ि", "ी", "ु", "ू", "ृ", "े", "ै", "ो", "ौ", "ं", "ँ", "ॉ", "्", "र्", "्र", "़", "।"]
_OTHERS += [*"अआइईउऊएऐओऔऑ,.-"]
_SYLLABLE = re.compile("(र्(?=[क-ह]))?((?:[क-ह]़?्)*[क-ह]़?)([ा-्]?)([ँं]?)|(.)", re.DOTALL)
_HALF = re.compile("[क-ह]्(?!र)|्र|.")


@dataclass(frozen=True)
class Devanagari:
    """The keys of the consonants, of their half forms (`=` for none), and of the other signs."""

    consonants: str
    halves: str
    others: str

    def by_sign(self) -> dict[str, str]:
        keys = dict(zip(_CONSONANTS, self.consonants.split(), strict=True))
        others = dict(zip(_OTHERS, self.others.split(), strict=True))
        for letter, half in zip(_CONSONANTS, self.halves.split(), strict=True):
            keys[f"{letter}्"] = keys[letter] + others["्"] if half == "=" else half
        return keys | others


def _devanagari(keys: dict[str, str]) -> Callable[[str], str]:
    def typed(found: re.Match[str]) -> str:
        reph, cluster, vowel, nasal, other = (part or "" for part in found.groups())
        signs = [*_HALF.findall(cluster), other]
        signs = [vowel, *signs] if vowel == "ि" else [*signs, vowel]
        return "".join(keys.get(s, s if s.isascii() else "") for s in [*signs, reph, nasal])

    return lambda text: _SYLLABLE.sub(typed, text)


_KRUTI_DEV = Devanagari(
    "d [k x ?k p N t > V B M < .k r Fk n /k u i Q c Hk e ; j y o 'k \"k l g",
    "D [ X ? P = T ÷ = = = = . R F = / U I ¶ C H E ¸ = Y O ' \" L º",
    "k f h q w ` s S ks kS a ¡ ‚ ~ Z z + A v vk b bZ m Å , ,s vks vkS v‚ ] - &",
)
_SHREE_LIPI = Devanagari(
    "H$ I J K M N> O P Q> R> S> T> U V W X Y Z n \\$ ~ ^ _ ` a b d e f g h",
    "Š » ½ ¿ À = Á = = = = = Ê Ë Ï = Ü Ý ß â ã ä å æ = ë ì í î ñ =",
    "m { r w y ¥ o ¡ mo m¡ § ± m° ² © « ‹ & A Am B B© C D$ E Eo Amo Am¡ Am° , . -",
)
_SHUSHA = Devanagari(
    "k K ga Ga ca C ja Ja T z D Z Na t qa d Qa na p f ba Ba ma ya r la va Sa Ya sa h",
    "@ # g G c = j J = = = = N % q = Q n P F b B m y = l v S Y s =",
    "a i I u U R o O ao aO M ^M a^ \\ - ` , È A Aa [ [- ] } e eo Aao AaO Aa^ , . -",
)
_APS = Devanagari(
    'keâ Ke ie Ie Ûe Ú pe Pe š " [ { Ce le Le o Oe ve he Heâ ye Ye ce Ùe j ue Je Me <e me n',
    "keä K i I Û = p P = = = = C l L = O v h Heä y Y c Ù = u J M < m =",
    "e ef er g t = s w es ew b B e@ d & Ç Ì ~ De Dee F F& G T S Ss Dees Deew Dee@ , . -",
)
_CHANAKYA = Devanagari(
    "·¤ ¹ » ƒæ ¿ À Á Ûæ Å Æ Ç É ‡æ Ì Í Î Ï Ù Â È¤ Õ Ö × Ø Ú Ü ß àæ á â ã",
    "€ \x81 ‚ ƒ „ = … Û = = = = ‡ ˆ ‰ = Š ‹ Œ \x8d Ž \x8f \x90 Ä = Ë Ã à c S =",
    "æ ç è é ê ë ð ñ æð æñ ´ ¡ æò ÷ ü ý ¸ Ð ¥ ¥æ § §ü © ª ° °ð ¥æð ¥æñ ¥æò , . -",
)

_KANNADA = "ಕಖಗಘಚಛಜಟಠಡಢಣತಥದಧನಪಫಬಭಮಯರಲವಶಷಸಹಳ"
# Each consonant alone, before a vowel sign, with the sign of i, and below another consonant.
_NUDI_FORMS = [
    "PÀ R UÀ WÀ ZÀ bÀ d l oÀ qÀ qsÀ t vÀ xÀ zÀ zsÀ £À ¥À ¥sÀ § ¨sÀ ªÀÄ AiÀÄ gÀ ® ªÀ ±À µÀ ¸À ºÀ ¼À",
    "P S U W Z b e m o q qs u v x z zs £ ¥ ¥s ¨ ¨s ªÀi AiÀi g ¯ ª ± µ ¸ º ¼",
    "Q T V X a c f n p r rü tÂ w y ¢ ¢ü ¤ ¦ ¦ü © ©ü «Ä ¬Ä j ° « ² ¶ ¹ » ½",
    "Ì Í Î Ï Ñ Ò Ó Ö × Ø Ù Ú Û Ü Ý Þ ß à á â ã ä å æ è é ê ë ì í î",
]
_ALONE, _STEM, _WITH_I, _BELOW = (dict(zip(_KANNADA, f.split(), strict=True)) for f in _NUDI_FORMS)
_NUDI_SIGNS = dict(
    zip(
        "ಾುೂೃೆೇೈೊೋೌ್ಂಅಆಇಈಉಊಎಏಐಒಓಔ",
        ["Á", "Ä", "Æ", "È", "É", "ÉÃ", "ÉÊ", "ÉÆ", "ÉÆÃ", *"ËïACDEFGHJKLMNO"],
        strict=True,
    )
)
_KANNADA_SYLLABLE = re.compile(f"(ರ್)?([{_KANNADA}])((?:್[{_KANNADA}])*)([ಾ-್]?)|([^ -~\n])")


def _nudi_syllable(found: re.Match[str]) -> str:
    reph, letter, below, vowel, other = found.groups()
    if other:
        return _NUDI_SIGNS.get(other, "")
    if vowel in ("ಿ", "ೀ"):
        head = _WITH_I[letter] + "Ã" * (vowel == "ೀ")
    else:
        head = (_ALONE if vowel in "ುೂೃ" else _STEM)[letter] + _NUDI_SIGNS.get(vowel, "")
    return head + "".join(map(_BELOW.__getitem__, below[1::2])) + "ð" * bool(reph)


def invented(chance: random.Random) -> Callable[[str], str]:
    """A layout that nobody uses: it stands for the many fonts whose keys are not listed here."""
    letters = [bytes([code]).decode("cp1252", "ignore") for code in range(0x41, 0x100)]
    letters = [c for c in letters if c and unicodedata.category(c)[0] not in "CZ"]
    letters = letters[chance.choice([0, 60]) :]
    stem = chance.choice(letters)
    keys = {sign: chance.choice(letters) for sign in _KRUTI_DEV.by_sign()}
    for letter in chance.sample(_CONSONANTS, chance.choice([5, 20])):
        keys[letter] += stem
    return _devanagari(keys | {"ा": stem, ",": ",", ".": "."})


# Each font's language, and what it makes of a text.
FONTS: dict[str, tuple[str, Callable[[str], str]]] = {
    "Kruti Dev": ("hi", _devanagari(_KRUTI_DEV.by_sign())),
    "Shree-Lipi": ("hi", _devanagari(_SHREE_LIPI.by_sign())),
    "Shusha": ("hi", _devanagari(_SHUSHA.by_sign())),
    "APS": ("hi", _devanagari(_APS.by_sign())),
    "Nudi": ("kn", lambda text: _KANNADA_SYLLABLE.sub(_nudi_syllable, text)),
}
# Never trained on, so it shows how fonts that are not listed fare.
UNSEEN_FONTS = {"Chanakya": ("hi", _devanagari(_CHANAKYA.by_sign()))}
