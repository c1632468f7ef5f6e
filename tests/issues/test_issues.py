import random
from pathlib import Path

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tatparya as tp
from tatparya.pipeline import issue_list
from tatparya.pipeline.job import Job
from tatparya.tasks import issues as task
from tatparya.tasks.gloss import glossed
from tatparya.tasks.issues import statements, table
from tatparya.text.tokens import Batch

EXAMPLE = Path(__file__).parents[2] / "examples" / "comments.csv"
REFUND, LATE = "Refund refused or not received", "Late delivery"
REFUNDS = [
    "I have still not got my refund",
    "refund abhi tak nahi aaya",
    "मेरे पैसे अभी तक वापस नहीं किए",
    "ನನ್ನ ರೀಫಂಡ್ ಇನ್ನೂ ಬಂದಿಲ್ಲ",
    "refund innu bandilla",
]
# A problem that the catalogue lacks.
MANTRAS = [
    f"{start} priest {fault}"
    for start in ("The", "Your", "Our", "That")
    for fault in (
        "skipped half the mantras",
        "forgot the mantras",
        "got the mantras wrong",
        "did not know the mantras",
    )
]


@pytest.fixture(scope="module")
def texts():
    return pl.read_csv(EXAMPLE)["comment"].fill_null("").to_list()


def found(texts, *arguments, **options):
    return {issue.name: issue.rows for issue in tp.issues(texts, *arguments, **options)}


def test_one_issue_gathers_every_form():
    assert found(REFUNDS) == {REFUND: [0, 1, 2, 3, 4]}


@pytest.mark.parametrize("between", [", ", " ", " and "])
def test_a_row_has_each_issue_that_it_states_with_its_words(between):
    text = between.join(["the delivery came two hours late", "they did not refund my money"])
    quoted = {i.name: text[i.quotes[0].start : i.quotes[0].end] for i in tp.issues([text])}
    assert quoted.keys() == {LATE, REFUND}
    assert "late" in quoted[LATE] and "refund" not in quoted[LATE]
    assert "refund" in quoted[REFUND] and "hours" not in quoted[REFUND]


def test_venting_praise_and_a_products_name_are_no_issue():
    venting = [
        "worst app ever",
        "Zorbex is a total fraud",
        "bahut bekar service",
        "Exlent",
        "",
        "7",
    ]
    assert found([*venting, "very fast delivery", "ಸೂಪರ್", None] * 6) == {}
    assert tp.issues([]) == []


def test_praise_and_requests():
    texts = ["The food was very tasty", "please add a dark mode", "the staff were rude"]
    assert found(texts, "praise") == {"Tasty food": [0]}
    assert found(texts, "request") == {"Add a dark mode": [1]}
    assert tp.issues(texts)[0].to_dict() == {
        "name": "Rude staff",
        "rows": [2],
        "quotes": [{"row": 2, "start": 4, "end": 19}],
    }


def test_a_pasted_text_does_not_lead():
    assert list(found(["The delivery was two hours late"] * 30 + REFUNDS)) == [REFUND, LATE]


def test_what_the_catalogue_lacks_is_named_by_a_phrase_of_its_own():
    [(name, rows), *_] = found(MANTRAS + REFUNDS).items()
    assert "mantras" in name and any(name.lower() in text.lower() for text in MANTRAS)
    assert len(rows) >= 10 and max(rows) < len(MANTRAS)


def test_a_gloss_is_added_only_to_what_is_not_english():
    assert glossed("पानी नहीं है") == "पानी नहीं है (no water)"
    assert glossed("ಆಸ್ಪತ್ರೆ") == "ಆಸ್ಪತ್ರೆ (hospital)"
    assert glossed("the priest came late") == "the priest came late"


def test_a_user_names_merges_hides_and_splits(texts):
    before, cold = found(texts), "Food arrived or served cold"
    edits = {
        "Slow": [LATE.upper(), cold],
        "hide": "Rude staff",
        "Box": ["packing charge is unfair"],
    }
    after = found(texts, edits=edits)
    assert after["Slow"] == sorted({*before[LATE], *before[cold]})
    assert not {LATE, cold, "Rude staff", "hide"} & after.keys() and after[REFUND] == before[REFUND]
    packing = [
        any(word in texts[at].lower() for word in ("pack", "पैकिंग", "ಪ್ಯಾಕಿಂಗ್")) for at in after["Box"]
    ]
    assert len(packing) >= 10 and all(packing)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"side": "bad"}, "choose from complaint"),
        ({"edits": {"a": [LATE], "b": [LATE]}}, "under both 'a' and 'b'"),
        ({"edits": {"a; b": [LATE]}}, "without a ';'"),
        ({"edits": {"a": ["very bad app"]}}, "too general"),
    ],
)
def test_mistakes_are_named(options, cause):
    with pytest.raises(tp.TatparyaError, match=cause):
        tp.issues(REFUNDS, **options)


