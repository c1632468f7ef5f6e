import csv
import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tatparya as tp
from tatparya.models.memo import Memo
from tatparya.tasks.senses import default, encoder_features

CUTTING = "माली ने गुलाब की कलम तैयार की।"
PEN = "मैंने आज एक लाल कलम खरीदी।"
WORDS = [*CUTTING.split(), "सोने", "ಕಾಡಿನಲ್ಲಿ", "ಕಾಲು", "ಹತ್ತಿ", "bank", "12", "😀", "\n", "\u200d"]


def sense_of(text, word, **options):
    start = text.index(word)
    return tp.disambiguate(text, (start, start + len(word)), **options)


def starter_accuracy(**options):
    with Path(__file__).with_name("sentences.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    found = tp.senses([row["text"] for row in rows], wordnet="starter", **options)
    chosen = [{sense.text: sense.synset.id for sense in senses} for senses in found]
    return np.mean(
        [c.get(row["word"]) == row["sense"] for row, c in zip(rows, chosen, strict=True)]
    )


def test_the_starter_lexicon_answers_with_nothing_installed():
    [cutting] = tp.senses(CUTTING)
    assert (cutting.text, CUTTING[cutting.start : cutting.end]) == ("कलम", "कलम")
    assert "plant cutting" in cutting.synset.english
    assert cutting.inventory == "starter-hi"
    assert {"माली", "गुलाब"} <= {word.text for word in cutting.evidence}
    assert [sense.synset.english for sense in tp.senses(PEN)] == ["red", "pen"]


def test_the_starter_lexicon_decides_most_sentences():
    assert starter_accuracy() >= 0.88


def test_romanised_and_mixed_text():
    [sense] = tp.senses("maali ne gulab ki kalam lagayi hai")
    assert (sense.text, sense.synset.id) == ("kalam", "कलम.2")
    assert sense_of("ಅಮ್ಮ shirt ಮೇಲಿನ coffee ಕಲೆ wash ಮಾಡಿದಳು", "ಕಲೆ").synset.id == "ಕಲೆ.2"


def test_a_wordnet_takes_over_for_every_part_of_speech_and_spelling(iwn):
    texts = [CUTTING, "रात को बिस्तर पर सोना अच्छा है।", "सोने का गहना", "वाक्य में सम्बन्धों का कारक"]
    results = tp.senses(texts, wordnet=iwn)
    assert [[sense.synset.id for sense in senses] for senses in results] == [[5], [13], [12], [11]]
    assert results[0][0].inventory == "wordnet-hi"


def test_english(princeton):
    river, money = "They fished on the river banks.", "The bank lends money."
    results = tp.senses([river, money], wordnet=princeton)
    assert [sense.synset.id for [sense] in results] == ["00000200-n", "00000300-n"]
    by_key = sense_of(money, "bank", candidates=["bank%1:17:01::"], wordnet=princeton)
    assert by_key.scores == {"00000200-n": 1}
    phrase = sense_of("A banking company.", "banking company", wordnet=princeton)
    assert phrase.synset.id == "00000300-n"


def test_english_without_a_wordnet_says_what_to_fetch(cli):
    with pytest.warns(UserWarning, match="wordnet-en"):
        assert tp.senses("The bank lends money.") == []
    assert "models fetch wordnet-en" in cli("senses", "The bank lends money.")[2]


def test_candidates_limit_the_choice(iwn):
    assert list(sense_of(CUTTING, "कलम", candidates=[4, "6"], wordnet=iwn).scores) == [4, 6]
    assert not sense_of(CUTTING, "कलम", candidates=[], wordnet=iwn)


def test_a_word_that_the_inventory_lacks_gives_an_empty_result():
    for word in ("माली", "।", " "):
        sense = sense_of(CUTTING, word)
        assert (bool(sense), sense.text, sense.synset, sense.scores) == (False, word, None, {})
    assert tp.senses(["", None, "😀 12"]) == [[], [], []]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"span": (5, 2)}, "a span is"),
        ({"span": (0, 99)}, "a span is"),
        ({"span": "कलम"}, "a span is"),
        ({"span": 3}, "a span is"),
        ({"candidates": [4]}, "starter-hi has no synset 4"),
        ({"candidates": "कलम.1"}, "list of synset ids"),
        ({"wordnet": "/no/such/folder"}, "not a wordnet folder"),
        ({"method": "lesk"}, "choose from default, pagerank"),
        ({"window": 3}, "window applies"),
        ({"method": "pagerank", "window": 0}, "from 1 to"),
        ({"method": "pagerank", "accurate": True}, "accurate applies"),
        ({"text": [PEN, PEN], "span": [(16, 19)]}, "for each text"),
    ],
)
def test_mistakes_are_named(options, cause):
    with pytest.raises(tp.TatparyaError, match=cause):
        tp.disambiguate(**{"text": PEN, "span": (16, 19)} | options)


