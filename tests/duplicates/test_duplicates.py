import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tatparya as tp
from tatparya.tasks.duplicates import Collector, collector
from tatparya.text.tokens import Batch

EN = "The parcel reached our office in Mysuru after 12 days and the box was badly damaged"
HI = "हमारे मोहल्ले में पिछले तीन दिन से पानी की सप्लाई बंद है और रमेश जी परेशान हैं"
KN = "ನಮ್ಮ ಊರಿನ ಸರ್ಕಾರಿ ಆಸ್ಪತ್ರೆಯಲ್ಲಿ ರೋಗಿಗಳಿಗೆ ಕೊಡುವ ಊಟ ತುಂಬಾ ಚೆನ್ನಾಗಿದೆ"
ARTICLE = (
    "The district council met on the river bank to hear farmers who lost their crops in the flood. "
    "Officials said that the new canal is safe and that work on the eastern wall will resume soon. "
    "The engineer Ramesh Rao told the meeting that 40 villages depend on the canal for water. "
    "Several speakers called the sand mining legal and asked for a fresh survey of the damage. "
    "The council will publish its findings after the harvest."
)
ADDED = " Readers who could not attend may write to the editor."


def kinds(*texts):
    return [pair.kind for pair in tp.duplicates(texts).pairs]


@pytest.mark.parametrize(
    ("text", "copy", "kind"),
    [
        (EN, f"  {EN.upper()}\n", "exact"),
        ("👍", "👍", "exact"),
        ("ज़रूरी", "\u095bरूरी", "exact"),
        ("super song", "Super song!! 😍", "edited"),
        (EN, f"RT @asha: {EN} https://t.co/x", "edited"),
        (EN, EN.replace("damaged", "damagd").replace("parcel", "pracel"), "edited"),
        (f"{EN} in seven places", f"{EN} in sevne places", "edited"),
        (HI, HI.replace("बंद", "बन्द").replace("पानी", "पानि"), "edited"),
        (KN, KN.replace("ಕೊಡುವ ಊಟ", "ಕೊಡುವಊಟ") + " ಸರ್", "edited"),
        (ARTICLE, ARTICLE.replace("resume", "restart").replace("fresh", "new") + ADDED, "edited"),
    ],
    ids=range(10),
)
def test_copies_are_found(text, copy, kind):
    assert kinds(text, "something else", copy) == [kind]


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [
        (EN, "was", "was not"),
        (EN, "was", "wasn't"),
        (EN, "12", "21"),
        (EN, "Mysuru", "Mandya"),
        (EN, "after", "within"),
        (EN, "damaged", "packed"),
        (f"{EN} in a million places", "million", "billion"),
        (f"{EN} on the seventh day", "seventh", "seventy"),
        (HI, "बंद", "बंद नहीं"),
        (HI, "तीन", "चार"),
        (HI, "रमेश", "महेश"),
        (KN, "ಚೆನ್ನಾಗಿದೆ", "ಚೆನ್ನಾಗಿಲ್ಲ"),
        ("yeh phone is daam mein sach much bahut accha hai", "accha", "accha nahi"),
        ("ee cinema songs mattu story ella super", "super", "super alla"),
        ("delivery 👍", "👍", "👎"),
        ("I have just watched Part II of the series", "II", "III"),
        ("The night temperature here was 5 degrees", "5", "-5"),
        ("After this update the camera is much better", "better", "bitter"),
        ("Please send the signed form to Amit by post", "Amit", "Amita"),
        (f"India beat Nepal. {EN}", "India beat Nepal", "Nepal beat India"),
        (f"It is good and not costly. {EN}", "good and not costly", "not good and costly"),
        (ARTICLE, "is safe", "is not safe"),
        (ARTICLE, "will resume", "won't resume"),
        (ARTICLE, "40", "400"),
        (ARTICLE, "Ramesh Rao", "Fatima Khan"),
        (ARTICLE, "legal", "illegal"),
    ],
    ids=range(26),
)
def test_a_change_of_meaning_is_no_copy(text, old, new):
    assert old in text
    assert kinds(text, text.replace(old, new)) == []


@pytest.mark.parametrize("texts", [[], [EN], ["", "", None, " \n", " \n"], [EN, HI, KN]])
def test_nothing_to_find(texts):
    found = tp.duplicates(texts)
    assert (found.groups, found.pairs) == ([], [])


def test_groups_do_not_chain():
    words = [f"{a}{b}{c}a" for a in "bdgk" for b in "lmnr" for c in "bdgkpt"]
    drifting = [" ".join(words[start : start + 50]) for start in range(0, 45, 3)]
    groups = tp.duplicates(drifting).groups
    assert groups
    assert all(group[-1] - group[0] <= 5 for group in groups)
    groups = tp.duplicates([EN, f"{EN} says Asha", f"{EN} says Ravi"]).groups
    assert groups in ([[0, 1]], [[0, 2]])


def test_against_pairs_new_texts_with_old_ones():
    found = tp.duplicates([KN, KN, f"{EN}!", HI, HI, ""], against=[HI, "", EN, EN])
    assert found.pairs == [(2, 2, 1, "edited"), (3, 0, 1, "exact"), (4, 0, 1, "exact")]
    assert found.groups == [[2, 8], [3, 4, 6]]
    assert tp.duplicates([EN, EN], against=[]).pairs == tp.duplicates([], against=[EN]).pairs == []


def test_work_is_linear_in_a_flood_of_copies_and_templates(monkeypatch):
    compared, similarity = [], collector.similarity
    monkeypatch.setattr(collector, "similarity", lambda *a: compared.append(1) or similarity(*a))
    texts = [HI] * 1000 + [EN.replace("12", str(n)) for n in range(1000)]
    found = tp.duplicates([*texts, f"{texts[1500]}!"])
    assert found.groups == [list(range(1000)), [1500, 2000]]
    assert len(found.pairs) == 1000
    assert len(compared) <= 4 * 1001


def test_one_text_is_refused():
    with pytest.raises(tp.TatparyaError, match="give a list"):
        tp.duplicates(EN)


ENDINGS = ["", "!", " sir", " not", " 😀", " please help", " 7", "\n-"]
TEXTS = st.builds(str.__add__, st.sampled_from([EN, HI, KN, "ok", ""]), st.sampled_from(ENDINGS))


@given(st.lists(TEXTS, max_size=12), st.integers(0, 12))
def test_order_and_batches_change_nothing(texts, cut):
    order = random.Random(cut).sample(range(len(texts)), len(texts))
    shuffled, gathered = [texts[at] for at in order], Collector()
    gathered.add(Batch(shuffled[:cut]))
    gathered.add(Batch(shuffled[cut:]))
    groups = sorted(sorted(order[at] for at in group) for group in gathered.result().groups)
    assert groups == tp.duplicates(texts).groups
