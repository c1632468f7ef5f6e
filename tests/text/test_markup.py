import html
import re
from pathlib import Path

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tatparya as tp
from tatparya.records import plain
from tatparya.report.quotes import quote
from tatparya.text.rendering import shown

MARKED = (
    '<p class="x">The <b>battery</b>&nbsp;life isn&#39;t good.<br/>'
    "AT&amp;T&#x27;s <i>service</i> is &quot;great&quot;</p>"
)
PLAIN = "\nThe battery life isn't good.\nAT&T's service is \"great\"\n"


@pytest.mark.parametrize(
    ("given", "seen"),
    [
        (MARKED, PLAIN),
        ("&#2325;&#x93e;म &lt;3 &lt;b&gt; &hearts; fish &amp chips", "काम <3 <b> ♥ fish & chips"),
        ("<A HREF=x.html target=_blank download>here</A><BR >now", "here\nnow"),
        ("a<!-- <b> -->b<style>p {}</style><script src='x'>if (a<b) go()</script>c", "abc"),
        ("<address>Pune</address><td>1<td>2<o:p></o:p>", "\nPune\n 1 2"),
        ("<jats:p>On <jats:italic>rice</jats:italic></jats:p>", "\nOn rice\n"),
        ("can&amp;#39;t, didnâ€™t, &amp;lt;", "can't, didn't, &lt;"),
    ],
)
def test_markup_is_read_as_a_browser_shows_it(given, seen):
    assert shown(given) == tp.normalize(given) == seen


@pytest.mark.parametrize(
    "text",
    [
        "a < b and b > c, x<y, <3, a<b and c>d",
        "call <phone> at <address> or see <link>, <Media omitted> </sarcasm> <ravi@x.in>",
        "R&D; Q&A; x.in/?a=1&copy=2&lt=3 &notes; you&me",
        "<!-- never closed, <script> either",
    ],
)
def test_what_only_looks_like_markup_is_text(text):
    assert shown(text) == text


def pieces(result):
    """A result without its offsets, and each word in it with the offsets that it claims."""
    if isinstance(result, list):
        parts = [pieces(item) for item in result]
        return [part[0] for part in parts], [place for part in parts for place in part[1]]
    if not isinstance(result, dict):
        return result, []
    word = result.get("text", result.get("term"))
    places = [(word, result["start"], result["end"])] if "start" in result else []
    places += [(word, *span) for span in result.get("spans", [])]
    rest, inner = pieces([v for k, v in result.items() if k not in ("start", "end", "spans")])
    return rest, places + inner


@pytest.mark.parametrize(
    "task", ["tokenize", "sentences", "tag", "sentiment", "sarcasm", "aspects", "keywords"]
)
def test_a_task_reads_what_is_shown_and_points_into_what_was_given(task):
    run = getattr(tp, task)
    found, places = pieces(plain(run(MARKED)))
    assert found == pieces(plain(run(PLAIN)))[0] == pieces(plain(run(["x", MARKED])[1]))[0]
    assert places or task == "sarcasm"
    assert [shown(MARKED[start:end]) for _, start, end in places] == [p[0] for p in places]


def test_spans_that_a_caller_gives_are_into_the_text_as_given():
    start = MARKED.index("<b>")
    [aspect] = tp.aspects(MARKED, [(start, MARKED.index(" isn"))])
    assert (aspect.term, aspect.start, aspect.polarity) == ("battery life", start, "negative")


def test_markup_has_no_vote_in_the_language_and_is_not_transliterated():
    text = '<span style="font size: large">kal</span> milte hain<br>'
    assert tp.language(text) == "hi-Latn"
    assert tp.transliterate(text, "hi") == "कल मिलते हैं\n"
    assert tp.sentiment("<br><br>&nbsp;").status == "empty"


def test_a_quote_shows_the_clean_text_with_its_marks_and_masks():
    text = "I don&#39;t <b>like</b> it, ravi&#64;example.com"
    parts = quote("", text, [(2, text.index("</b>"))]).parts
    assert [part[:2] for part in parts] == [
        ("I ", False),
        ("don't like", True),
        (" it, [e-mail]", False),
    ]


def test_a_table_keeps_its_cells_and_its_report_shows_no_markup(cli, tmp_path):
    source = Path(__file__).parents[1] / "cases/files/markup.csv"
    assert cli("analyze", source, "-o", tmp_path / "o.csv", "--report", tmp_path / "r.html")[0] == 0
    rows = pl.read_csv(tmp_path / "o.csv")
    assert rows["comment"].equals(pl.read_csv(source)["comment"])
    assert rows["sentiment"].to_list() == ["negative", "positive"]
    assert [cell.split("; ")[0] for cell in rows["keywords"]] == ["song", "version"]
    assert not re.search("[<&]|href|br|quot", " ".join(rows["keywords"]))
    page = shown((tmp_path / "r.html").read_text("utf-8"))
    assert "I don't like this song too loud" in page
    assert 'Great "live" version 1:05' in page


@given(st.text(st.sampled_from("ab <>&;#'\"/=3कि"), max_size=30))
def test_escaped_text_has_the_tokens_of_the_text(text):
    escaped = html.escape(text)
    assert shown(escaped) == text
    assert all(html.unescape(escaped[t.start : t.end]) == t.text for t in tp.tokenize(escaped))


@pytest.mark.parametrize("mark", [*'’‘´`ʼ′＇;"', "&#39;", "&apos;", "&rsquo;", "&#x2019;", "â€™"])
def test_every_apostrophe_reads_as_the_plain_one(mark):
    text = "I can't say it's good, the staff AREN'T friendly and I'm sad"
    assert tp.sentiment(text.replace("'", mark)) == tp.sentiment(text)
    assert len(tp.tokenize(text.replace("'", mark))) == len(tp.tokenize(text))


def test_a_semicolon_or_quote_between_words_is_no_apostrophe():
    assert len(tp.tokenize('late;dirty;slow a;b;c;d said"stop" bad;re-order')) == 21


def test_shared_faults(cases):
    found = [case for case in cases("faults") if "apostrophe" in case["kind"]]
    assert [tp.sentiment(case["text"]).label for case in found] == ["negative"] * 7


def test_markup_makes_no_new_text_but_another_link_does():
    text = (
        'Please see <a href="https://x.in/a">this notice</a> on our ward&#39;s water supply today'
    )
    others = [shown(text), text.replace("/a", "/b", 1)]
    copies = [list(tp.analyze([text, other], "duplicates"))[1].duplicate_of for other in others]
    assert copies == [0, None]
