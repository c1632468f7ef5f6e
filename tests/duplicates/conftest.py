from types import SimpleNamespace

import pytest

import tatparya as tp

ARTICLE = [
    "The district council met on the river bank to hear farmers who lost their crops in the flood.",
    "Officials said that the new canal is safe and that work on the eastern wall will resume soon.",
    "The engineer Ramesh Rao told the meeting that 40 villages depend on the canal for water.",
    "Several speakers called the sand mining legal and asked for a fresh survey of the damage.",
    "The council will publish its findings after the harvest.",
]
HINDI_ARTICLE = [
    "बाढ़ में फसल गंवाने वाले किसानों की बात सुनने के लिए जिला परिषद की बैठक नदी के किनारे हुई।",
    "अधिकारियों ने कहा कि नई नहर सुरक्षित है और पूर्वी दीवार का काम जल्द फिर शुरू होगा।",
    "इंजीनियर रमेश राव ने बैठक में बताया कि 40 गांव पानी के लिए नहर पर निर्भर हैं।",
    "कई वक्ताओं ने रेत खनन को कानूनी बताया और नुकसान के नए सर्वेक्षण की मांग की।",
    "परिषद फसल कटाई के बाद अपने निष्कर्ष प्रकाशित करेगी।",
]
OTHER_ARTICLE = [
    "Our school held its annual sports day under a clear winter sky.",
    "Children from every class ran races while their parents cheered from the stands.",
    "The headmistress handed out medals and thanked the cooks for a generous lunch.",
    "A choir closed the afternoon with folk songs from the hills.",
    "Photographs of the winners now hang in the library beside the old trophies.",
]


@pytest.fixture(scope="session")
def texts():
    return SimpleNamespace(
        sentences=ARTICLE,
        article=" ".join(ARTICLE),
        hindi=" ".join(HINDI_ARTICLE),
        other=" ".join(OTHER_ARTICLE),
    )


@pytest.fixture(scope="session")
def kinds():
    """The kinds of the pairs that are found among some texts."""
    return lambda *texts: [pair.kind for pair in tp.duplicates(texts).pairs]
