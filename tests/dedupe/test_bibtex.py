from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tatparya.files import bibtex
from tatparya.pipeline.dedupe.choice import OWN_EXTRAS

HEAD = """% Saved by hand, @article{not, title = {an entry}}
@string{ jn = "Journal of " # {Lakes} }
@comment{jabref-meta: groups {a}; me@example.org}
@preamble{"\\newcommand{\\x}{y}"}

"""
FULL = """@Article{muller20,
  author = {M{\\"u}ller, Jörg and Rao, K.},
  title  = "Silt in the {Village} Tanks of Southern {K}arnataka",
  journal = jn, year = 2020, pages = {1--9}, doi = {10.1000/A1},
}

"""
BARE = """@article(again, Title={Silt in the village tanks of southern Karnataka},
  Author={J\\"{o}rg M\\"uller and K. Rao}, Journal={Journal of Lakes}, Year={2020})

"""
OTHER = "@book{other, title = {A Grammar (of Sorts) of \\emph{Old} Hindi \\& Braj}, year = 1999}\n"


def citations(text):
    table = bibtex.table_of("a.bib", list(bibtex.entries(text)))
    return table.strings("citation"), table.problems


def test_entries_are_read_as_plain_citations():
    assert citations(HEAD + FULL + OTHER)[0] == [
        "Silt in the Village Tanks of Southern Karnataka. Jörg Müller, K. Rao. "
        "Journal of Lakes. 2020",
        "A Grammar (of Sorts) of Old Hindi & Braj. 1999",
    ]


def test_a_damaged_entry_swallows_no_other():
    found, problems = citations("@book{a, title = {Open {brace}\n" + OTHER + "@misc{b, x y}")
    assert ([bool(text) for text in found], list(problems)) == ([False, True, False], [0, 2])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_the_copy_keeps_the_fullest_entry_and_every_other_byte(
    dedupe, tmp_path, encoding, line_end
):
    def saved(text):
        return text.replace("\n", line_end).encode(encoding)

    (source := tmp_path / "a.bib").write_bytes(saved(HEAD + BARE + FULL + OTHER))
    named = ["--encoding", encoding] if encoding == "cp1252" else []
    found = dedupe(source, "--keep", tmp_path / "b.bib", *named)
    assert found["by_name"]["again"]["copy_of"] == "muller20"
    assert (tmp_path / "b.bib").read_bytes() == saved(HEAD + FULL + OTHER)


@pytest.mark.parametrize(
    ("added", "note"),
    [
        (BARE.replace("Year=", "DOI={https://doi.org/10.1000/b2}, Year="), "its doi differs"),
        (BARE.replace("Year=", "pages={1--19}, Year="), "its last page differs"),
        (BARE.replace("Year=", "annote={Read it again}, Year="), OWN_EXTRAS),
        (BARE + "@misc{part, crossref = {Again}}", "another entry refers to it"),
    ],
)
def test_an_entry_that_is_needed_or_distinct_stays(dedupe, tmp_path, added, note):
    referred = "@misc{more, crossref = {muller20}}"
    (source := tmp_path / "a.bib").write_text(HEAD + FULL + added + referred, "utf-8")
    found = dedupe(source)
    assert (found["dropped"], found["by_name"]["again"]["note"]) == ([], note)


@pytest.mark.parametrize("name", ["field-with-space.bib", "key-with-space.bib"])
def test_names_may_have_spaces(dedupe, name):
    source = Path(__file__).parents[1] / "cases/files" / name
    found, problems = citations(source.read_text("utf-8"))
    assert (len(found), problems) == (2, {})
    assert found[0].startswith("Screening for anaemia in rural schools. K. Rao, S. Mehta.")
    assert len(dedupe(source)["dropped"]) == 1


def test_repeated_keys_and_fields_and_comments_damage_nothing():
    text = """@misc{a, title = {One}, note = {x}, note = {y}}
    @misc{a, % the same key
      title = {Two, % of 50\\% & more}, % a note, with a comma
      % year = 1999,
      year = 2020}
    @misc{b, title = {Three} year = 2021}"""
    found, problems = citations(text)
    assert (found, list(problems)) == (["One", "Two, % of 50% & more. 2020", ""], [2])


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        (r"{\c{C}}a{\u{g}}r{\i} \textit{et al.}", "Çağrı et al."),
        (r"TNF-$\alpha$ in 5% of R&D", "TNF-α in 5% of R&D"),
        (r"The \LaTeX{} of \mine{words}", "The LaTeX of words"),
        (r"Mart\'\i n \c c {\it in vivo} {\textless}5 Gro{\ss}e", "Martín ç in vivo <5 Große"),
        (r"\texttt{a} \mbox{b} \url{c.in} \cite{d} \textsc{e}", "a b c.in d e"),
        (r"10.1000/a\_b", "10.1000/a_b"),
    ],
)
def test_latex_is_read_as_it_prints(written, meant):
    assert bibtex.plain(written) == meant


def test_strings_cannot_grow_without_bound():
    doubling = "".join(f"@string{{s{n + 1} = s{n} # s{n}}}" for n in range(60))
    assert len(citations(doubling + "@misc{a, title = s60}")[0][0]) < 2000


PARTS = [*'{}()",=#%\\\n @', "@misc{", "@string{", "@comment{", "a", "title=", "\\'", "\\c", "ಕ"]


@given(st.lists(st.sampled_from(PARTS), max_size=40))
def test_any_text_gives_entries_that_do_not_overlap(parts):
    text = "".join(parts)
    found = list(bibtex.entries(text))
    edges = [edge for entry in found for edge in (entry.start, entry.end)]
    assert edges == sorted(edges)
    assert all(text[entry.start] == "@" and entry.end <= len(text) for entry in found)
    assert not found or len(citations(text)[0]) == len(found)
    assert "{" not in bibtex.plain(text)
