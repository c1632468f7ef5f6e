"""The web app in Chromium and Firefox, against a real server on loopback."""

import csv
import io
import os
import re
import shutil
import signal
import zipfile

import openpyxl
import pytest
from playwright.sync_api import expect

from benchmarks.serving import SERVE, serving

pytestmark = pytest.mark.full
HOSTILE = '<img src=x onerror="alert(1)"><script>alert(1)</script>'
FORMULA = "=1+1 the food was terrible"
THINGS = ["parcel", "order", "box", "bag", "lunch", "dinner", "cake", "book"]
ROWS = [
    [HOSTILE, "comment"],
    [HOSTILE, f"😀😀 {HOSTILE} the food was great"],
    ["b", FORMULA],
    ["b", "ಊಟ ಚೆನ್ನಾಗಿಲ್ಲ"],
    ["b", ""],
    *(["c", f"the {thing} was nice and zorbex"] for thing in THINGS),
    *(["d", f"I love this shop, visit {number}"] for number in range(48)),
]


@pytest.fixture(scope="module", params=["chromium", "firefox-esr"])
def browser(request, playwright, tmp_path_factory):
    program = shutil.which(request.param)
    assert program, f"there is no {request.param} on the PATH"
    options = {"executable_path": program, "downloads_path": tmp_path_factory.mktemp("downloads")}
    if request.param == "chromium":
        started = playwright.chromium.launch(**options)
    else:
        started = playwright.firefox.launch(channel="moz-firefox", **options)
    started.downloads = options["downloads_path"]
    with started:
        yield started


@pytest.fixture
def app(page, address):
    """The test fails on any request to elsewhere, breach of the policy, or dialog."""
    faults = []
    expect.set_options(timeout=30_000)
    page.on(
        "request", lambda r: r.url.removeprefix("blob:").startswith(address) or faults.append(r)
    )
    page.on("console", lambda line: "Content Security" in line.text and faults.append(line))
    page.on("dialog", lambda box: (box.type == "confirm" or faults.append(box), box.accept()))
    page.goto(address)
    yield page
    assert not faults and not page.locator("main script, main img[src=x]").count()


def add_file(app, content, name="rows.csv"):
    if isinstance(content, list):
        csv.writer(text := io.StringIO()).writerows(content)
        content = text.getvalue().encode()
    app.get_by_role("link", name="Analyse a file").click()
    app.set_input_files("#picker", {"name": name, "mimeType": "text/csv", "buffer": content})


def downloaded(app, button):
    """Firefox tells Playwright of no download, so its folder is watched."""
    folder = app.context.browser.downloads
    before = set(folder.iterdir())
    app.get_by_role("button", name=button).click()
    for _ in range(600):
        app.wait_for_timeout(100)
        new = list(set(folder.iterdir()) - before)
        if (
            len(new) == 1
            and new[0].suffix not in (".part", ".crdownload")
            and new[0].stat().st_size
        ):
            return new[0].read_bytes()
    raise AssertionError(f"{button} gave no file")


def retype(field, text):
    field.select_text()
    field.press_sequentially(text)


def fits(app):
    return app.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_typed_text_is_marked_in_place(app):
    text = f"😀😀 𝐀 {HOSTILE} the food was great. ಹತ್ತಿ ಬಟ್ಟೆ ಚೆನ್ನಾಗಿದೆ"
    app.check("#compare")
    app.fill("#typed", text)
    default, paper = (app.locator(f"#tag .panel >> nth={at}") for at in (0, 1))
    for panel in (default, paper):
        expect(panel.locator("li", has_text="food")).to_contain_text("noun")
    expect(app.locator("#aspects mark", has_text="food")).to_have_text("food")
    expect(app.locator("#aspects .passage")).to_have_text(text)
    expect(app.locator("#aspects .panel >> nth=1")).to_contain_text("1.9 GB")
    expect(app.locator("#sentiment .verdict")).to_contain_text("Positive")
    expect(app.locator("#senses svg text.chosen")).to_contain_text("cotton")
    expect(app.get_by_role("region", name="Devanagari")).to_contain_text("हत्ति")
    expect(app.locator("#keywords li").first).to_be_visible()
    assert app.evaluate("document.fonts.load('1em \"Tatparya Kannada\"', 'ಕ').then(f => f.length)")
    app.set_viewport_size({"width": 360, "height": 700})
    assert fits(app)
    app.uncheck("#compare")
    expect(paper).to_be_hidden()


