import random
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tatparya as tp
from tatparya.files import markup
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
    assert markup.word_text(docx(body, notes)) == "Split new\nbox\nnote"


def test_what_a_page_hides_is_not_read():
    page = """<style>/* tabs */ .gone, #too {display: none} .tab {display:none}
        .tab.open {display: block} @media print { .ad {display: none} }
        .late {display: none}</style>
        <body style="display:none"><p>seen<span hidden>a<b>b</b></span></p>
        <div style="color: red; DISPLAY : none"><p>c</div><p style="visibility:hidden">d</p>
        <p class="x gone">e<p id="too">f<p class="late">g<p class="tab open">open<p class="ad">ad"""
    assert html_text(page) == "seen\nopen\nad"


def test_a_class_of_one_tag_and_a_frame_s_fallback_are_hidden():
    page = "<style>p.x {display: none}</style><p class=x>a</p><iframe>b</iframe><b class=x>c</b>"
    assert html_text(page) == "c"


def test_hidden_runs_are_not_read_but_tell_documents_apart(docx):
    def run(text, properties=""):
        return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text} </w:t></w:r>"

    def document(secret):
        runs = run("one") + run(secret, "<w:vanish/>") + run("two", '<w:vanish w:val="0"/>')
        runs += run("styled", '<w:rStyle w:val="Key"/>')
        body = f"<w:p><w:pPr><w:rPr><w:vanish/></w:rPr></w:pPr>{runs}</w:p>"
        body += (
            f'<w:p><w:pPr><w:pStyle w:val="Key"/></w:pPr>{run("all")}</w:p><w:p>{run("3")}</w:p>'
        )
        styles = '<styles><style styleId="Key"><rPr><vanish/></rPr></style></styles>'
        return docx(body, {"word/styles.xml": styles})

    assert markup.word_text(document("answer")) == "one two\n3"
    assert markup.word_extras(document("answer")) != markup.word_extras(document("another"))


def with_insert(docx, name, content):
    body = (
        '<w:p><w:t>before</w:t></w:p><w:altChunk xmlns:r="r" r:id="c"/><w:p><w:t>after</w:t></w:p>'
    )
    links = f'<Relationships><Relationship Id="c" Target="/word/{name}"/></Relationships>'
    parts = {"word/_rels/document.xml.rels": links}
    return docx(body, parts | ({f"word/{name}": content} if content else {}))


MHT = """MIME-Version: 1.0
Content-Type: multipart/related; boundary="b"

--b
Content-Type: text/html; charset="utf-8"
Content-Transfer-Encoding: quoted-printable

<p>=E0=B2=85 te=
xt</p>
--b--
"""


def test_files_inserted_in_a_document_are_part_of_its_body(docx):
    parts = {"a.html": "<p>ಅ text", "a.txt": "ಅ text".encode("utf-16"), "a.mht": MHT}
    parts |= {"a.docx": docx("ಅ text"), "a.dat": "<html>ಅ text"}
    for name, content in parts.items():
        assert markup.word_text(with_insert(docx, name, content)) == "before\nಅ text\nafter", name


def test_an_inserted_file_that_cannot_be_read_gives_a_status(docx, folder):
    deep = docx("text")
    for _ in range(7):
        deep = with_insert(docx, "a.docx", deep)
    parts = {"a.rtf": r"{\rtf1 text}", "gone.html": "", "b.html": b"<p>caf\xe9", "a.docx": deep}
    table = read(folder({f"{n}.docx": with_insert(docx, n, part) for n, part in parts.items()}))
    assert ["inserted" in problem for problem in table.problems.values()] == [True] * 4


def test_documents_that_differ_in_an_inserted_file_are_no_copies(docx, folder, dedupe, stories):
    files = {f"{n}.docx": with_insert(docx, "a.txt", story) for n, story in enumerate(stories)}
    assert dedupe(folder(files))["groups"] == []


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
    monkeypatch.setattr(markup, "MOST_UNPACKED", 10_000)
    with pytest.raises(tp.TatparyaError, match="unpacks"):
        markup.word_text(docx(" " * 10_001))


def test_entities_in_a_document_are_not_expanded(docx, tmp_path):
    (private := tmp_path / "private.txt").write_text("private")
    xml = f'<!DOCTYPE d [<!ENTITY e SYSTEM "{private.as_uri()}">]><d><t>seen &e;</t></d>'
    assert markup.word_text(docx("", {"word/document.xml": xml})) == "seen"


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
