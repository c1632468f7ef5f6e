import subprocess
from pathlib import Path
from string import ascii_lowercase

import pytest

pytestmark = pytest.mark.full

EXAMPLE = Path(__file__).parents[2] / "examples" / "comments.csv"
MARKUP = [
    "<script>document.title = 'run'</script>",
    "<img src=x onerror=\"document.title = 'run'\">",
    "</style></blockquote><h1>{{ 7 * 7 }}",
    '=HYPERLINK("x","y")',
]


def test_markup_and_formulas_are_shown_and_not_run(report, page):
    texts = [f"Terrible service {each}" for each in MARKUP]
    path = report(
        {"text": [text.replace("<", "&lt;") for text in texts], "<i>": MARKUP},
        "sentiment",
        by="<i>",
    )
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(path.as_uri())
    assert sorted(page.locator("blockquote bdi").all_inner_texts()) == sorted(texts)
    assert sorted(page.locator(".members th[scope]").all_inner_texts()) == sorted(MARKUP)
    assert page.locator("script, img, i").count() == 0 and page.locator("h1").count() == 1
    assert page.title() != "run" and requests == [path.as_uri()]


@pytest.mark.parametrize(("width", "media"), [(320, "screen"), (1200, "screen"), (690, "print")])
def test_nothing_runs_off_the_page(report, page, width, media):
    page.set_viewport_size({"width": width, "height": 800})
    page.emulate_media(media=media)
    long = {"text": ["bad food " + "x" * 500] * 2, "by": ["ಕ" * 300, "y" * 300]}
    for source, options in ((EXAMPLE, {"date": "date", "by": "branch"}), (long, {"by": "by"})):
        page.goto(report(source, **options).as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") <= width


@pytest.mark.parametrize(("width", "media"), [(390, "screen"), (688, "print")])
def test_the_pages_of_a_classifier_and_of_senses_fit(cli, page, tmp_path, width, media):
    names = [
        f"balance_not_updated_after_cheque_or_cash_{letter}" for letter in ascii_lowercase[:20]
    ]
    rows = [f"{name[-1] * 4} word {n},{name}" for name in names for n in range(6)]
    (tmp_path / "in.csv").write_text("\n".join(["text,label", *rows]))
    assert cli("evaluate", tmp_path / "in.csv", "--report", tmp_path / "scores.html")[0] == 0
    assert cli("senses", "पेड़ पर मीठे आम लगे", "--graph", tmp_path / "senses.html")[0] == 0
    page.set_viewport_size({"width": width, "height": 800})
    page.emulate_media(media=media)
    page.goto((tmp_path / "senses.html").as_uri())
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert "मीठे" in page.get_by_text("Decided by").first.inner_text()
    page.goto((tmp_path / "scores.html").as_uri())
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert page.locator(".classes tbody th").first.bounding_box()["height"] < 70
    last = page.locator(".matrix tbody td").last.bounding_box()
    assert media == "screen" or last["x"] + last["width"] <= width


def test_conjuncts_are_drawn_on_a_machine_with_no_indic_fonts(report, chromium, tmp_path):
    latin = subprocess.check_output(["fc-match", "-f", "%{file}", "sans:lang=en"], text=True)
    (fonts := tmp_path / "fonts").mkdir()
    (fonts / Path(latin).name).symlink_to(latin)
    (settings := tmp_path / "fonts.conf").write_text(
        f"<fontconfig><dir>{fonts}</dir><cachedir>{tmp_path}/cache</cachedir></fontconfig>"
    )
    page = chromium(FONTCONFIG_FILE=str(settings)).new_page()
    tools = page.context.new_cdp_session(page)

    def drawn(selector):
        """The font that draws an element, whether the page brought it, and the glyphs used."""
        page.evaluate("document.fonts.ready")
        root = tools.send("DOM.getDocument")["root"]["nodeId"]
        tools.send("CSS.enable")
        node = tools.send("DOM.querySelector", {"nodeId": root, "selector": selector})
        [font] = tools.send("CSS.getPlatformFontsForNode", node)["fonts"]
        return font["familyName"], font["isCustomFont"], font["glyphCount"]

    # Each is four characters. Shaped, it is two glyphs at most.
    for script, conjunct in (("Devanagari", "क्षि"), ("Kannada", "ಕ್ಷಿ")):
        page.set_content(f"<p>{conjunct}</p>")
        assert drawn("p")[1:] == (False, len(conjunct))
        path = report({"text": ["bad food"], "by": [conjunct]}, "sentiment", by="by")
        page.goto(path.as_uri())
        for weight in ("normal", "bold"):
            page.locator(".members th[scope]").evaluate(f"e => e.style.fontWeight = '{weight}'")
            family, brought, glyphs = drawn(".members th[scope]")
            assert (family, brought) == (f"Noto Sans {script}", True) and glyphs <= 2
