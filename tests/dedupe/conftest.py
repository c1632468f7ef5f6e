import io
import json
import zipfile
from pathlib import Path

import pytest

WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"


@pytest.fixture(scope="session")
def documents():
    """Model-written texts, as LibreOffice 7.4 and Chromium saved them."""
    return Path(__file__).parent / "documents"


@pytest.fixture(scope="session")
def stories():
    """Three unlike texts."""
    return [
        "The village library received many new books on Monday morning. Students said that they "
        "would no longer travel to the city to prepare for their examinations. The council has "
        "decided to open the reading room in the evenings from next month. A retired teacher has "
        "offered to look after the shelves and to teach the younger children how to use them.",
        "Heavy rain flooded the railway underpass near the market, and buses were sent round by "
        "the ring road while engineers pumped the water out through the night.",
        "ಊರಿನ ಕೆರೆಯ ಹೂಳೆತ್ತುವ ಕಾರ್ಯ ಮಂಗಳವಾರ ಆರಂಭವಾಯಿತು. ಇದರಿಂದ ರೈತರ ಬಾವಿಗಳಲ್ಲಿ ನೀರು ಹೆಚ್ಚಲಿದೆ.",
    ]


@pytest.fixture(scope="session")
def docx():
    def make(body, others=None):
        body = body if body.startswith("<") else f"<w:p><w:r><w:t>{body}</w:t></w:r></w:p>"
        parts = {"word/document.xml": f'<w:document xmlns:w="{WORD}">{body}</w:document>'}
        with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in (parts | (others or {})).items():
                archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
        return data.getvalue()

    return make


@pytest.fixture(scope="session")
def pdf():
    def make(text="", picture=""):
        """One page. `picture` is four letters, which become the pixels of a page-sized image."""
        page = f"q 600 0 0 800 0 0 cm BI /W 2 /H 2 /BPC 8 /CS /G ID {picture} EI Q " * bool(picture)
        lines = " ".join(f"({line}) '" for line in text.split("\n"))
        page += f"BT /F 4 Tf 6 TL 10 700 Td {lines} ET"
        font = "<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>"
        objects = [
            "<</Type/Catalog/Pages 2 0 R>>",
            "<</Type/Pages/Kids[3 0 R]/Count 1>>",
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 4 0 R/Resources{font}>>",
            f"<</Length {len(page)}>>\nstream\n{page}\nendstream",
        ]
        body = "".join(f"{n} 0 obj\n{content}\nendobj\n" for n, content in enumerate(objects, 1))
        return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R>>\n%%EOF".encode()

    return make


@pytest.fixture
def folder(tmp_path):
    def make(files, name="archive"):
        for file, content in files.items():
            path = tmp_path / name / file
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return make


@pytest.fixture
def dedupe(cli):
    """Run the command; gives its JSON, with each member also under its name in `by_name`."""

    def run(*arguments):
        status, output, messages = cli("dedupe", *arguments, "--json")
        assert status == 0, messages
        found = json.loads(output)
        members = {m["name"]: m for group in found["groups"] for m in group["members"]}
        dropped = sorted(name for name, m in members.items() if m["action"] == "drop")
        return found | {"by_name": members, "dropped": dropped}

    return run
