import random
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tatparya as tp
from tatparya.files import docx as docx_reader
from tatparya.files.documents import extras_of, text_of
from tatparya.files.markup import html_text
from tatparya.files.read import read


@pytest.mark.parametrize("language", ["hi", "kn"])
@pytest.mark.parametrize("saved", ["libreoffice.docx", "libreoffice.pdf", "chromium.pdf"])
def test_indic_documents_give_the_words_that_were_typed(documents, language, saved):
    typed = (documents / f"{language}.txt").read_text("utf-8")
    assert text_of(documents / f"{language}-{saved}").split() == typed.split()


def test_a_web_page_gives_what_a_reader_sees():
    page = """<title>Site</title><style>p {}</style><nav><a>Home</a></nav><h1>ಸುದ್ದಿ</h1>
        <p>One <b>bo</b>ld &amp; &#2325;<br>two<script>alert("<p>")</script><!-- no -->
        <table><tr><td>a<td>b</table>"""
    assert html_text(page) == "ಸುದ್ದಿ\nOne bold & क\ntwo\na\nb"


def test_a_word_document_is_read_with_its_changes_accepted(docx):
    body = """<w:p><w:r><w:t>Sp</w:t></w:r><w:r><w:t>lit</w:t><w:tab/></w:r>
        <w:del><w:r><w:delText>old</w:delText></w:r></w:del><w:ins><w:r><w:t>new</w:t></w:r></w:ins>
        <w:r><w:instrText>PAGE</w:instrText></w:r></w:p>
        <w:Choice><w:p><w:t>box</w:t></w:p></w:Choice><w:Fallback><w:t>box</w:t></w:Fallback>"""
    notes = {"word/footnotes.xml": "<notes><p><t>note</t></p></notes>"}
    assert docx_reader.text(docx(body, notes)) == "Split new\nbox\nnote"


def test_a_pdf_s_broken_words_are_joined_and_its_page_number_left_out(folder, pdf):
    path = folder({"a.pdf": pdf("the new exam-\nination hall\n1")}) / "a.pdf"
    assert text_of(path) == "the new examination hall"


def test_files_without_readable_text_say_why(folder, documents, docx, pdf):
    causes = {
        "bare.pdf": (pdf(picture="abcd"), "scan"),
        "cut.docx": (docx("text")[:-30], "damaged"),
        "cut.pdf": (pdf("text")[:60], "damaged"),
        "deep.html": ("<div>" * 3000, "nested"),
        "locked.docx": (b"\xd0\xcf\x11\xe0" + bytes(500), "password"),
        "locked.pdf": ((documents / "locked.pdf").read_bytes(), "password"),
        "picture.docx": (docx("<w:p/>", {"word/media/image1.png": "x"}), "scan"),
        "stamped.pdf": (pdf("Scanned with a phone", picture="abcd"), "scan"),
        "tags.docx": (docx("<w:p>"), "damaged"),
    }
    table = read(folder({name: content for name, (content, _) in causes.items()}))
    assert not any(table.texts)
    for row, name in enumerate(table.strings("file")):
        assert causes[name][1] in table.problems[row], name


def test_a_document_that_unpacks_too_far_is_refused(docx, monkeypatch):
    monkeypatch.setattr(docx_reader, "MOST_UNPACKED", 10_000)
    with pytest.raises(tp.TatparyaError, match="unpacks"):
        docx_reader.text(docx(" " * 10_001))


def test_entities_in_a_document_are_not_expanded(docx, tmp_path):
    (private := tmp_path / "private.txt").write_text("private")
    xml = f'<!DOCTYPE d [<!ENTITY e SYSTEM "{private.as_uri()}">]><d><t>seen &e;</t></d>'
    assert docx_reader.text(docx("", {"word/document.xml": xml})) == "seen"


def test_analyze_reads_every_format_in_a_folder(cli, documents):
    status, output, _ = cli("analyze", documents, "--tasks", "language")
    assert (status, output.count('"hi"'), output.count('"kn"')) == (0, 4, 4)


@pytest.mark.parametrize("name", ["hi-libreoffice.docx", "kn-libreoffice.pdf", "hi-chromium.pdf"])
def test_a_mangled_document_gives_text_or_a_cause(documents, tmp_path, name):
    chance, sound, path = random.Random(0), (documents / name).read_bytes(), tmp_path / name
    for _ in range(40):
        data = bytearray(sound)
        for _ in range(chance.randint(1, 8)):
            data[-chance.randrange(1, chance.choice([700, len(data)]))] = chance.randrange(256)
        path.write_bytes(data)
        with suppress(tp.TatparyaError):
            assert isinstance(text_of(path), str)
            extras_of(path)


@given(
    st.lists(st.sampled_from([*"<>/&;\0 ಕ\udcff", "<p>", "</p>", "<script>", "<!--", "&#", "x"]))
)
def test_any_markup_gives_clean_lines(parts):
    text = html_text("".join(parts))
    assert "\n\n" not in text
    assert text.encode().decode() == text.strip()