def settled(app):
    expect(app.locator("#cards")).to_be_visible()
    expect(app.locator(".panel[aria-busy]:visible")).to_have_count(0)


def test_a_method_is_offered_on_request_and_only_for_text_that_it_suits(app):
    app.fill("#typed", "The food was great")
    settled(app)
    expect(app.locator(".source select:visible")).to_have_count(0)
    app.check("#compare")
    expect(app.locator("#sarcasm .verdict")).to_have_count(2)
    expect(app.locator("#keywords")).to_contain_text("HBTSG needs the encoder")
    expect(app.locator("#senses")).to_contain_text("wordnet-en")
    app.fill("#typed", "बहुत बढ़िया")
    expect(app.locator("#language .verdict")).to_have_text("Hindi")
    settled(app)
    expect(app.locator("#sarcasm .verdict")).to_have_count(1)
    expect(app.locator("#senses")).not_to_contain_text("wordnet-en")


def test_old_answers_are_dimmed_and_never_shown_under_another_text(app):
    app.fill("#typed", "The food was great")
    settled(app)
    held = []
    app.route("**/api/sentiment*", lambda route: held.append(route))
    with app.expect_request("**/api/sentiment*"):
        app.fill("#typed", "The food was terrible")
        assert app.locator("#sentiment .panel").first.get_attribute("aria-busy")
    app.fill("#typed", "")
    with app.expect_request("**/api/aspects*"):
        app.fill("#typed", "The staff were lovely")
    with app.expect_request("**/api/sentiment*"):
        held[0].continue_()
    expect(app.locator("#sentiment")).not_to_contain_text("Negative")
    app.unroute_all()


def test_a_long_text_makes_a_short_page(app):
    app.fill("#typed", "आम बहुत मीठे थे, लेकिन डिलीवरी देर से हुई। पेड़ पर फल लगे हैं। " * 110)
    settled(app)
    expect(app.locator("#senses")).to_contain_text("the first 50 of 220 ambiguous words")
    expect(app.locator("#keywords ol")).to_contain_text("डिलीवरी")
    assert app.evaluate("document.documentElement.scrollHeight") < 3500


def test_the_examples_are_answered_rightly_on_a_phone(app):
    app.set_viewport_size({"width": 390, "height": 800})
    for name, praised, issue in [
        ("ಕನ್ನಡ", "ಹತ್ತಿ ಬಟ್ಟೆ", "Price too high"),
        ("Kanglish", "biryani", "No concrete"),
        ("English", "battery", "Screen"),
        ("हिन्दी", "लस्सी", "Late delivery"),
    ]:
        app.get_by_role("button", name=name, exact=True).click()
        expect(app.locator("#aspects mark.positive")).to_have_text(praised)
        expect(app.locator("#issues")).to_contain_text(issue)
    expect(app.locator("#senses p", has_text="Decided by")).to_contain_text("मीठे")
    assert fits(app)
    app.get_by_role("button", name="Hinglish").click()
    expect(app.locator("#sarcasm .verdict")).to_contain_text("Sarcastic")


def test_transliterations_are_what_their_labels_say_and_can_be_copied(app):
    if app.context.browser.browser_type.name == "chromium":
        app.context.grant_permissions(["clipboard-read", "clipboard-write"])
    app.fill("#typed", "oota tumba chennagide")
    expect(app.locator("#language dt")).to_have_text(["Kannada", "Devanagari", "ISO 15919"])
    expect(app.get_by_role("region", name="ISO 15919")).to_contain_text("ūṭa")
    app.get_by_role("button", name="Copy the Kannada text").press("Enter")
    expect(app.get_by_text("Copied")).to_be_visible()
    app.locator("#typed").press("Control+V")
    expect(app.locator("#typed")).to_have_value(re.compile("ಊಟ"))
    app.fill("#typed", "ਖਾਣਾ ਬਹੁਤ ਵਧੀਆ ਸੀ")
    expect(app.locator("#nothing")).to_contain_text("unsupported language")
    expect(app.locator("#cards")).to_be_hidden()


