import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tatparya as tp
from tatparya.records import plain
from tatparya.server.endpoints import ENDPOINTS
from tatparya.server.settings import MOST_TEXTS, Resources
from tatparya.tasks import TASKS, get_task

TEXTS = ["ಹತ್ತಿ ಬಟ್ಟೆ ಚೆನ್ನಾಗಿದೆ 😀 but the delivery to Mysuru was late", "आम मीठा था <b>=1+1</b>"]
EACH = [endpoint for endpoint in ENDPOINTS if not endpoint.is_collective]
pytestmark = pytest.mark.filterwarnings("ignore:English words need")


def as_json(value):
    return json.loads(json.dumps(plain(value)))


def test_every_task_is_served_and_described(client):
    paths = client.get("/openapi.json").json()["paths"]
    for task in filter(lambda task: task.function, map(get_task, TASKS)):
        path = f"/api/{task.name.replace('_', '-')}"
        assert path in paths and (f"{path}/batch" in paths) != task.collective
    assert client.get("/health").json() == {"status": "ok"}
    assert client.get("/api/info").json()["methods"]["tag"] == list(get_task("tag").methods)


@pytest.mark.parametrize("endpoint", EACH, ids=lambda endpoint: endpoint.name)
def test_one_and_many_agree_with_python_and_with_the_schema(client, endpoint):
    own = {"span": [[0, 5], [0, 2]]} if endpoint.name == "disambiguate" else {}
    many = client.post(f"/api/{endpoint.name}/batch", json={"texts": TEXTS, **own})
    endpoint.models(True)[1].model_validate_json(many.text)
    first = {name: values[0] for name, values in own.items()}
    one = client.post(f"/api/{endpoint.name}", json={"text": TEXTS[0], **first})
    endpoint.models(False)[1].model_validate_json(one.text)
    assert one.json()["result"] and len(many.json()["results"]) == 2
    if endpoint.name not in ("analyze", "sense-graphs"):
        assert many.json()["results"] == as_json(getattr(tp, endpoint.name)(TEXTS, **own))
        assert one.json()["result"] == as_json(getattr(tp, endpoint.name)(TEXTS[0], **first))


def test_the_texts_of_one_request_are_compared(client):
    def result(name):
        [endpoint] = [own for own in ENDPOINTS if own.name == name]
        answer = client.post(f"/api/{name}", json={"texts": [*TEXTS, None, TEXTS[0]]})
        return endpoint.models(True)[1].model_validate_json(answer.text).result

    assert result("duplicates").groups == [[0, 3]] and result("top-keywords")[0].rows == [0, 3]
    answer = client.post("/api/duplicates", json={"texts": TEXTS, "against": TEXTS[1:]})
    assert [(pair["a"], pair["b"]) for pair in answer.json()["result"]["pairs"]] == [(1, 0)]


def test_options_reach_the_task(client):
    def result(name, text, **options):
        return client.post(f"/api/{name}", json={"text": text, **options}).json()["result"]

    assert result("transliterate", "ಊಟ", to="hi") == "ऊट"
    assert len(result("keywords", TEXTS[0], top=1)) == 1
    assert result("tag", TEXTS[1], method="tnt") == as_json(tp.tag(TEXTS[1], method="tnt"))
    assert [a["term"] for a in result("aspects", "😀 cold tea", spans=[[7, 10]])] == ["tea"]
    found = result("analyze", "It came two days late", tasks=[], topics=["delivery", "cricket"])
    assert found == {"status": "ok", "topic": "delivery"}
    [graph, *_] = result("sense-graphs", TEXTS[0])
    assert graph["dots"][0]["synset"] == graph["sense"]["synset"] and graph["lines"]


def test_one_word_texts_are_not_taken_for_a_sentence(client):
    found = client.post("/api/tag/batch", json={"texts": ["good", "food"]}).json()["results"]
    assert [[token["text"] for token in own] for own in found] == [["good"], ["food"]]


def test_a_large_batch_gives_the_same_from_the_worker(client):
    found = client.post("/api/language/batch", json={"texts": TEXTS * 200}).json()["results"]
    assert found == tp.language(TEXTS * 200)
    wrong = client.post("/api/aspects", json={"text": "tea " * 2000, "spans": [[5, 9000]]})
    assert wrong.status_code == 422 and "span" in wrong.json()["detail"]