def test_a_saved_list_gives_the_next_month_the_same_issues(cli, tmp_path):
    may, june, saved = (tmp_path / name for name in ("may.txt", "june.txt", "issues.csv"))
    may.write_text("\n".join(MANTRAS + REFUNDS), "utf-8")
    june.write_text("the priest messed up the mantras\nwhere is my refund\n")
    assert cli("analyze", may, "--tasks", "issues", "--save-issues", saved)[0] == 0
    assert "would be replaced" in cli("analyze", may, "--save-issues", saved)[2]
    assert cli("analyze", may, "--issues", saved, "-o", saved)[0] == 1
    listed = pl.read_csv(saved)
    renamed = listed["name"].replace({listed["name"][0]: "Mantras"})
    listed.with_columns(renamed).rename(str.title).write_csv(saved, separator=";")
    assert cli("analyze", june, "--issues", saved, "-o", tmp_path / "out.csv")[0] == 0
    assert pl.read_csv(tmp_path / "out.csv")["issues"].to_list() == ["Mantras", REFUND]
    saved.write_text("name,covers\n,Late delivery\n")
    assert "row 2 of issues.csv needs both" in cli("analyze", june, "--issues", saved)[2]


def test_issues_depend_on_neither_order_nor_batches_even_when_sampled(texts, monkeypatch):
    monkeypatch.setattr(task, "SAMPLE", 150)
    texts, job = texts + MANTRAS, Job("issues", ())

    def column(texts, size):
        frames = [job.rows(texts[at : at + size]) for at in range(0, len(texts), size)]
        return job.compare_frames(frames)["issues"].to_list()

    order, whole = random.Random(0).sample(range(len(texts)), len(texts)), column(texts, 1000)
    assert column([texts[at] for at in order], 37) == [whole[at] for at in order]
    assert [at for at, names in enumerate(whole) if LATE in names] == found(texts)[LATE]
    assert [result.issues for result in tp.analyze(texts, "issues")] == whole


def test_a_corrected_sentiment_decides_which_statements_count():
    text = "the food was very tasty but the delivery came two hours late"
    rows = Job("issues,sentiment", ()).findings([text]).rows.with_columns(tone=pl.lit("neutral"))
    shown = {}
    for label in ("neutral", "positive", "negative"):
        columns = table.columns(rows.with_columns(sentiment=pl.lit(label)))
        shown[label] = [*columns["issues"][0], *columns["praise"][0]]
    assert shown == {
        "neutral": [LATE, "Tasty food"],
        "positive": ["Tasty food"],
        "negative": [LATE],
    }


WORDS = ["refund", "not", "the", "late", "ಬಂದಿಲ್ಲ", "ठंडा", "but", ",", ".", "\n", "😡", "42", "<b>"]


@given(st.lists(st.lists(st.sampled_from(WORDS), max_size=30).map(" ".join), max_size=4))
def test_windows_cover_every_word_and_quotes_lie_in_their_texts(texts):
    batch = Batch(texts)
    tokens, spans, clauses = statements.windows(batch)
    assert {at for first, past in spans for at in range(first, past)} == {*range(len(tokens))}
    assert (clauses[:, 0] <= spans[:, 0]).all() and (spans[:, 1] <= clauses[:, 1]).all()
    assert np.array_equal(batch.rows[tokens[clauses[:, 0]]], batch.rows[tokens[clauses[:, 1] - 1]])
    for issue in tp.issues(texts):
        assert issue.rows == sorted(quote.row for quote in issue.quotes)
        assert all(0 <= start < end <= len(texts[row]) for row, start, end in issue.quotes)


@pytest.mark.full
@pytest.mark.parametrize(
    ("name", "least"), [("food-app", 0.71), ("payment-apps", 0.55), ("civic", 0.53)]
)
def test_real_collections(data, name, least):
    from benchmarks.issues import agreement

    rows = data.rows(f"issues/{name}", "all")
    assert agreement(rows, list(found([row["text"] for row in rows]).values())) >= least


@pytest.mark.full
def test_a_saved_list_does_not_double_the_discovered_issues(data):
    texts = data.texts("reviews/amazon-india", "train")[:2000]
    edits, before = {}, found(texts)
    for name, covers in issue_list.listed(Job("issues", ()).findings(texts).rows, {}):
        edits.setdefault(name, []).append(covers)
    discovered = [name for name in before if edits[name] != [name]]
    after = found(texts, edits=edits)
    sizes = [sum(len(each[name]) for name in discovered) for each in (before, after)]
    assert discovered and 0.8 < sizes[1] / sizes[0] < 2


@pytest.mark.full
def test_the_teacher_finds_them_too():
    assert found([*REFUNDS, "worst app", ""], accurate=True) == {REFUND: [0, 1, 2, 3, 4]}


def test_a_praises_examples_make_no_complaint():
    praise = ["zorpay is the best app", "zorpay is very good for recharges", "mobile recharges"]
    texts = [f"mobile recharges fail on zorpay for {n} days" for n in range(2, 9)]
    assert "Liked" not in [issue.name for issue in tp.issues(texts, edits={"Liked": praise})]