@pytest.mark.filterwarnings("ignore:English")
@settings(max_examples=20)
@given(st.lists(st.lists(st.sampled_from(WORDS), max_size=9).map(" ".join), max_size=3))
def test_results_are_exact_slices_and_the_same_in_any_batch(texts):
    for text, together in zip(texts, tp.senses(texts), strict=True):
        for sense, alone in zip(together, tp.senses(text), strict=True):
            assert sense.scores == pytest.approx(alone.scores, abs=1e-4)
            assert tp.disambiguate(text, sense).scores == pytest.approx(sense.scores, abs=1e-4)
            assert sum(sense.scores.values()) == pytest.approx(1, abs=1e-5)
            assert sense.scores[sense.synset.id] == max(sense.scores.values())
            assert all(text[w.start : w.end] == w.text for w in (sense, *sense.evidence))


@given(st.integers(1, 500).flatmap(lambda size: st.tuples(st.just(size), st.integers(0, size - 1))))
def test_the_encoders_window_holds_the_word_and_its_neighbours(case):
    size, at = case
    window = encoder_features.window(size, at)
    assert window.start <= max(at - 10, 0)
    assert min(at + 10, size) <= window.stop <= size
    assert len(window) <= 60


def test_accurate_reads_only_unsure_words(monkeypatch):
    def refuse(targets):
        raise LookupError(len(targets))

    monkeypatch.setattr(encoder_features, "states", refuse)
    assert sense_of(CUTTING, "कलम", accurate=True).scores["कलम.2"] >= default.SURE
    with pytest.raises(LookupError):
        tp.senses("कलम", accurate=True)


def test_the_memo_keeps_recent_values_and_forgets_old_ones():
    asked = []
    memo = Memo(lambda keys: asked.extend(keys) or [-key for key in keys], room=4)
    assert memo([1, 2, 1]) == memo([2, 1]) == {1: -1, 2: -2}
    for key in [*range(3, 12), 1]:
        memo([key])
    assert asked == [*range(1, 12), 1]


def test_the_command_prints_text_and_json(cli):
    status, output, _ = cli("senses", CUTTING)
    assert (status, output.startswith("कलम: plant cutting")) == (0, True)
    assert "starter-hi" in output
    [sense] = json.loads(cli("senses", CUTTING, "--json")[1])
    assert (sense["start"], sense["synset"]["id"]) == (17, "कलम.2")


@pytest.mark.parametrize("method", ["default", "pagerank"])
def test_the_graph_page_draws_the_context_and_keeps_text_as_text(cli, iwn, tmp_path, method):
    page = tmp_path / "graph.html"
    text = f"<script>1</script> {CUTTING}"
    assert cli("senses", text, "--wordnet", iwn, "--method", method, "--graph", page)[0] == 0
    html = page.read_text("utf-8")
    assert "<script>" not in html
    assert "<mark>कलम</mark>" in html
    assert ">गुलाब" in html.partition("<svg")[2]
    assert '<path class="chosen"' in html


def test_the_graph_is_not_written_over_another_kind_of_file(cli, tmp_path):
    assert cli("senses", PEN, "--graph", tmp_path / "notes.txt")[0] == 1


@pytest.mark.full
def test_accurate_decides_nearly_all_sentences():
    assert starter_accuracy(accurate=True) >= 0.93


@pytest.mark.full
def test_hindi_wordnet_on_dev_passages(data):
    from benchmarks.senses import by_word, decide

    rows = data.rows("senses/hindi-nouns", "dev")
    senses = decide(rows, wordnet=data.folder / "senses/iwn_data")
    right = [sense.synset.id in row["gold"] for sense, row in zip(senses, rows, strict=True)]
    assert np.mean(list(by_word(rows, right).values())) >= 87


def test_the_column_describes_what_the_function_gives():
    from tatparya.tasks import senses
    from tatparya.text.tokens import Batch

    texts = ["सोना महँगा है और आम मीठा", "", "ಹತ್ತಿ ಬಟ್ಟೆ ಚೆನ್ನಾಗಿದೆ", "आम आदमी को सोना है"]
    found = tp.senses(texts)
    assert [len(row) > 1 for row in found] == [True, False, True, True]
    assert all(row == sorted(row, key=lambda sense: sense.start) for row in found)
    assert senses.columns(Batch(texts), False)["senses"].to_list() == [*map(senses.describe, found)]