def test_a_file_is_analysed_corrected_learnt_from_and_downloaded(app):
    add_file(app, ROWS, "<b>ಗ್ರಾಹಕ.csv")
    expect(app.locator("#file-name")).to_have_text("<b>ಗ್ರಾಹಕ.csv")
    app.select_option("[name=column]", "comment")
    app.select_option("[name=by]", HOSTILE)
    app.get_by_role("button", name="Analyse", exact=True).click()
    expect(app.locator("#matching")).to_have_text("1 to 50 of 60 rows")
    expect(app.locator("[data-row='2'] .passage")).to_have_text(ROWS[1][1])
    expect(app.locator("[data-row='2'] mark").last).to_have_text("food was great")
    expect(app.locator("[data-row='5']")).to_contain_text("Skipped: empty")
    app.get_by_role("button", name="Later rows").first.click()
    expect(app.locator("#rows > li")).to_have_count(10)
    app.select_option("[name=group]", label=f"{HOSTILE} (1)")
    expect(app.locator("#rows > li")).to_have_count(1)
    app.select_option("[name=group]", "")
    app.fill("[name=search]", "ZORBEX")
    expect(app.locator("#matching")).to_have_text("1 to 8 of 8 rows")

    for row in range(6, 12):
        app.get_by_label(f"The sentiment of row {row}", exact=True).select_option("negative")
    retype(app.get_by_label("The topic of row 6", exact=True), "=2+2")
    app.keyboard.press("Enter")
    expect(app.locator("[data-row='6']")).to_contain_text("You set the sentiment and topic")
    app.reload()
    expect(app.locator("li.corrected")).to_have_count(6)
    unchecked = app.get_by_label("The sentiment of row 13", exact=True)
    expect(unchecked).not_to_have_value("negative")
    app.get_by_role("button", name="Learn from my corrections").click()
    expect(app.locator("#learning-state")).to_contain_text("learnt from 6 rows")
    expect(unchecked).to_have_value("negative")

    sheet = openpyxl.load_workbook(io.BytesIO(downloaded(app, "Download the table"))).worksheets[0]
    cells = {cell.value: cell.data_type for line in sheet.iter_rows() for cell in line}
    assert cells[FORMULA] == cells["=2+2"] == "s" and sheet.max_row == len(ROWS)
    assert b"<img" not in (report := downloaded(app, "Download the report")) and b"<h1" in report
    model = zipfile.ZipFile(io.BytesIO(downloaded(app, "Download the model")))
    assert "sentiment-model/model.json" in model.namelist()
    app.set_viewport_size({"width": 360, "height": 700})
    assert fits(app)
    app.get_by_role("button", name="Close the file").click()
    expect(app.locator("#saved-files li").first).to_be_visible()
    assert fits(app)
    with app.expect_response(lambda answer: answer.request.method == "DELETE") as closed:
        app.get_by_role("button", name="Delete").first.click()
    assert closed.value.status == 204


def analysed(app, rows):
    add_file(app, rows)
    app.get_by_role("button", name="Analyse", exact=True).click()
    expect(app.locator("#finding")).to_be_visible(timeout=90_000)


def set_sentiment(app, row, label):
    app.get_by_label(f"The sentiment of row {row}", exact=True).select_option(label)
    expect(app.locator(f"[data-row='{row}']")).to_contain_text("You set the sentiment")


def test_cancelled_learning_and_a_lost_request_leave_the_rows_in_reach(app):
    app.route("**/api/jobs/*", lambda route: route.abort(), times=2)
    analysed(app, [["text"], *([f"good food {n}"] for n in range(4000))])
    set_sentiment(app, 2, "negative")
    app.get_by_role("button", name="Learn from my corrections").click()
    expect(app.locator("#stage")).to_contain_text("Learning")
    app.get_by_role("button", name="Cancel").click()
    expect(app.locator("#job-facts")).to_be_visible()
    app.reload()
    expect(app.locator("#job-facts")).to_contain_text("4,000 rows")
    expect(app.locator("#problem")).to_be_hidden()


