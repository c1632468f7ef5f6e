import pytest

import tatparya as tp

REWORDED = (
    "Farmers who lost their crops in the flood were heard by the district council on the river "
    "bank. According to officials the new canal is safe, and work on the eastern wall restarts "
    "shortly. Some 40 villages depend on the canal for water, engineer Ramesh Rao said. A fresh "
    "survey of the damage was demanded by several speakers, who called the sand mining legal."
)


def test_each_kind_is_found(texts, kinds):
    article = texts.article
    edited = article.replace("resume", "restart").replace("fresh", "new") + " Write to the editor."
    assert kinds(article, edited) == ["edited"]
    assert kinds(article, article.replace(".", "").replace(" the ", "\nthe ")) == ["edited"]
    assert kinds(article, REWORDED) == ["reworded"]
    assert kinds(article, texts.hindi) == ["translated"]
    assert kinds(texts.hindi, tp.transliterate(texts.hindi, to="roman")) == ["other script"]
    assert kinds(article, f"{texts.other} {article}") == ["contained"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("is safe", "is not safe"),
        ("is safe", "is dangerous"),
        ("will resume", "won't resume"),
        ("The council will", "It is false that the council will"),
        ("40", "400"),
        ("Ramesh Rao", "Fatima Khan"),
        ("legal", "illegal"),
    ],
)
@pytest.mark.parametrize("padding", [0, 1])
def test_one_change_of_meaning_is_no_copy(texts, kinds, old, new, padding):
    changed = texts.article.replace(old, new) + padding * f" {texts.other}"
    assert old in texts.article
    assert kinds(texts.article, changed) == []


def test_a_translation_with_another_figure_is_no_copy(texts, kinds):
    assert kinds(texts.article, texts.hindi.replace("40", "75")) == []


def test_a_shared_footer_makes_no_copies(texts, kinds):
    first = "Please find my leave letter attached, as I go to my village for a wedding next week."
    second = (
        "The printer on the third floor has jammed again and nobody can find the spare cartridges."
    )
    assert kinds(f"{first} {texts.article}", f"{second} {texts.article}") == []


def test_passages_are_where_the_texts_match(texts):
    whole = f"😀 {texts.other}\n\n{texts.article} {texts.hindi}"
    for both in ([texts.sentences[2], whole], [whole, texts.sentences[2]]):
        found = tp.duplicates(both)
        [(a_start, a_end, b_start, b_end)] = found.pairs[0].passages
        assert both[0][a_start:a_end] == both[1][b_start:b_end] == texts.sentences[2][:-1]
        assert both[found.keep[0]] == whole


def test_a_change_is_found_in_a_text_that_repeats_itself(texts, kinds):
    book = f"{texts.article} {texts.other} " * 40
    assert kinds(book * 2, book + book.replace("fresh", "new", 1)) == ["edited"]
    assert kinds(book * 2, book + book.replace("is safe", "is not safe", 1)) == []
