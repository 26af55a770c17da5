"""What `diff` takes besides files: pipes, REV:path, a registry's replies and data files."""

import json

import pytest

from support import PROGRAM, TOPIC, event, field

FILE = f"schemas/{TOPIC}-value.avsc"
OLD = json.dumps(event(field("saldo"))).encode()
NEW = event(field("saldo"), field("iban"))
ADDED = ["field-added-without-default"]


@pytest.fixture
def work(repo):
    repo.commit({FILE: OLD})
    repo.write(FILE, NEW)
    return repo


def refusal(result):
    assert (result.status, result.out) == (2, ""), result
    return result.err


class TestPipes:
    @pytest.mark.parametrize("name", ["-", "/dev/stdin"])
    def test_old(self, work, name):
        assert work.json("diff", name, FILE, stdin=OLD).rules == ADDED

    def test_new(self, work):
        result = work.json("diff", FILE, "-", "--topic", TOPIC, stdin=OLD)
        assert result.rules == ["field-removed-without-default"]

    def test_process_substitution_on_both_sides(self, work):
        script = f'"$0" diff --topic {TOPIC} --format json <(git show HEAD:{FILE}) <(cat {FILE})'
        assert work.execute("bash", "-c", script, PROGRAM).rules == ADDED

    def test_standard_input_serves_once(self, work):
        assert "standard input" in refusal(work.run("diff", "-", "-", stdin=OLD))

    def test_empty_old_is_no_pass(self, work):
        assert "empty" in refusal(work.run("diff", "-", FILE))

    def test_endless(self, work):
        result = work.execute("sh", "-c", f'yes 2>&- | "$0" diff - {FILE}', PROGRAM)
        assert "16 MiB" in refusal(result)


class TestRevisions:
    @pytest.mark.parametrize("path", [FILE, f"./{TOPIC}-value.avsc", f"{TOPIC}-value.avsc"])
    def test_from_a_subfolder(self, work, path):
        result = work.json("diff", f"HEAD:{path}", f"{TOPIC}-value.avsc", cwd="schemas")
        assert result.rules == ADDED

    def test_on_both_sides(self, work):
        work.commit()
        result = work.json("diff", f"HEAD~:{FILE}", f"main:{FILE}")
        assert (result.rules, result.findings[0]["file"]) == (ADDED, f"main:{FILE}")

    def test_file_with_a_colon_is_a_file(self, work):
        work.write("HEAD:a.avsc", OLD)
        assert work.json("diff", "HEAD:a.avsc", FILE).rules == ADDED

    @pytest.mark.parametrize(
        ("operand", "words"),
        [
            (f"mian:{FILE}", "no revision `mian`"),
            (f"--output=made:{FILE}", "no revision"),
            ("HEAD:gone.avsc", "no file gone.avsc in HEAD"),
            ("HEAD:schemas", "no file schemas in HEAD"),
            ("HEAD:../outside.avsc", "no file"),
            ("s3://bucket/old.avsc", "curl"),
            ("schemas", "check --against"),
        ],
    )
    def test_what_is_not_there(self, work, operand, words):
        assert words in refusal(work.run("diff", "--", operand, FILE))


def reply(schema=OLD, **members):
    whole = {"subject": f"{TOPIC}-value", "version": 3, "id": 7, "schema": schema.decode()}
    return json.dumps({**whole, **members}).encode()


class TestRegistry:
    @pytest.mark.parametrize("members", [{}, {"schemaType": "AVRO"}])
    def test_reply_as_old(self, work, members):
        assert work.json("diff", "-", FILE, stdin=reply(**members)).rules == ADDED

    def test_subject_gives_the_topic(self, work):
        work.write("new.avsc", OLD)
        assert work.json("diff", "-", "new.avsc", stdin=reply()).findings == []
        result = work.json("diff", "-", "new.avsc", stdin=reply(subject="pagos-value"))
        assert result.rules == ["namespace-topic-mismatch"]

    def test_key_subject_is_no_event(self, work):
        work.write("new.avsc", '"string"')
        stdin = reply(b'"string"', subject=f"{TOPIC}-key")
        assert work.json("diff", "-", "new.avsc", stdin=stdin).findings == []

    def test_saved_by_powershell(self, work):
        work.write("old.json", reply().decode().encode("utf-16"))
        assert work.json("diff", "old.json", FILE).rules == ADDED

    def test_error_reply(self, work):
        stdin = b'{"error_code": 40401, "message": "Subject not found."}'
        message = refusal(work.run("diff", "-", FILE, stdin=stdin))
        assert "error reply" in message
        assert "Subject not found." in message

    def test_other_format(self, work):
        stdin = reply(b'syntax = "proto3";', schemaType="PROTOBUF")
        assert "PROTOBUF" in refusal(work.run("diff", "-", FILE, stdin=stdin))

    def test_reply_is_never_rewritten(self, work):
        saved = reply(json.dumps(NEW).encode())
        work.write("new.json", saved)
        assert work.run("diff", f"HEAD:{FILE}", "new.json", "--fix").status != 0
        assert (work.path / "new.json").read_bytes() == saved


def varint(number):
    rest = (number << 1) ^ (number >> 63)
    encoded = bytearray()
    while rest > 0x7F:
        encoded.append(rest & 0x7F | 0x80)
        rest >>= 7
    return bytes([*encoded, rest])


def data_file(*texts, sized=False):
    """A header of these keys and values, in a block that may state its size."""
    body = b"".join(varint(len(text)) + text for text in texts)
    count = len(texts) // 2
    start = varint(-count) + varint(len(body)) if sized else varint(count)
    return b"Obj\x01" + start + body + varint(0) + bytes(range(16))


class TestDataFiles:
    @pytest.mark.parametrize("codec", ["null", "deflate", "snappy", "zstandard", "bzip2", "xz"])
    def test_any_codec(self, work, codec):
        work.write("old.avro", data_file(b"avro.codec", codec.encode(), b"avro.schema", OLD))
        assert work.json("diff", "old.avro", FILE).rules == ADDED

    def test_block_with_a_size_from_a_pipe(self, work):
        stdin = data_file(b"avro.schema", OLD, sized=True)
        assert work.json("diff", "-", FILE, stdin=stdin).rules == ADDED

    def test_larger_than_any_schema(self, work):
        work.write("old.avro", data_file(b"avro.schema", OLD) + bytes(17 << 20))
        assert work.json("diff", "old.avro", FILE).rules == ADDED
        work.git("add", "old.avro")
        work.git("commit", "-m", "sample")
        assert work.json("diff", "HEAD:old.avro", FILE).rules == ADDED

    @pytest.mark.parametrize(
        "content",
        [
            b"Obj\x01",
            data_file(b"avro.schema", OLD)[:100],
            data_file(b"avro.codec", b"null"),
            b"Obj\x01" + varint(1) + varint(-5),
            b"Obj\x01" + b"\xff" * 30,
        ],
        ids=["empty", "cut", "schemaless", "negative", "overlong"],
    )
    def test_damaged_header(self, work, content):
        assert "header" in refusal(work.run("diff", "-", FILE, stdin=content))