def test_unsaved_closing_asks_even_after_a_reload_and_the_next_file_has_no_filters(page):
    page.on("dialog", lambda box: box.accept())
    with serving((*SERVE, "--no-save")) as server:
        page.goto(f"http://127.0.0.1:{server.port}")
        analysed(page, [["text"], ["good food"], ["bad food"]])
        set_sentiment(page, 2, "neutral")
        page.reload()
        page.select_option("#filters [name=sentiment]", label="neutral (1)")
        expect(page.locator("#matching")).to_have_text("1 to 1 of 1 row")
        with (
            page.expect_response(lambda answer: answer.request.method == "DELETE") as closed,
            page.expect_event("dialog") as asked,
        ):
            page.get_by_role("button", name="Close the file").click()
        assert "lose it" in asked.value.message and closed.value.status == 204
        expect(page.locator("#keeping")).to_contain_text("nothing is saved")
        analysed(page, [["text"], ["good tea"], ["bad tea"]])
        expect(page.locator("#matching")).to_have_text("1 to 2 of 2 rows")


def test_work_survives_a_killed_server_until_it_is_deleted(page, tmp_path):
    command = (*SERVE, "--workspace", str(tmp_path))
    page.on("dialog", lambda box: box.accept())
    with serving(command) as server:
        page.goto(f"http://127.0.0.1:{server.port}")
        analysed(page, [["text"], ["good food"], ["bad food"]])
        set_sentiment(page, 2, "neutral")
        os.kill(server.pid, signal.SIGKILL)
    with serving(command) as server:
        page.goto(f"http://127.0.0.1:{server.port}/#file")
        expect(page.locator("#keeping")).to_contain_text(str(tmp_path))
        expect(page.locator("#saved-files li")).to_contain_text("2 rows · 1 checked")
        page.get_by_role("button", name="Open rows.csv").click()
        expect(page.locator("[data-row='2']")).to_contain_text("You set the sentiment")
        page.get_by_role("button", name="Close the file").click()
        page.get_by_role("button", name="Delete rows.csv").click()
        expect(page.locator("#saved")).to_be_hidden()
    assert b"good food" not in (tmp_path / "workspace.sqlite").read_bytes()


def test_a_finding_leads_to_its_rows_and_is_edited(app):
    late = [["a", "nice tea", f"The delivery was {n} hours late"] for n in (2, 3)]
    add_file(app, [["shop", "note", "comment"], *late, ["b", "slow", "😀 The food was cold"]])
    app.select_option("[name=by]", "shop")
    app.get_by_role("button", name="Analyse", exact=True).click()
    app.get_by_role("button", name="Late delivery 2 rows").click(timeout=90_000)
    expect(app.locator("#matching")).to_have_text("1 to 2 of 2 rows")
    expect(app.locator("#rows mark[data-note='Late delivery']")).to_contain_text(["late"] * 2)
    app.get_by_role("button", name="Edit Late delivery").click()
    app.keyboard.type(HOSTILE[:10])
    app.keyboard.press("Enter")
    expect(app.locator("#found-issues li").first).to_contain_text(HOSTILE[:10])
    app.get_by_role("button", name="b 1 of 1").click()
    expect(app.locator("#matching")).to_have_text("1 to 1 of 1 row")

    app.get_by_role("button", name="Edit the issues and aspects of row 4").click()
    app.get_by_role("checkbox", name="cold").uncheck()
    app.get_by_label("Add an aspect").fill("COLD")
    app.get_by_role("button", name="Save").click()
    expect(app.locator("[data-row='4']")).to_contain_text("You set the issues and aspects")
    expect(app.locator("#rows mark").last).to_have_text("cold")
    expect(app.locator("#found-issues li")).to_have_count(1)
    app.get_by_role("button", name=f"Edit {HOSTILE[:10]}").click()
    app.get_by_role("button", name="Hide it").click()
    app.get_by_role("button", name="Show Late delivery again").click()
    expect(app.locator("#found-issues li")).to_contain_text("Late delivery")

    app.reload()
    app.get_by_role("button", name="Change the columns").click()
    expect(app.locator("[name=by]")).to_have_value("shop")
    app.select_option("[name=column]", "note")
    app.get_by_role("button", name="Analyse", exact=True).click()
    expect(app.locator("#rows .passage").first).to_have_text("nice tea")
    app.get_by_role("button", name="Close the file").click()
    expect(app.locator("#saved-files li").nth(1)).to_contain_text("3 rows · 1 checked")


