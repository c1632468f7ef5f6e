import gzip
import json

import fsspec
import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tatparya as tp
from tatparya.pipeline.annotation import columns
from tatparya.pipeline.job import TABLE_TASKS, Job
from tatparya.pipeline.sharded.output import OutputFolder
from tatparya.pipeline.sharded.saved_rows import SavedRows, SavedTexts
from tatparya.pipeline.sharded.shards import locate


class Stop(Exception):
    pass


def stop_after(shards):
    def progress(done, total):
        if done == shards:
            raise Stop

    return progress


def test_shards_give_what_one_table_gives(sharded, gathered, tmp_path):
    folder, rows = sharded(120, 4)
    summary = tp.analyze_shards(folder, tmp_path / "out")
    assert (summary.rows, summary.shards, summary.resumed, summary.column) == (120, 4, 0, "text")
    shards = sorted(path.name for path in folder.iterdir())
    assert sorted(p.name for p in (tmp_path / "out").iterdir()) == [
        *shards,
        "_SUCCESS",
        "_run.json",
    ]
    names = [f"{shard}:{row}" for shard in shards for row in range(1, 31)]
    job = Job(None, TABLE_TASKS)
    whole = columns(job, job.findings(rows["text"]).rows, names)
    found = gathered(tmp_path / "out")
    assert found == rows.hstack(whole).to_dicts()
    homes = [(name, row["duplicate_of"]) for name, row in zip(names, found, strict=True)]
    assert any(first and first[:3] != name[:3] for name, first in homes)


@pytest.mark.parametrize("tasks", ["sentiment", "topic,duplicates"])
def test_a_stopped_run_goes_on_from_its_finished_shards(sharded, gathered, tmp_path, tasks):
    folder, _ = sharded(60, 4)
    with pytest.raises(Stop):
        tp.analyze_shards(folder, tmp_path / "out", tasks, progress=stop_after(3))
    assert not (tmp_path / "out" / "_SUCCESS").exists()
    summary = tp.analyze_shards(folder, tmp_path / "out", tasks)
    assert (summary.resumed, summary.rows) == (3, 60)
    tp.analyze_shards(folder, tmp_path / "whole", tasks)
    assert gathered(tmp_path / "out") == gathered(tmp_path / "whole")
    assert tp.analyze_shards(folder, tmp_path / "out", tasks).resumed == 4
    (tmp_path / "out" / "001.jsonl").unlink()
    assert tp.analyze_shards(folder, tmp_path / "out", tasks).rows == 60
    assert gathered(tmp_path / "out") == gathered(tmp_path / "whole")


def test_it_refuses_to_resume_another_run(sharded, tmp_path):
    folder, _ = sharded(20, 2)
    out = tmp_path / "out"
    with pytest.raises(Stop):
        tp.analyze_shards(folder, out, "language", progress=stop_after(1))
    for options, name in [({"tasks": "sentiment"}, "tasks"), ({"column": "id"}, "column")]:
        with pytest.raises(tp.TatparyaError, match=f"the option '{name}' has changed"):
            tp.analyze_shards(folder, out, **{"tasks": "language"} | options)
    shard = folder / "001.jsonl"
    before = shard.read_bytes()
    shard.write_bytes(before.replace(b'"id":10', b'"id":77'))
    with pytest.raises(tp.TatparyaError, match=r"shard '001\.jsonl' has changed"):
        tp.analyze_shards(folder, out, "language")
    shard.write_bytes(before)
    (folder / "002.jsonl").write_bytes(before)
    with pytest.raises(tp.TatparyaError, match=r"shard '002\.jsonl' has changed"):
        tp.analyze_shards(folder, out, "language")
    (folder / "002.jsonl").unlink()
    assert tp.analyze_shards(folder, out, "language").resumed == 1


def test_a_retrained_model_is_a_changed_option(sharded, tmp_path):
    folder, _ = sharded(10, 1)
    texts, model = ["low price", "high price", "late parcel", "quick parcel"], tmp_path / "model"
    tp.Classifier().fit(texts, ["price", "price", "post", "post"]).save(model)
    tp.analyze_shards(folder, tmp_path / "out", "topic", model=model)
    tp.Classifier().fit(texts, ["bad", "good", "bad", "good"]).save(model)
    with pytest.raises(tp.TatparyaError, match="the option 'model' has changed"):
        tp.analyze_shards(folder, tmp_path / "out", "topic", model=model)


