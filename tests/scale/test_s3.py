"""Shards on S3, against moto on loopback. Another client stands for other programs."""

import json
import os

import fsspec
import pytest

import tatparya as tp
from tatparya.pipeline.sharded.shards import find_shards

pytestmark = pytest.mark.full
ROW = json.dumps({"text": "The parcel came late and the box was torn"}) + "\n"


@pytest.fixture(scope="module")
def endpoint():
    from moto.server import ThreadedMotoServer

    server = ThreadedMotoServer("127.0.0.1", 0, verbose=False)
    server.start()
    yield "http://{}:{}".format(*server.get_host_and_port())
    server.stop()


@pytest.fixture
def s3(endpoint, monkeypatch, tmp_path):
    import boto3

    for name in [name for name in os.environ if name.startswith("AWS_")]:
        monkeypatch.delenv(name)
    variables = {
        "AWS_ENDPOINT_URL": endpoint,
        "AWS_ACCESS_KEY_ID": "dummy",
        "AWS_SECRET_ACCESS_KEY": "dummy",
        "AWS_DEFAULT_REGION": "us-east-1",
        "AWS_EC2_METADATA_DISABLED": "true",
        "AWS_CONFIG_FILE": str(tmp_path / "none"),
        "AWS_SHARED_CREDENTIALS_FILE": str(tmp_path / "none"),
        "no_proxy": "127.0.0.1",
    }
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setitem(fsspec.config.conf, "s3", {"endpoint_url": endpoint})
    fsspec.get_filesystem_class("s3").clear_instance_cache()
    resource = boto3.Session().resource("s3", endpoint_url=endpoint)
    bucket = resource.create_bucket(Bucket="data")
    bucket.put_object(Key="in/a.jsonl", Body=ROW)
    yield resource
    bucket.objects.delete()


def put(s3, key, body=""):
    s3.Object("data", key).put(Body=body)


def keys(s3, prefix):
    return [
        each.key.removeprefix(prefix) for each in s3.Bucket("data").objects.filter(Prefix=prefix)
    ]


def test_a_run_leaves_only_its_shards_and_two_notes(s3):
    put(s3, "in/day=2/b.jsonl", ROW)
    assert tp.analyze_shards("s3://data/in", "s3://data/out", "duplicates").rows == 2
    assert keys(s3, "out/") == ["_SUCCESS", "_run.json", "a.jsonl", "day=2/b.jsonl"]
    assert tp.analyze_shards("s3://data/in", "s3://data/out", "duplicates").resumed == 2


@pytest.mark.parametrize("output", ["s3://dtaa/out/", "s3://dtaa/"])
def test_a_mistyped_bucket_is_named_and_not_made(s3, cli, output):
    status, _, message = cli("analyze", "s3://data/in", "-o", output, "--tasks", "language")
    assert status == 1 and "dtaa" in message and "bucket does not exist" in message
    status, _, message = cli("analyze", output, "-o", "s3://data/out/", "--tasks", "language")
    assert status == 1 and "dtaa" in message and message.count("\n") == 1
    assert [bucket.name for bucket in s3.buckets.all()] == ["data"]


def test_a_second_run_sees_what_others_wrote_since(s3):
    assert len(find_shards("s3://data/in")) == 1
    put(s3, "in/a.jsonl", 2 * ROW)
    put(s3, "in/b.jsonl", ROW)
    assert tp.analyze_shards("s3://data/in", "s3://data/out", "language").rows == 3


def test_a_shard_that_is_replaced_after_the_listing_is_read_anew(s3):
    [shard] = find_shards("s3://data/in")
    put(s3, "in/a.jsonl", 3 * ROW)
    assert sum(table.frame.height for table in shard.tables("text")) == 3


def test_the_markers_of_folders_are_no_files(s3):
    for marker in ("in/", "in/empty/", "in/old_$folder$", "out/"):
        put(s3, marker)
    assert tp.analyze_shards("s3://data/in/", "s3://data/out/", "language").shards == 1
    put(s3, "mine/")
    put(s3, "mine/notes.txt", "mine")
    with pytest.raises(tp.TatparyaError, match="holds other files"):
        tp.analyze_shards("s3://data/in", "s3://data/mine", "language")


def test_missing_credentials_give_one_line(s3, cli, monkeypatch):
    monkeypatch.delenv("AWS_ACCESS_KEY_ID")
    monkeypatch.delenv("AWS_SECRET_ACCESS_KEY")
    status, _, message = cli("analyze", "s3://data/in", "-o", "s3://data/out/")
    assert status == 1 and "credentials" in message and message.count("\n") == 1
