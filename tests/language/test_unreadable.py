from pathlib import Path

import pytest

import tatparya as tp
from tatparya.tasks.legibility import LEGACY
from tatparya.tasks.legibility.damage import ESCAPED, GARBLED, LOST
from tatparya.tasks.legibility.text_layer import NO_LETTERS, WRONG_LETTERS
from tatparya.text.limits import MOST_CHARACTERS, TOO_LONG

HINDI = "यह फ़िल्म बहुत अच्छी थी"
UNREADABLE = {
    ";g fQYe cgqr vPNh Fkh vkSj xkus Hkh lqanj gSaA": LEGACY,
    "cgqr vPNk": LEGACY,
    "F ¹¤ªÀiÁ vÀÄA¨Á ZÉ£ÁßVzÉ": LEGACY,
    "`h {\\$ë_ ~hþV AÀN>r Wr": LEGACY,
    "Øã çÈ¤Ë× ÕãéÌ ¥‘Àè Íè": LEGACY,
    "vodafone dk usVodZ cgqr [kjkc gS": LEGACY,
    **{
        HINDI.encode().decode(page, "replace"): GARBLED for page in ("cp1252", "mac-roman", "cp437")
    },
    "ಊಟ ಚೆನ್ನಾಗಿದೆ".encode().decode("latin-1"): GARBLED,
    HINDI.encode("ascii", "backslashreplace").decode(): ESCAPED,
    HINDI.encode("ascii", "replace").decode(): LOST,
    "Samsung ?? ???? ????? phone ???": LOST,
    "िजला अिधकारी ने िशक्षा िवभाग को िनदेर्श िदया": WRONG_LETTERS,
    "बायत सयकाय ने मह मोजना रागू की औय ऩैसा ददमा": WRONG_LETTERS,
    "Ĥधान मंğी ने ͪवकास कȧ Ǔनͬध जारȣ कȧ": WRONG_LETTERS,
    "ಸಕಾರ್ರವು ಜಿಲೆ್ಲಯಲಿ್ಲ ಹೊಸ ರಸೆ್ತ ನಿಮಿರ್ಸಲು ನಿಧರ್ರಿಸಿದೆ": WRONG_LETTERS,
    "(cid:12)(cid:7)(cid:31)(cid:3)(cid:44)(cid:9) 2019": NO_LETTERS,
    "\ue012धान मं\ue0a4ी ने \ue003वकास की \ue003न\ue003ध जारी की": NO_LETTERS,
}
SOUND = [
    "donâ€™t like it ðŸ˜¡",
    "why so late ??? really bad ??",
    "sUpEr mOvIe gUrU",
    "kannaDa chennAgide nODi",
    "mujhe yah film bahut acchI lagI",
    "loved the café's crème brûlée",
    "see https://t.co/kSjHkk3dkVs @dkShivkumar #gSkk",
    "½ kg for £5",
    "■पानी ■बिजली ■सड़क",
    "Food ■■■□□ Service ■■□□□ Price ■■■■□",
    "so good \ue415\ue415 the CID team de(cid:12)nitely came",
    "ಸೂಪರ್ರ್ರ್ ಸೂಪರ್ರ್ರ್ ಸೂಪರ್ರ್ರ್ ಗುರು",
    "बहोत बडिया मोबाईल हे पर बेटरी जलदी खतम होजाती हे",
]
FOREIGN = ["Þetta er það þýðingarmesta", "Příliš žluťoučký kůň úpěl", "ÇA VA TRÈS BIEN À ÉTÉ"]
FOREIGN += ["आमच्या गावात तीन दिवसांपासून पाणी आलेले नाही", "हाम्रो टोलमा तीन दिनदेखि पानी आएको छैन"]


@pytest.mark.parametrize("text", UNREADABLE)
def test_unreadable_text_names_its_cause_and_gets_no_label(text):
    sentiment, sarcasm = tp.sentiment(text), tp.sarcasm(text)
    assert (sentiment.status, sentiment.label, sarcasm.label) == (UNREADABLE[text], None, "unsure")
    assert (tp.language(text), tp.aspects(text), tp.keywords(text)) == ("und", [], [])


def test_odd_text_that_was_typed_so_is_read():
    assert {result.status for result in tp.sentiment(SOUND)} == {"ok"}
    assert not any("unreadable" in result.status for result in tp.sentiment(FOREIGN))


def test_a_batch_gives_what_each_text_gives_and_a_long_text_what_its_parts_do():
    texts = [*UNREADABLE, "", *SOUND, "k", "?"]
    assert [r.status for r in tp.sentiment(texts)] == [tp.sentiment(text).status for text in texts]
    assert tp.sentiment(f"{texts[0]} " * 3000).status == LEGACY


def test_each_row_from_a_broken_pdf_is_unreadable():
    rows = (Path(__file__).parents[1] / "cases/files/garbled-pdf-text.csv").read_text("utf-8")
    statuses = [result.status for result in tp.analyze(rows.splitlines()[1:])]
    assert statuses == [WRONG_LETTERS, WRONG_LETTERS, NO_LETTERS]


def test_unreadable_text_has_no_topic():
    model = tp.Classifier.from_labels(["films", "food"])
    assert set(model.predict(list(UNREADABLE))) == {"other"}
    assert model.predict_proba(list(UNREADABLE)) == pytest.approx(1 / 3)
    assert {result.topic for result in tp.analyze(UNREADABLE.keys(), "topic")} == {None}


def test_a_classifier_that_learnt_from_a_legacy_font_reads_it(tmp_path):
    texts = ["cgqr vPNk gS", "fQYe vPNh Fkh", "cgqr [kjkc gS", "[kkuk [kjkc Fkk"] * 2
    tp.Classifier().fit(texts, list("aabb") * 2).save(tmp_path)
    assert tp.Classifier.load(tmp_path).predict(texts[:4]).tolist() == list("aabb")


@pytest.mark.parametrize(
    "task",
    [
        "normalize",
        "tokenize",
        "sentences",
        "language",
        "transliterate",
        "tag",
        "sentiment",
        "sarcasm",
        "aspects",
        "keywords",
        "senses",
        "duplicates",
        "analyze",
    ],
)
def test_a_text_past_the_limit_is_refused(task):
    with pytest.raises(tp.TatparyaError, match="longer than"):
        list(getattr(tp, task)(["quite fine", "a" * (MOST_CHARACTERS + 1)]))


@pytest.mark.parametrize("command", ["analyze --tasks language", "dedupe --json"])
def test_a_row_past_the_limit_gets_a_status_and_the_run_goes_on(cli, tmp_path, command):
    (source := tmp_path / "a.txt").write_text(f"good\n{'a' * (MOST_CHARACTERS + 1)}\nbad\n")
    status, output, messages = cli(*command.split(), source)
    assert (status, output.count(TOO_LONG), "Read 3 rows" in messages) == (0, 1, True)
