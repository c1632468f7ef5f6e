import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import tatparya as tp
from tatparya import lang
from tatparya.lang import packs
from tatparya.records import plain

TOY = Path(__file__).with_name("toy")
TEXT = "պրն. արամ այս գրադարաններում է։ այս գրադարան եւ այգի կա։"
OURS = [
    "खाना अच्छा नहीं था",
    "ಊಟ ಚೆನ್ನಾಗಿದೆ",
    "the bus was late",
    "oota chennagilla",
    "Il fait très beau ici",
]
PROGRAM = """
import json, sys
import tatparya as tp
from tatparya.records import plain
from tatparya.text.stems import stems

text, ours = json.load(sys.stdin)
tasks = "language,tag,senses,duplicates"
print(json.dumps({
    "tokens": [token.text for token in tp.tokenize(text)],
    "sentences": [sentence.text for sentence in tp.sentences(text)],
    "stems": stems(["գրադարաններում", "գրադարան", "delays"]),
    "keywords": {keyword.base: len(keyword.spans) for keyword in tp.keywords(text)},
    "language": [each.language for each in tp.analyze([text] * 2, tasks)],
    "ours": plain([tp.language(ours), tp.sentiment(ours), tp.tag(ours), tp.keywords(ours)]),
}))
"""


@pytest.fixture(scope="module")
def with_toy():
    done = subprocess.run(
        [sys.executable, "-c", PROGRAM],
        input=json.dumps([TEXT, OURS]),
        env=os.environ | {"TATPARYA_LANGUAGES": str(TOY)},
        capture_output=True,
        text=True,
    )
    assert not done.returncode and "no tagger for Toy" in done.stderr
    return json.loads(done.stdout)


def test_a_language_of_data_files_alone_gets_tokens_sentences_stems_and_keywords(with_toy):
    assert with_toy["tokens"][:7] == ["պրն", ".", "արամ", "այս", "գրադարաններում", "է", "։"]
    assert with_toy["sentences"] == ["պրն. արամ այս գրադարաններում է։", "այս գրադարան եւ այգի կա։"]
    assert with_toy["stems"] == ["գրադարան", "գրադարան", "delay"]
    assert with_toy["keywords"]["գրադարան"] == 2
    assert set(with_toy["keywords"]) <= {"գրադարան", "այգի", "արամ"}
    assert with_toy["language"] == ["toy", "toy"]
    assert tp.language(TEXT) == "und"


def test_a_further_pack_changes_no_answer_in_the_others(with_toy):
    expected = plain([tp.language(OURS), tp.sentiment(OURS), tp.tag(OURS), tp.keywords(OURS)])
    assert with_toy["ours"] == json.loads(json.dumps(expected))


def test_a_pack_without_its_script_is_refused(tmp_path):
    (tmp_path / "language.toml").write_text('name = "Tamil"\nscript = "Tamil"\n')
    with pytest.raises(tp.TatparyaError, match=r"needs a script\.toml for Tamil"):
        packs.read([tmp_path])


@pytest.mark.parametrize("language", lang.LANGUAGES.values(), ids=lang.LANGUAGES)
def test_a_packs_patterns_name_only_what_it_has(language):
    patterns = [step if isinstance(step, str) else step[0] for step in language.stemmer]
    patterns += language.patterns.values()
    patterns += [rule[part] for rule in language.inflections for part in ("entry", "endings")]
    patterns += [pattern for pattern, _ in language.romanising]
    assert not [each for each in patterns if "(?!)" in lang.expanded(each, language)]
    assert len(language.months) == 12