def test_a_further_file_joins_the_open_one(app):
    add_file(app, [["shop", "text"], ["a", "The delivery was two hours late"], ["b", "good tea"]])
    app.select_option("[name=by]", "shop")
    app.get_by_role("button", name="Analyse", exact=True).click()
    set_sentiment(app, 3, "neutral")
    add_file(app, [["text"], ["never sent"]], "wrong.csv")
    app.get_by_role("button", name="Back", exact=True).click()
    add_file(app, [["text", "shop"], ["My delivery came very late", "b"]], "june.csv")
    expect(app.locator("#file-name")).to_have_text("Add june.csv to rows.csv")
    expect(app.locator("[name=by]")).to_have_value("shop")
    app.get_by_role("button", name="Analyse", exact=True).click()
    expect(app.get_by_role("button", name="Late delivery 2 rows")).to_be_visible()
    expect(app.locator("[data-row='3']")).to_contain_text("You set the sentiment")
    expect(app.locator("[data-row='4']")).to_contain_text("row 2 of june.csv")
    app.get_by_role("button", name="Close the file").click()
    expect(app.locator("#saved-files li").first).to_contain_text("2 files · 3 rows")

    app.get_by_role("button", name="Open rows.csv").first.click()
    app.get_by_role("button", name="Change the columns").click()
    app.select_option("[name=column]", "shop")
    app.get_by_role("button", name="Analyse", exact=True).click()
    expect(app.locator("[data-row='4'] .passage")).to_have_text("b")
    app.get_by_role("button", name="Remove the last file").click()
    expect(app.locator("#matching")).to_have_text("1 to 2 of 2 rows")
    expect(app.locator("[data-row='3']")).to_contain_text("You set the sentiment")


def test_a_downloaded_table_and_model_come_back(app):
    rows = [["text"], *([f"good {thing}, nice and zorbex"] for thing in THINGS)]
    analysed(app, rows)
    for row in range(2, 9):
        set_sentiment(app, row, "negative")
    table = downloaded(app, "Download the table")
    app.get_by_role("button", name="Learn from my corrections").click()
    model = downloaded(app, "Download the model")
    app.get_by_role("button", name="Close the file").click()

    add_file(app, table, "rows-analysed.xlsx")
    app.get_by_role("button", name="Analyse", exact=True).click()
    expect(app.locator("#learning-state")).to_contain_text("changed the labels of 7 rows")
    expect(app.locator("#finding")).to_have_text("7 of 8 texts are negative")
    app.get_by_role("button", name="Close the file").click()

    analysed(app, rows)
    with app.expect_file_chooser() as chooser:
        app.get_by_role("button", name="Bring back a table or model").click()
    chooser.value.set_files({"name": "m.zip", "mimeType": "application/zip", "buffer": model})
    expect(app.locator("#finding")).to_have_text("8 of 8 texts are negative")
    expect(app.locator("#learning-state")).to_contain_text("the model that you brought")


def test_correcting_filtered_rows_skips_none_and_keeps_a_typed_topic(app):
    analysed(app, [["text"], *([f"bad food {n}"] for n in range(70)), ["good food"]])
    app.select_option("#filters [name=sentiment]", label="negative (70)")
    expect(app.locator("#matching")).to_have_text("1 to 50 of 70 rows")
    for row in (2, 3, 4):
        set_sentiment(app, row, "neutral")
    app.locator("#matching").focus()
    app.keyboard.press("Tab")
    app.keyboard.press("Enter")
    expect(app.locator("#rows > li").first).to_have_attribute("data-row", "52")
    retype(app.get_by_label("The topic of row 52", exact=True), "lunch")
    app.get_by_role("button", name="Looks right: row 52").click(delay=500)
    expect(app.locator("[data-row='52']")).to_contain_text("You set the sentiment and topic")
    app.set_viewport_size({"width": 390, "height": 800})
    expect(app.locator("[data-row='52']").get_by_text("Sarcasm", exact=True)).to_be_visible()


