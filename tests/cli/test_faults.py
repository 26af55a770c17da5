"""When the machine lets a run down, it never passes and leaves nothing half written."""

import os
import shutil
import subprocess

import pytest

from support import PLAIN_PROGRAM, PROGRAM, TOPIC, enum, environment, event, field, record

FILE = f"schemas/{TOPIC}-value.avsc"
ACCEPTED = ".avrolint-accepted.json"
BROKEN = event(field("saldo"), field("iban"))


@pytest.fixture
def work(repo):
    repo.commit({FILE: event(field("saldo"))})
    return repo


def shell(folder, script, *arguments, program=PROGRAM):
    return folder.execute("sh", "-c", script, program, *arguments)


def failure(result):
    assert result.status == 2, result
    return result.err


def contents(folder):
    files = (file for file in folder.path.rglob("*") if ".git" not in file.parts)
    return {file: file.read_bytes() for file in files if file.is_file()}


class TestFullDisk:
    @pytest.mark.parametrize("command", ["check", "lint .", "lint . --format json", "explain"])
    def test_standard_output(self, work, command):
        assert "No space left" in failure(shell(work, f'"$0" {command} >/dev/full'))

    def test_report(self, work):
        assert "/dev/full" in failure(work.run("check", "--report", "junit=/dev/full"))

    @pytest.mark.parametrize(
        "options",
        [["--fix"], ["--accept", "agreed"], ["--report", "json=report.json"]],
        ids=["fix", "accept", "report"],
    )
    def test_files_stay_as_they_were(self, work, options):
        work.write(FILE, BROKEN)
        work.write("report.json", "{}")
        work.write(ACCEPTED, {"version": 1, "accepted": []})
        before = contents(work)
        result = shell(work, 'ulimit -f 0; exec "$0" check "$@"', *options)
        assert "cannot write" in failure(result)
        assert contents(work) == before


def test_closed_pipe_ends_quietly(work):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as pipe:
        done = subprocess.run(
            [PROGRAM, "check"],
            cwd=work.path,
            env=environment(),
            stdout=pipe,
            stderr=subprocess.PIPE,
        )
    assert (done.returncode, done.stderr) == (2, b"")


def test_closed_standard_output(work):
    assert "cannot write" in failure(shell(work, '"$0" check >&-'))


def test_closed_standard_input_does_not_disturb_git(work):
    work.write(FILE, BROKEN)
    assert shell(work, '"$0" check <&-').status == 1


class TestPermissions:
    @pytest.fixture
    def run(self, work):
        """Runs with that path out of reach, even of root."""
        capabilities = "-dac_override,-dac_read_search"
        drop = ["setpriv", f"--bounding-set={capabilities}", f"--inh-caps={capabilities}"]
        prefix = drop if os.geteuid() == 0 else []
        if prefix and not (shutil.which("setpriv") and work.execute(*prefix, "true").status == 0):
            pytest.skip("root cannot give up its right to read everything here")

        def locked(name, *arguments, mode=0):
            (work.path / name).chmod(mode)
            try:
                return work.execute(*prefix, PROGRAM, *arguments)
            finally:
                (work.path / name).chmod(0o700)

        return locked

    @pytest.mark.parametrize("name", [FILE, "schemas"])
    @pytest.mark.parametrize("command", [["lint", "."], ["check"], ["diff", FILE, FILE]])
    def test_schema(self, work, run, name, command):
        work.write(FILE, BROKEN)
        message = failure(run(name, *command))
        assert "Permission denied" in message
        assert name in message

    def test_folder_that_can_be_listed_but_not_entered(self, run):
        assert FILE in failure(run("schemas", "check", mode=0o400))

    def test_untracked_folder(self, work, run):
        work.write("fresh/new.avsc", "{")
        assert "fresh" in failure(run("fresh", "check"))

    @pytest.mark.parametrize(
        "files", [{".gitignore": "db"}, {".avrolint.json": {"exclude": ["db"]}}]
    )
    def test_folder_that_is_left_out(self, work, run, files):
        work.commit(files)
        work.write("db/data", "")
        assert run("db", "check").status == 0

    @pytest.mark.parametrize("name", [".avrolint.json", ACCEPTED])
    def test_settings(self, work, run, name):
        work.write(name, {})
        assert f"cannot read {name}" in failure(run(name, "check"))

    def test_accepting_in_a_read_only_folder(self, work, run):
        work.write(FILE, BROKEN)
        assert ACCEPTED in failure(run(".", "check", "--accept", "agreed", mode=0o500))


class TestOddEntries:
    @pytest.mark.parametrize(
        ("name", "target"), [("schemas/up", ".."), ("a.avsc", "a.avsc"), ("a.avsc", "gone")]
    )
    def test_link_that_leads_nowhere(self, work, name, target):
        (work.path / name).symlink_to(target)
        assert name in failure(work.run("lint", "."))

    def test_named_pipe_in_a_folder_is_not_waited_for(self, work):
        (work.path / FILE).unlink()
        os.mkfifo(work.path / FILE)
        assert FILE in failure(work.run("lint", "."))
        assert FILE in failure(work.run("check", timeout=20))


