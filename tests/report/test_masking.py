import re
from itertools import product

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from jinja2 import ChoiceLoader, DictLoader

from tatparya.report import page
from tatparya.report.masking import masked, masked_name, masked_phrase
from tatparya.report.quotes import quote

NUMBERS = [
    "9845012345", "98450 12345", "+91-98450-12345", "+91 (80) 2345 6789", "080-23456789",
    "2345-6789", "98450 - 12345", "984 501 2345", "9 8 4 5 0 1 2 3 4 5", "98.45.01.23.45",
    "98450\xa012345", "98450–12345", "९८४५० १२३४५", "೯೮೪೫೦೧೨೩೪೫", "1800 425 1234",
    "nine eight four five zero double one three four five", "98450. 12345", "98450 12340",
    "2345 6789 0123", "4111 1111 1111 1111", "9800000000", "2340 6780", "९८४५० 12345",
]  # fmt: skip
ADDRESSES = [
    "ravi.k+shop@example.co.in", "ravi@okaxis", "ravi @ gmail.com", "ravi at gmail dot com",
    "ravi[at]example[dot]com", "RAVI＠EXAMPLE.COM", "रवि@डाक.भारत", "ravi@163.com",
    "9845012345@ybl", "ravi@rs.com", "ravi@home.org", "ravi@rs20.in", "ravi@2wheels.in",
]  # fmt: skip
IDENTITIES = [
    "ABCDE1234F", "bnzpm2501f", "BNZPM 2501 F", "29ABCDE1234F1Z5", "K1234567", "z7654321",
    "XYZ1234567", "xyz1234567", "XYZ/1234567",
]  # fmt: skip
VEHICLES = [
    "KA01AB1234", "KA 01 AB 1234", "ka-05-mh-4321", "tn 02 bb 8278", "MH.12.DE.1433",
    "DL 3C AB 1234", "DL8CAF5030", "UP32 K 9876", "AS 01 AB 1234", "KA 01 1234", "KA 51 MB 786",
    "KA 02 IN 1234", "22 BH 1234 AA", "यूपी 32 एबी 1234", "एम.एच. 12 डी.ई. 1433",
    "ಕೆಎ 01 ಎಂಬಿ 1234", "ಕೆಎ-05-ಎಫ್-4321",
]  # fmt: skip
MASKS = (
    dict.fromkeys(NUMBERS, "[number]")
    | dict.fromkeys(IDENTITIES, "[ID]")
    | dict.fromkeys(VEHICLES, "[vehicle]")
    | dict.fromkeys(ADDRESSES, "[e-mail]")
    | dict.fromkeys(["@ravi_k", "@ ravi", "@ರವಿ", "@ravi.k", "@007ravi", "@rs2000fan"], "@…")
    | dict.fromkeys(["instagram.com/ravi", "https://wa.me/919845012345"], "[link]")
)


# What is private here is so only beside these words.
IN_CONTEXT = [
    "OTP <4821> was asked", "my otp is <482193>.", "OTP: <482 193>", "otp-<4821>", "OTP<4821>",
    "<482193> is your OTP", "<4821> was the verification code", "the OTP they sent me was <482193>",
    "O.T.P. no. <4 8 2 1>", "UPI PIN <482193>", "my pin is <4821>", "cvv <123>", "otp aaya <4821>",
    "ओटीपी <4821> है", "<482193> आपका ओटीपी है", "ಒಟಿಪಿ <4821> ಬಂತು", "ಓಟಿಪಿಯನ್ನು ಕೇಳಿದರು <482193>",
    "passport no <K 1234567>", "passport <AB123456>", "pan card <abcpe 1234 f>",
    "voter id <KA/01/123/456789>", "पासपोर्ट नंबर <K 1234567>", "<KA01AB1234>ಗೆ ದಂಡ",
    "Rs <9845012345>", "call@<9845012345>",
]  # fmt: skip
PUBLIC = [
    "Dosa@Rs.250", "dosa @ Rs 250", "thali@₹120", "Buffet @ INR 999", "idli@40", "2 @ 50",
    "came @10pm", "tea@12.50 each", "lunch@1:30", "sitting @ home", "met at home",
    "biryani @ its best", "Rs 1200. 1500", "paid 1249. 1599 was the MRP", "Rs 1249-1599",
    "1249-1599 rupees", "1249/- 1599/-", "around 1000-1500 for two", "₹65999 - 74999",
    "60000-70000", "1299.00 - 1499.00", "Rs 1250000.50", "147.64(87.64 extra)",
    "Rs 1,25,000 on 12/11/2026 10:30", "Rs 10000000", "INR1000000", "12.30-14.45",
    "10.00 - 13.30", "12:30-14:45", "2026-11-12, 2019-2020", "2018 2019 2020", "18 04 2019",
    "12.11.2026 10.30", "1/11/2026 - 15/11/2026", "4.5/5 3.5/5 4/5", "60 70 80 90",
    "OTP not received since 2020", "gave the OTP and 5000 was gone",
    "after the OTP Rs 150000 went", "OTP 5000 rupees", "PIN 560001", "pin code 560001",
    "error code 4821", "PRICE 1500 A", "up 10 to 2000", "as 12 may 2019", "ka 2 se 3000",
    "hp 8 gb 2020", "passport fee Rs 150000",
]  # fmt: skip
DIGITS = ["0123456789", "०१२३४५६७८९", "೦೧೨೩೪೫೬೭೮೯"]