@settings(max_examples=40)
@given(st.text(st.characters() | st.sampled_from("\ud83d😀ಕ್ \n\x00"), max_size=30))
def test_any_text_is_answered_with_offsets_in_code_points(client, text):
    body = {"content": json.dumps({"text": text}), "headers": {"content-type": "application/json"}}
    assert client.post("/api/normalize", **body).status_code == 200
    text = json.loads(body["content"])["text"]  # JSON joins the halves of a pair.
    for token in client.post("/api/tokenize", **body).json()["result"]:
        assert token["text"] == text[token["start"] : token["end"]] or "\ufffd" in token["text"]


@pytest.mark.parametrize("option", ["model", "wordnet"])
def test_no_request_names_a_path(client, option, tmp_path):
    for endpoint in EACH:
        answer = client.post(f"/api/{endpoint.name}", json={"text": "a", option: str(tmp_path)})
        assert answer.status_code == 422
    for query in (
        {option: str(tmp_path)},
        {"name": str(tmp_path / "a.csv")},
        {"name": "..\\a.csv"},
    ):
        for path in ("/api/jobs", "/api/preview"):
            answer = client.post(path, params={"name": "a.csv"} | query, content=b"text\ngood")
            assert answer.status_code == 422
    assert client.get("/static/%2e%2e/settings.py").status_code == 404


def test_no_request_starts_the_encoders_download(client):
    for answer in (
        client.post("/api/sentiment", json={"text": "a", "accurate": True}),
        client.post("/api/tag/batch", json={"texts": ["a"], "method": "kbert"}),
        client.post("/api/keywords", json={"text": "a word", "method": "hbtsg"}),
        client.post("/api/duplicates", json={"texts": ["a", "b"], "method": "hbtsg"}),
        client.post("/api/jobs?name=a.csv&accurate=true", content=b"text\ngood"),
    ):
        assert answer.status_code == 409 and "models fetch labse" in answer.text
    assert client.get("/api/info").json()["encoder"] is False


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ('{"text": "my secret"', 400),
        ('{"text": ["my secret"]}', 422),
        ('{"text": "a", "method": "my secret"}', 422),
        ('{"text": "a", "my secret": 1}', 422),
        ('"my secret"', 422),
    ],
)
def test_an_error_is_one_line_that_repeats_no_text(client, body, status):
    answer = client.post("/api/tag", content=body, headers={"content-type": "application/json"})
    assert answer.status_code == status and "secret" not in answer.text
    assert isinstance(answer.json()["detail"], str)


def test_mistakes_are_named(client):
    assert "Content-Type" in client.post("/api/tag", content='{"text": "a"}').text
    assert client.post("/api/tag/batch", json={"texts": [""] * (MOST_TEXTS + 1)}).status_code == 413
    answer = client.post("/api/transliterate", json={"text": "a", "to": "iso", "source": "roman"})
    assert answer.status_code == 422 and "a language as target" in answer.text


def test_a_fault_is_logged_without_its_text(client, monkeypatch, caplog):
    def fail(batch, *_, **__):
        raise KeyError(batch.texts[0])

    monkeypatch.setattr("tatparya.tasks.sarcasm.read", fail)
    text = "my secret"
    answer = client.post("/api/sarcasm", json={"text": text})
    assert answer.status_code == 500 and "KeyError" in caplog.text and "in fail" in caplog.text
    assert text not in caplog.text + answer.text


def test_the_operators_model_answers(new_client, tmp_path):
    texts = ["the tea was cold", "cold soup again", "the tea was hot", "hot soup today"]
    tp.Classifier().fit(texts, ["mixed", "mixed", "neutral", "neutral"]).save(tmp_path / "own")
    with new_client(resources=Resources((tmp_path / "own",), "starter")) as client:
        one = client.post("/api/sentiment", json={"text": texts[0]})
        every = client.post("/api/analyze", json={"text": texts[0], "tasks": ["senses"]})
    assert one.json()["result"]["label"] == every.json()["result"]["sentiment"]["label"] == "mixed"
