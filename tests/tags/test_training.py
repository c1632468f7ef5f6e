import itertools

import pytest

import tatparya as tp
from tatparya.tasks.tags import conllu


def conllu_of(nouns, verbs):
    return "".join(
        f"1\tla\tla\tDET\tART\t_\t_\t_\t_\t_\n2\t{noun}oj\t{noun}o\tNOUN\tN\t_\t_\t_\t_\t_\n"
        f"3\t{verb}as\t{verb}i\tVERB\tV\t_\t_\t_\t_\t_\n\n"
        for noun, verb in itertools.product(nouns.split(), verbs.split())
    )


TRAIN = conllu_of("hund kat bird fiŝ", "kur dorm manĝ")


def test_a_trained_tagger_generalises_and_survives_saving(tmp_path, cli):
    (tmp_path / "train.conllu").write_text(TRAIN.replace("\n", "\r\n"), "utf-8-sig")
    (tmp_path / "test.conllu").write_text(conllu_of("mus", "salt"), "utf-8")
    folder = tmp_path / "model"
    status, output, _ = cli(
        "train-tagger", tmp_path / "train.conllu", "-o", folder, "--test", tmp_path / "test.conllu"
    )
    assert (status, output.count("pos 100.0%, xpos 100.0%, lemma 100.0%")) == (0, 3)
    tokens = tp.tag("la musoj saltas", model=folder)
    assert [token[3:6] for token in tokens[1:]] == [("NOUN", "N", "muso"), ("VERB", "V", "salti")]
    assert tp.tag("la musoj saltas", model=tp.train_tagger(TRAIN)) == tokens
    assert "salti" in cli("tag", "la musoj saltas", "--model", folder, "--method", "tnt")[1]


def test_written_conllu_reads_back():
    tagged = tp.tag(["Hi there. It works!", "", "ಊಟ ಚೆನ್ನಾಗಿದೆ 😍"])
    text = tp.to_conllu(tagged)
    sentences = conllu.parse(text)
    assert [len(sentence) for sentence in sentences] == [3, 3, 3]
    assert [tuple(word) for sentence in sentences for word in sentence] == [
        (token.text, token.pos, token.xpos, token.lemma) for tokens in tagged for token in tokens
    ]
    assert "# sent_id = 1-2\n# text = It works!\n" in text
    assert "\tLang=en|SpaceAfter=No\n" in text


def test_ranges_and_empty_nodes_are_not_words():
    rows = [("1-2", "don't", "_"), ("1", "do", "AUX"), ("2", "n't", "PART"), ("2.1", "go", "VERB")]
    text = "".join(f"{number}\t{word}\t_\t{pos}" + "\t_" * 6 + "\n" for number, word, pos in rows)
    assert conllu.parse(text) == [[("do", "AUX", "", ""), ("n't", "PART", "", "")]]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("# only a comment\n", "no sentences"),
        (TRAIN + "the DET\n", "line 49 "),
        ("1\tword" + "\t_" * 8, "neither UPOS nor XPOS"),
        (TRAIN.partition("\n")[0], "different tags"),
    ],
)
def test_faulty_conllu_is_refused(text, cause):
    with pytest.raises(tp.TatparyaError, match=cause):
        tp.train_tagger(text)


def test_training_never_replaces_other_files(tmp_path, cli):
    (tmp_path / "train.conllu").write_text(TRAIN, "utf-8")
    status, _, message = cli("train-tagger", tmp_path / "train.conllu", "-o", tmp_path)
    assert (status, "holds other files" in message) == (1, True)