@pytest.fixture(params=DIGITS)
def written(request):
    return lambda text: text.translate(str.maketrans(DIGITS[0], request.param))


def test_private_details_as_people_write_them(written):
    for detail, mask in MASKS.items():
        assert masked(written(f"Contact: {detail} today")) == f"Contact: {mask} today"


def test_codes_are_known_by_the_words_beside_them(written):
    for text in map(written, IN_CONTEXT):
        found = masked(re.sub("[<>]", "", text))
        assert re.sub(r"\[\w+\]", "<>", found) == re.sub("<.*>", "<>", text)


def test_prices_times_and_dates_stay(written):
    texts = [*map(written, PUBLIC)]
    assert [*map(masked, texts)] == texts


def test_a_price_beside_a_phone_does_not_shield_it():
    for public, phone in product(PUBLIC, ["9845612345", "98456 12345", "984 561 2345"]):
        for gap, pair in product([" ", ". ", " - ", "\n"], [(phone, public), (public, phone)]):
            assert not re.search("984|12345| 2345", masked(gap.join(pair)))


def test_a_name_keeps_its_codes_but_not_a_phone():
    assert masked_name("SKU 8901030865278") == "SKU 8901030865278"
    assert masked_name("part B1234567, ABCPE1234F.pdf") == "part B1234567, [ID].pdf"
    assert masked_name("call_9845012345.txt") == "call_[number].txt"


def test_a_phrase_that_is_part_of_a_detail_is_hidden():
    assert masked_phrase("ravi", ["write to Ravi at gmail dot com"]) == "[private]"
    assert masked_phrase("dosa", ["@dosa is good", "the dosa is good"]) == "dosa"


@given(st.sampled_from([*MASKS]), st.integers(0, 200), st.integers(0, 200), st.floats(0, 1))
def test_no_cut_or_mark_shows_part_of_a_detail(detail, before, after, where):
    text = "ß, " * before + detail + " ß," * after
    at = int(where * (len(text) - 1))
    left = "".join(part.text for part in quote("", text, [(at, at + 1)]).parts)
    assert set(left.replace(MASKS[detail], "")) <= set("ß, …")


def test_a_new_template_is_masked_without_asking(monkeypatch):
    environment = page._environment()
    loader = DictLoader({"new.html": "<p title='{{ text }}'>{{ [text] }} {{ name | name }}"})
    monkeypatch.setattr(environment, "loader", ChoiceLoader([loader, environment.loader]))
    shown = page.render("new.html", text="<b>98450 12345", name="<i>8901030865278")
    assert "98450" not in shown and "<b>" not in shown and "&lt;i&gt;8901030865278" in shown


SECRETS = ["98450 12345", "zubin.khota@example.com", "ABCPE1234F", "KA 01 AB 7734", "OTP ४८२१९३"]
TRACES = ["98450", "12345", "zubin", "khota", "abcpe", "7734", "४८२१९३"]


def assert_masked(path):
    shown = re.sub(r"(?s)<style>.*?</style>|<[^>]*>", " ", path.read_text("utf-8"))
    assert [trace for trace in TRACES if trace in shown.lower()] == []
    assert all(mask in shown for mask in ("[number]", "[e-mail]", "[ID]", "[vehicle]", "[code]"))


@pytest.mark.parametrize("command", ["analyze", "evaluate", "train"])
def test_the_page_of_a_table_is_masked(cli, tmp_path, command):
    """Texts of many lengths, so that some quote is cut inside a detail."""
    padding = "the delivery was very late and rude. "
    texts = [f"{padding[: n + 9]} {', '.join(SECRETS * 5)} and so {n}" for n in range(28)]
    table = tmp_path / "from 9845012345.csv"
    pl.DataFrame({"text": texts, "label": ["late", "rude"] * 14}).write_csv(table)
    output = {"analyze": ["-o", tmp_path / "out.csv"], "train": ["-o", tmp_path / "model"]}
    assert cli(command, table, "--report", tmp_path / "r.html", *output.get(command, []))[0] == 0
    assert_masked(tmp_path / "r.html")


def test_the_page_of_senses_is_masked(cli, tmp_path):
    text = f"{', '.join(SECRETS)}, कलम से कागज पर लिखो, हार.zubin@example.com"
    assert cli("senses", text, "--graph", tmp_path / "g.html")[0] == 0
    assert_masked(tmp_path / "g.html")
    assert re.search(r'<path [^>]* d="M[\d C-]+"', (tmp_path / "g.html").read_text("utf-8"))
