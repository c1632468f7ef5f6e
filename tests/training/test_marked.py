import re

import pytest

from training.data import WRITTEN, written
from training.marked import COLUMNS, check, parse

ROW = {"form": "en", "sector": "banks", "kind": "review", "sentiment": "-", "text": "no"}


def test_marks_become_spans_of_the_plain_text():
    text = r"<Asha|per> says\n{[<Udupi|loc> staff|-] shouted|rude-staff}, good [app|+]"
    comment = parse(ROW | {"text": text})

    def words(spans):
        return [(comment.text[start:end], label) for start, end, label in spans]

    assert comment.text == "Asha says\nUdupi staff shouted, good app"
    assert words(comment.names) == [("Asha", "per"), ("Udupi", "loc")]
    assert words(comment.aspects) == [("Udupi staff", "-"), ("app", "+")]
    assert words(comment.phrases) == [("Udupi staff shouted", "rude-staff")]


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"kind": "rant"}, "unknown kind"),
        ({"text": "[food is bad"}, "never closed"),
        ({"text": "[food] is bad"}, "unbalanced"),
        ({"text": "{[food|late-delivery} came|-]"}, "unbalanced"),
        ({"text": "{a {b|rude-staff}|rude-staff}"}, "may not open"),
        ({"text": "{came late|no-such-id}"}, "unknown id"),
        ({"text": "[food |-]is bad"}, "space"),
        ({"form": "kn", "text": "[ಊಟ|-]ದಲ್ಲಿ ಕಲ್ಲು"}, "cuts a word"),
        ({"form": "hi"}, "script"),
        ({"text": "खाना ठंडा था"}, "script"),
    ],
)
def test_faults_are_named(change, fault):
    with pytest.raises(ValueError, match=fault):
        parse(ROW | change)


def test_repeats_are_found_across_files_whatever_their_marks(tmp_path):
    old, new = tmp_path / "old.tsv", tmp_path / "new.tsv"
    for path, texts in ((old, ["bad [food|-]", "😡"]), (new, ["👎", "Bad food!", "a\tb"])):
        lines = ["\t".join(COLUMNS), *(f"en\tnone\treview\t-\t{text}" for text in texts)]
        path.write_text("\n".join(lines) + "\n", "utf-8")
    comments, faults = check([new], [old])
    assert [comment.text for comment in comments] == ["👎"]
    assert faults == [f"{new}:3: repeats old.tsv:2", f"{new}:4: 6 fields instead of 5"]


def test_the_marked_files_have_no_fault():
    assert check(sorted([*WRITTEN.glob("marked/*.tsv"), *WRITTEN.glob("run-on/*.tsv")]))[1] == []


def test_the_catalogue_is_sound():
    rows = written("catalogue.tsv")
    assert len({row["id"] for row in rows}) == len(rows)
    assert len({row["name"] for row in rows}) == len({(row["name"], row["side"]) for row in rows})
    assert not any(";" in row["name"] for row in rows)
    listed = written("issues/*.tsv")
    assert {row["id"] for row in listed} <= {"none", *(row["id"] for row in rows)}
    assert all(phrase.strip() for row in listed for phrase in row["phrases"].split("|"))
    assert {row["side"] for row in rows} == {"complaint", "praise", "request"}
    assert all(re.fullmatch(r"[a-z]+(-[a-z]+){1,2}", row["id"]) for row in rows)