def test_a_shard_that_changes_during_the_run_stops_it(sharded, tmp_path):
    folder, rows = sharded(20, 2)

    def change(done, total):
        rows.reverse().head(10).write_ndjson(folder / "001.jsonl")

    with pytest.raises(tp.TatparyaError, match="changed while"):
        tp.analyze_shards(folder, tmp_path / "out", "language", progress=change)
    assert not (tmp_path / "out" / "001.jsonl").exists()


def test_any_file_system_and_shards_as_other_programs_leave_them(tmp_path):
    memory, root = fsspec.filesystem("memory"), f"/{tmp_path.name}"
    line = json.dumps({"body": "The parcel came late and the box was torn", "n": 1}) + "\n"
    memory.pipe(f"{root}/in/a-empty.jsonl", b"")
    memory.pipe(f"{root}/in/day=1/part.jsonl.gz", gzip.compress(line.encode()))
    memory.pipe(f"{root}/in/day=2/part.jsonl", f"{line}{line}not json\n".encode())
    memory.pipe(f"{root}/in/_SUCCESS", b"")
    summary = tp.analyze_shards(f"memory://{root}/in", f"memory://{root}/out", "duplicates")
    assert summary.statuses == {"ok": 3, "unreadable: not valid JSON": 1}
    rows = pl.read_ndjson(memory.cat(f"{root}/out/day=2/part.jsonl"))
    assert rows["duplicate_of"].to_list() == ["day=1/part.jsonl:1"] * 2 + [None]
    assert memory.cat(f"{root}/out/a-empty.jsonl") == b""


def test_inputs_and_other_files_are_never_written_over(sharded, tmp_path):
    folder, _ = sharded(10, 2)
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "notes.txt").write_text("mine")
    (tmp_path / "link").symlink_to(folder)
    before = {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}
    for source, output, cause in [
        (folder, folder, "holds the input"),
        (folder, tmp_path / "link", "holds the input"),
        (folder, folder / "out", "inside the input"),
        (f"{folder}/**/*.parquet", folder / "out", "inside the input"),
        (folder, tmp_path / "mine", "holds other files"),
        (folder, tmp_path / "mine" / "notes.txt", "is a file"),
        (tmp_path / "mine", tmp_path / "out", "notes.txt is none"),
        (folder / "*.csv", tmp_path / "out", "no shards"),
        ("nowhere://in", tmp_path / "out", "kind of address"),
    ]:
        with pytest.raises(tp.TatparyaError, match=cause):
            tp.analyze_shards(source, output, "language")
    assert {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()} == before


def test_the_command_takes_a_pattern_and_a_folder(cli, sharded, tmp_path):
    folder, _ = sharded(40, 4)
    arguments = "analyze", folder / "*.parquet", "-o", tmp_path / "out", "--tasks", "language"
    status, out, message = cli(*arguments)
    assert (status, out) == (0, "") and "20 rows" in message and "2 shards" in message
    assert pl.read_parquet(tmp_path / "out" / "*.parquet").columns[2:] == ["language", "status"]
    status, _, message = cli(*arguments, "--report", tmp_path / "r.html")
    assert status == 1 and "--report" in message


@given(st.lists(st.lists(st.text(max_size=6), max_size=4), min_size=1, max_size=3), st.data())
def test_any_texts_can_be_fetched_in_any_order(tmp_path_factory, groups, data):
    store = OutputFolder(*locate(tmp_path_factory.mktemp("work")))
    parts = [SavedRows(store, 0, at) for at in range(len(groups))]
    for part, texts in zip(parts, groups, strict=True):
        part.save(pl.DataFrame({"text": texts}, {"text": pl.String}))
    every = [text for texts in groups for text in texts]
    wanted = data.draw(st.lists(st.sampled_from(range(len(every))))) if every else []
    fetch = SavedTexts(parts, list(map(len, groups)))
    assert fetch(np.array(wanted)) == [every[at] for at in wanted]
