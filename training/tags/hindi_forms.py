"""Hindi inflections by rule (model-written), since few Hindi sentences come with lemmas."""

from collections.abc import Iterable

from tatparya.tasks.tags.conllu import Word

_ENDINGS = "ना ने नी ता ते ती तीं कर"
_AFTER_CONSONANT = "ा े ी ीं ें ो ूं ूँ िए िये िएगा ेगा ेगी ेंगे ेंगी ोगे ोगी ूंगा ूँगा ूंगी ूँगी"
_AFTER_VOWEL = "या ए ये ई यी ईं यीं एं एँ यें ओ ऊं ऊँ इए इये एगा एगी येगा येगी एंगे एंगी एँगे येंगे ओगे ओगी ऊंगा ऊँगा ऊंगी"
_IRREGULAR_VERBS = {
    "कर": "किया किए किये की कीं कीजिए कीजिये करके",
    "दे": "दिया दिए दिये दी दीं दो दें दूं दूँ देगा देगी देंगे देंगी दोगे दोगी दूंगा दूँगा दूंगी दीजिए दीजिये",
    "ले": "लिया लिए लिये ली लीं लो लें लूं लूँ लेगा लेगी लेंगे लेंगी लोगे लोगी लूंगा लूँगा लूंगी लीजिए लीजिये",
    "पी": "पिया पिए पिये पियो पिएं पीजिए",
    "जा": "गया गए गये गई गयी गईं गयीं",
    "हो": "हुआ हुए हुये हुई हुईं हों होगा होगी होंगे होंगी",
    "है": "हैं हूं हूँ",
    "था": "थी थे थीं",
}
_PRONOUNS = {
    "मैं": "मुझे मुझ मुझको मुझसे मुझमें मैंने मेरा मेरे मेरी",
    "हम": "हमें हमको हमसे हमने हमारा हमारे हमारी",
    "तू": "तुझे तुझ तुझको तुझसे तूने तेरा तेरे तेरी",
    "तुम": "तुम्हें तुमको तुमसे तुमने तुम्हारा तुम्हारे तुम्हारी",
    "आप": "आपको आपसे आपने आपका आपके आपकी",
}


def inflections(corpus: Iterable[Word]) -> list[Word]:
    """The forms of the pronouns, and of every verb whose infinitive is in `corpus`."""
    verbs = {word.text for word in corpus if word.pos == "VERB"}
    stems = {verb[:-2] for verb in verbs if verb.endswith(("ने", "ना")) and len(verb) > 2}
    stems -= {verb[:-2] for verb in verbs if verb[:-1] + "ने" in verbs}  # बने is not of ब
    lemmas: dict[str, str] = {}
    for stem in sorted(stems, reverse=True):
        endings = _AFTER_CONSONANT if "क" <= stem[-1] <= "़" else _AFTER_VOWEL
        lemmas |= {stem + ending: stem for ending in f"{_ENDINGS} {endings}".split()}
    lemmas |= {form: lemma for lemma, forms in _IRREGULAR_VERBS.items() for form in forms.split()}
    return [
        *(Word(form, pos, "", lemma) for form, lemma in lemmas.items() for pos in ("VERB", "AUX")),
        *(
            Word(form, "PRON", "", lemma)
            for lemma, forms in _PRONOUNS.items()
            for form in forms.split()
        ),
    ]
