import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tatparya.errors import TatparyaError
from tatparya.wordnet import indowordnet, inventories, starter
from tatparya.wordnet.build import lookup_keys
from tatparya.wordnet.catalogue import RESOURCES


def ids(wordnet, word):
    return [wordnet.synset(sense.synset).id for sense in wordnet.senses(lookup_keys([word])[0])]


def test_indowordnet_rows_are_read_and_bad_ones_counted(iwn):
    wordnet = inventories.inventory("hi", iwn)
    pen = wordnet.synset(wordnet.number(4))
    assert (len(wordnet), wordnet.skipped) == (13, 5)
    assert pen.lemmas == ("कलम", "क़लम", "लेखनी")
    assert pen.examples == ("मेरी कलम की स्याही सूख गई ।", "कलम जेब में है ।")
    assert wordnet.hypernyms[wordnet.number(7), wordnet.number(3)] == 1  # from a hyponymy row


def test_kannada_is_read_from_the_same_archive(iwn):
    assert ids(inventories.inventory("kn", iwn), "ಕಲಮುಗಳನ್ನು") == [4, 5]


def test_princeton_files_give_order_counts_keys_and_irregular_forms(princeton):
    wordnet = inventories.inventory("en", princeton)
    assert wordnet.skipped == 1
    assert ids(wordnet, "banks") == ["00000300-n", "00000200-n", "00000100-v"]
    assert [sense.seen for sense in wordnet.senses("bank")] == [7, 5, 0]
    assert ids(wordnet, "banked") == ["00000100-v"]
    assert ids(wordnet, "mice") == ["00000400-n", "00000500-n"]
    assert ids(wordnet, "Banking companies") == ["00000300-n"]
    assert wordnet.number("huge%5:00:00:big:01") == wordnet.number("00000200-a") == 7


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("सम्बन्ध", [10, 11]),
        ("संबंधों", [10, 11]),
        ("क़लमें", [4, 5]),
        ("कागज", [6]),
        ("सोने", [12, 13]),
        ("सोएगा", [13]),
        ("पौधों", [9]),
        ("कलमा", []),
    ],
)
def test_hindi_variants_and_inflections(iwn, word, expected):
    assert ids(inventories.inventory("hi", iwn), word) == expected


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("ಕಾಡಿನಲ್ಲಿ", ["ಕಾಡು.1"]),
        ("ಕಾಡುತ್ತಿದೆ", ["ಕಾಡು.2"]),
        ("ಕಾಲಿಗೆ", ["ಕಾಲು.1", "ಕಾಲು.2"]),
        ("ಬೀಗರನ್ನು", ["ಬೀಗ.1", "ಬೀಗ.2"]),
        ("ಹೊಳೆಯಲ್ಲಿ", ["ಹೊಳೆ.1"]),
        ("ಹೊಳೆಯಿತು", ["ಹೊಳೆ.2", "ಹೊಳೆ.3"]),
        ("ಎದ್ದನು", ["ಏಳು.2"]),
        ("ಹತ್ತಿ", ["ಹತ್ತಿ.1", "ಹತ್ತು.2", "ಹತ್ತು.3"]),
        ("ಕಾಲಕ್ಕೆ", ["ಕಾಲ.1", "ಕಾಲ.2", "ಕಾಲ.3", "ಕಾಲ.4"]),
        ("ಆರಕ್ಕೆ", ["ಆರು.1"]),
        ("ಆರೋಗ್ಯ", []),
        ("ನಗರಕ್ಕೆ", []),
        ("ಎತ್ತರ", []),
        ("ಹತ್ತಿರ", []),
    ],
)
def test_kannada_endings_tell_nouns_from_verbs(word, expected):
    assert ids(inventories.inventory("kn"), word) == expected


def test_a_wordnet_is_compiled_once_and_again_when_it_changes(iwn, tmp_path, monkeypatch):
    folder = shutil.copytree(iwn, tmp_path / "copy")
    reads, read = [], indowordnet.read
    monkeypatch.setattr(indowordnet, "read", lambda *where: reads.append(where) or read(*where))
    assert [len(inventories.compiled(RESOURCES["hi"], folder)) for _ in range(2)] == [13, 13]
    assert len(reads) == 1
    with (folder / "synsets/all.hindi").open("a", encoding="utf-8") as file:
        file.write("20\tनया\tजो पुराना न हो\tadjective\n")
    assert len(inventories.compiled(RESOURCES["hi"], folder)) == 14
    for path in RESOURCES["hi"].compiled.glob("*/weights.safetensors"):
        path.write_bytes(b"damaged")
    assert len(inventories.compiled(RESOURCES["hi"], folder)) == 14


def test_a_wordnet_in_a_usual_place_takes_over(iwn, monkeypatch):
    assert inventories.inventory("hi").name == "starter-hi"
    assert inventories.inventory("en") is None
    monkeypatch.setenv("HOME", str(iwn.parent))
    monkeypatch.delenv("TATPARYA_WORDNETS")
    assert inventories.inventory("hi").name == "wordnet-hi"
    assert inventories.inventory("hi", "starter").name == "starter-hi"


def test_a_folder_without_a_wordnet_is_refused(tmp_path):
    with pytest.raises(TatparyaError, match="not a wordnet folder"):
        inventories.check(tmp_path)


@given(rows=st.lists(st.text('12\t,:" कnoul\r', max_size=20), max_size=8))
def test_every_row_is_read_or_counted(tmp_path_factory, rows):
    folder = tmp_path_factory.getbasetemp() / "noise"
    (folder / "synsets").mkdir(parents=True, exist_ok=True)
    text = "\n".join([*rows, "7\tकलम\tलेखनी\tnoun"])
    (folder / "synsets/all.hindi").write_text(text, "utf-8")
    contents = indowordnet.read(folder, "hindi")
    assert contents.synsets[-1].id == 7
    assert len(contents.synsets) + contents.skipped == sum(
        map(bool, map(str.strip, text.splitlines()))
    )


@pytest.mark.parametrize("language", starter.LANGUAGES)
def test_the_starter_lexicon_is_complete(language):
    contents = starter.read(language)
    senses = [synset for synset in contents.synsets if synset.lemmas]
    names = [synset.id for synset in contents.synsets]
    words = {synset.lemmas[0] for synset in senses}
    assert len(words) >= 200
    assert len(set(names)) == len(names)
    assert all(sum(word in synset.lemmas for synset in senses) > 1 for word in words)
    assert all(s.gloss and not s.gloss.isascii() and s.english.isascii() and s.cues for s in senses)
    assert {theme for _, theme in contents.links} <= set(names)
