import pytest

import tatparya as tp

EN = "The parcel reached our office in Mysuru after 12 days and the box was badly damaged"
HI = "हमारे मोहल्ले में पिछले तीन दिन से पानी की सप्लाई बंद है और रमेश जी परेशान हैं"
KN = "ನಮ್ಮ ಊರಿನ ಸರ್ಕಾರಿ ಆಸ್ಪತ್ರೆಯಲ್ಲಿ ರೋಗಿಗಳಿಗೆ ಕೊಡುವ ಊಟ ತುಂಬಾ ಚೆನ್ನಾಗಿದೆ"
TAMIL = "சாப்பாடு மிகவும் அருமையாக இருந்தது நன்றி"
NOTICE = "Water supply will be cut in Jayanagar on Sunday"
CITED = "Fast joins over sorted streams. Asha Rao, John K. Miller. ICDE Conference. 1999"


@pytest.mark.parametrize(
    ("text", "copy", "kind"),
    [
        (EN, f"  {EN.upper()}\n", "exact"),
        ("👍", "👍", "exact"),
        ("ज़रूरी", "\u095bरूरी", "exact"),
        ("super song", "Super song!! 😍", "edited"),
        (TAMIL, f"{TAMIL}!", "edited"),
        (EN, f"RT @asha: {EN} https://t.co/x", "edited"),
        (EN, EN.replace("damaged", "damagd").replace("parcel", "pracel"), "edited"),
        (f"{EN} in seven places", f"{EN} in sevne places", "edited"),
        (EN, EN.replace("12", "twelve"), "edited"),
        (HI, HI.replace("बंद", "बन्द").replace("पानी", "पानि"), "edited"),
        (KN, KN.replace("ಕೊಡುವ ಊಟ", "ಕೊಡುವಊಟ") + " ಸರ್", "edited"),
        ("बिजली का बिल ₹1,200 आया है इस महीने", "बिजली का बिल १२०० रुपये आया है इस महीने", "edited"),
        (
            "Ravi and Asha went to the market on Monday",
            "Asha and Ravi went to the market on Monday",
            "edited",
        ),
        (
            CITED,
            "Fast Joins over Sorted Streams. J. Miller, Asha Rao. Data Engineering. 1999",
            "edited",
        ),
        (
            "Please fix the street lights in our colony",
            "Kindly repair the streetlights in our colony",
            "reworded",
        ),
        ("यह फोन बहुत अच्छा है", "yeh phone bahut accha hai", "other script"),
        ("ಊಟ ಚೆನ್ನಾಗಿಲ್ಲ", "oota chennagilla", "other script"),
        (
            KN,
            "The food given to patients in our town's government hospital is very good",
            "translated",
        ),
        (NOTICE, f"A word from the board. {NOTICE}. Do not waste any for 2 days.", "contained"),
    ],
    ids=range(19),
)
def test_copies_are_found(kinds, text, copy, kind):
    assert kinds(text, "something else", copy) == kinds(copy, text) == [kind]


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [
        (EN, "was", "was not"),
        (EN, "was", "wasn't"),
        (EN, "reached", "failed to reach"),
        (EN, "12", "21"),
        (EN, "12 days", "12 weeks"),
        (EN, "Mysuru", "Mandya"),
        (EN, "after", "within"),
        (EN, "damaged", "packed"),
        (f"{EN} in a million places", "million", "billion"),
        (f"{EN} on the seventh day", "seventh", "seventy"),
        (HI, "बंद", "बंद नहीं"),
        (HI, "तीन", "चार"),
        (HI, "रमेश", "महेश"),
        (KN, "ಚೆನ್ನಾಗಿದೆ", "ಚೆನ್ನಾಗಿಲ್ಲ"),
        (KN, "ಚೆನ್ನಾಗಿದೆ", "ಕೆಟ್ಟದಾಗಿದೆ"),
        (TAMIL, "அருமையாக", "மோசமாக"),
        ("yeh phone is daam mein sach much bahut accha hai", "accha", "accha nahi"),
        ("ee cinema songs mattu story ella super", "super", "super alla"),
        ("delivery 👍", "👍", "👎"),
        ("super song", "super", "nice"),
        ("I have just watched Part II of the series", "II", "III"),
        ("The night temperature here was 5 degrees", "5", "-5"),
        ("Your order AB1234 has been shipped and is on its way", "AB", "AC"),
        ("The fee for this course is $500 per year", "$", "₹"),
        ("The shop is open today for all the customers", "today", "tomorrow"),
        ("After this update the camera is much better", "better", "bitter"),
        ("Please send the signed form to Amit by post", "Amit", "Amita"),
        ("Please send the signed form to @amit by post", "amit", "rita"),
        (f"India beat Nepal. {EN}", "India beat Nepal", "Nepal beat India"),
        ("राम ने श्याम को पैसे दिए थे", "राम ने श्याम", "श्याम ने राम"),
        ("ರಾಮನು ಶ್ಯಾಮನಿಗೆ ನಿನ್ನೆ ಹಣ ಕೊಟ್ಟನು", "ರಾಮನು ಶ್ಯಾಮನಿಗೆ", "ಶ್ಯಾಮನು ರಾಮನಿಗೆ"),
        (f"It is good and not costly. {EN}", "good and not costly", "not good and costly"),
        (NOTICE, "Water", "The board told the press today that it is not true that water"),
        (
            "The film was made by Meera with Asha as the lead singer",
            "made by Meera with Asha",
            "by Asha made with Meera",
        ),
        (CITED, "1999", "2001"),
        (CITED, "joins", "queries"),
        (CITED, "ICDE", "VLDB"),
        (CITED, "Asha Rao, John K. Miller", "Meera Shah"),
    ],
    ids=range(38),
)
def test_a_change_of_meaning_is_no_copy(kinds, text, old, new):
    assert old in text
    assert kinds(text, text.replace(old, new)) == []


@pytest.mark.parametrize(
    ("copy", "look_alike"),
    [
        ("रमेश ने मैसूर से चुनाव जीता", "रमेश ने दिल्ली से चुनाव जीता"),
        ("रमेश ने मैसूर से चुनाव जीता", "रमेश ने मैसूर से चुनाव नहीं जीता"),
        ("ರಮೇಶ್ ಮೈಸೂರಿನಿಂದ ಚುನಾವಣೆ ಗೆದ್ದರು", "ಸುರೇಶ್ ಮೈಸೂರಿನಿಂದ ಚುನಾವಣೆ ಗೆದ್ದರು"),
    ],
    ids=range(3),
)
def test_conflicts_hold_across_languages(kinds, copy, look_alike):
    text = "Ramesh won the election from Mysuru"
    assert (kinds(text, copy), kinds(text, look_alike)) == (["translated"], [])


def test_a_number_is_not_lost_to_a_word_that_sounds_like_it(kinds):
    text = "The delivery was two hours late and the food was not hot"
    kannada = "ಡೆಲಿವರಿ {} ಗಂಟೆ ತಡವಾಯಿತು. ಊಟ ಬಿಸಿಯಾಗಿರಲಿಲ್ಲ."
    assert kinds(text, kannada.format("ಎರಡು")) == ["translated"]
    assert kinds(text, kannada.format("ಒಂದು")) == []


def test_a_translation_that_says_more_is_no_copy():
    said = "staff bahut polite hai aur service bhi fast thi"
    same = "The staff is very polite and the service was quick too"
    assert tp.duplicates([said, same]).groups == [[0, 1]]
    assert (
        tp.duplicates([said, "Polite staff, quick service, cheap parking, tasty snacks"]).groups
        == []
    )