def test_an_encoding_is_chosen_on_the_page(app):
    add_file(app, "text\ncafé was très bon\nnaïve décor’s\n".encode("cp1252"))
    expect(app.locator("#file-facts")).to_contain_text("choose its encoding")
    app.select_option("[name=encoding]", "cp1252")
    expect(app.locator("#sample")).to_contain_text("café was très bon")


def test_the_keyboard_alone_gets_from_a_drop_to_a_correction(app):
    def tab_to(selector):
        for _ in range(30):
            if app.evaluate("own => document.activeElement.matches(own)", selector):
                return
            app.keyboard.press("Tab")
        pytest.fail(f"no way to {selector}")

    expect(app.locator("#typed")).to_be_visible()
    app.evaluate("""() => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File(["text\\nThe food was great"], "one.csv"));
        dispatchEvent(new DragEvent("drop", { dataTransfer }));
    }""")
    expect(app.locator("#choose-step")).to_be_visible()
    tab_to("#choose-step .primary")
    app.keyboard.press("Enter")
    expect(app.locator("#finding")).to_be_focused()
    tab_to("#rows [name=sentiment]")
    app.keyboard.press("ArrowDown")
    expect(app.locator("#finding")).to_have_text("1 of 1 text is negative")
    expect(app.locator("#rows [name=sentiment]")).to_be_focused()
    tab_to("#rows button")
    app.keyboard.press("Enter")
    expect(app.locator("#finding")).to_have_text("0 of 1 text is negative")


def test_mistakes_are_shown_and_a_job_is_cancelled(app, long_file):
    add_file(app, b"", "empty.csv")
    expect(app.get_by_role("alert")).to_contain_text("is empty")
    add_file(app, [["text", "day"], ["good food here", "01/02/2026"]])
    app.select_option("[name=date]", "day")
    app.get_by_role("button", name="Analyse", exact=True).click()
    expect(app.get_by_role("alert")).to_contain_text("date order")
    expect(app.locator("[name=date_order]")).to_be_visible()
    app.get_by_role("button", name="Back", exact=True).click()
    add_file(app, long_file)
    app.get_by_role("button", name="Analyse", exact=True).click()
    expect(app.locator("#so-far")).to_contain_text("of 300,000 rows")
    app.get_by_role("button", name="Cancel").click()
    expect(app.locator("#choose-step")).to_be_visible()


def test_the_api_page_can_try_a_call(app):
    app.get_by_role("link", name="API").click()
    app.get_by_text("/api/language", exact=True).click()
    app.locator("details[open] textarea").fill('{"text": "ಊಟ"}')
    app.get_by_role("button", name="Send").click()
    expect(app.locator("details[open] [role=status]")).to_contain_text('"result": "kn"')
    app.route("**/api/language", lambda route: route.abort())
    app.get_by_role("button", name="Send").click()
    expect(app.locator("details[open] [role=status]")).to_contain_text("does not answer")


def test_every_example_on_the_api_page_works(app):
    app.get_by_role("link", name="API").click()
    trials = app.locator("details:has(textarea)")
    expect(trials.first).to_be_visible()
    for trial in trials.all():
        trial.locator("summary").click()
        trial.get_by_role("button", name="Send").click()
        expect(trial.get_by_role("status")).to_have_text(re.compile(r"^200\s"))


def test_the_token_is_asked_for_and_another_site_is_refused(page, address, capsys):
    token = "a-token-of-some-length"
    with serving((*SERVE, "--token", token)) as server:
        page.goto(f"http://127.0.0.1:{server.port}", timeout=60_000)
        for label, given in (("this server's token", "not-the-token"), ("is wrong", token)):
            page.get_by_label(label).fill(given)
            page.keyboard.press("Enter")
        page.fill("#typed", "my secret is good")
        expect(page.locator("#sentiment .verdict").first).to_be_visible(timeout=60_000)
        # A page of another origin posts a form to the first server, which has no token.
        form = f'<form method="post" action="{address}/api/jobs?name=a.csv"><button>Go</button>'
        page.route("**/form", lambda route: route.fulfill(body=form, content_type="text/html"))
        page.goto(f"http://127.0.0.1:{server.port}/form")
        with page.expect_response("**/api/jobs*") as answer:
            page.click("button")
        assert answer.value.status == 403
    assert capsys.readouterr().err == ""