class TestGitDying:
    def sabotage(self, work, folder, command, script, *options):
        real = shutil.which("git")
        wrapper = f'#!/bin/sh\nGIT="{real}"\ncase " $* " in *" {command} "*) {script};; esac\n'
        folder.write("git", wrapper + 'exec "$GIT" "$@"\n').chmod(0o755)
        return work.run("check", *options, env={"PATH": f"{folder.path}:{os.environ['PATH']}"})

    @pytest.fixture(autouse=True)
    def branch(self, work):
        work.git("checkout", "-b", "feature")
        work.commit({FILE: event(field("saldo"), field("iban", default=""))})

    @pytest.mark.parametrize(
        "command",
        ["rev-parse", "for-each-ref", "merge-base", "diff-index", "ls-files", "ls-tree", "log"],
    )
    def test_halfway_through_a_listing(self, work, folder, command):
        script = '"$GIT" "$@" | head -c 20; kill -9 $$'
        result = self.sabotage(work, folder, command, script, "--transitive")
        assert f"git {command}" in failure(result)

    @pytest.mark.parametrize("size", [0, 10, 100, 1200])
    def test_halfway_through_the_objects(self, work, folder, size):
        # Only the first process may hold the pipe of requests, as when git itself dies.
        script = (
            f'exec bash -c \'exec dd bs=1 count={size} status=none < <("$0" "$@")\' "$GIT" "$@"'
        )
        assert "git cat-file" in failure(self.sabotage(work, folder, "cat-file", script))

    def test_its_complaint_is_passed_on(self, work, folder):
        script = "echo 'fatal: index file corrupt' >&2; exit 128"
        assert "index file corrupt" in failure(self.sabotage(work, folder, "diff-index", script))

    def test_the_first_failure_is_the_one_shown(self, work, folder):
        script = "echo 'fatal: index file corrupt' >&2; exit 128"
        result = self.sabotage(work, folder, "diff-index", script, "--with", "gone", "mistyped")
        assert failure(result).splitlines() == [
            "avrolint: git diff-index failed: index file corrupt"
        ]

    def test_flood_of_complaints_cannot_block_it(self, work, folder):
        script = "yes warning | head -c 1000000 >&2"
        assert self.sabotage(work, folder, "cat-file", script).status == 0

    def test_lost_object(self, work):
        blob = work.git("rev-parse", f"main:{FILE}")
        (work.path / ".git/objects" / blob[:2] / blob[2:]).unlink()
        assert blob in failure(work.run("check"))


@pytest.mark.parametrize("kibibytes", [20_000, 30_000, 45_000, 60_000])
def test_memory_running_out(work, kibibytes):
    work.write(FILE, event(*(field(f"field{number}") for number in range(150_000))))
    before = contents(work)
    script = f'ulimit -v {kibibytes}; exec "$0" lint --fix {FILE}'
    assert "out of memory" in failure(shell(work, script, program=PLAIN_PROGRAM))
    assert contents(work) == before


@pytest.mark.parametrize("side", [[], ["--staged"]])
def test_schema_past_the_limit(work, side):
    work.write(FILE, b" " * (17 << 20))
    work.git("add", "-A")
    message = failure(work.run("check", *side))
    assert FILE in message
    assert "16 MiB" in message


ESCAPES = "\x1b]0;x\x07\x9b2J\u202e"
FORMATS = ["text", "concise", "json", "junit", "checkstyle", "sarif", "github", "gitlab"]


def harmless(result):
    assert result.out or result.err
    return not set("\x1b\x07\x9b\u202e") & set(result.out + result.err)


class TestEscapeSequences:
    @pytest.mark.parametrize("form", FORMATS)
    def test_in_schemas_and_their_names(self, work, form):
        work.write(f"{ESCAPES}.avsc", f'{{"type": {ESCAPES}')
        work.write("comment.avsc", f'/* {ESCAPES} */ "Gone"')
        work.write("names.avsc", record(ESCAPES, field(ESCAPES, ESCAPES, default=ESCAPES)))
        work.write(f"{ESCAPES}-value.avsc", event(field("a", enum("E", ESCAPES))))
        result = work.run("check", "--format", form)
        assert result.status == 1
        assert harmless(result)

    @pytest.mark.parametrize(
        "arguments",
        [["lint", ESCAPES], ["check", "--against", ESCAPES], ["check", "--select", ESCAPES]],
    )
    def test_in_errors(self, work, arguments):
        assert harmless(work.run(*arguments))

    def test_in_notices_and_settings(self, work):
        (work.path / f"{ESCAPES}.avsc").symlink_to(FILE)
        assert harmless(work.run("check"))
        work.write(".avrolint.json", {ESCAPES: 1})
        assert harmless(work.run("check"))

    def test_in_the_list_of_accepted_findings(self, work):
        work.write(f"{ESCAPES}-value.avsc", event())
        assert harmless(work.run("check", "--accept", ESCAPES))
