"""`check`: which two states it compares, and what it says when it cannot."""

import os
import shutil

import pytest

from support import PROGRAM, TOPIC, Folder, Repository, event, field, optional

FILE = f"schemas/{TOPIC}-value.avsc"
RELEASED = event(field("saldo"))
COMPATIBLE = event(field("saldo"), optional("iban"))
BROKEN = event(field("saldo"), field("iban"))
ADDED = ["field-added-without-default"]
REMOVED = ["field-removed-without-default"]


@pytest.fixture
def released(repo):
    repo.commit({FILE: RELEASED})
    return repo


def files_of(result):
    return [finding["file"] for finding in result.findings]


def test_nothing_changed(released):
    result = released.json("check")
    assert (result.status, result.findings, result.err) == (0, [], "")
    assert result.report["summary"]["schemas"] == 0
    assert released.run("check", "--quiet").out == ""


def test_compatible_change(released):
    released.write(FILE, COMPATIBLE)
    result = released.json("check")
    assert (result.status, result.findings) == (0, [])
    assert result.report["summary"]["schemas"] == 1


def test_break_names_its_baseline(released):
    released.write(FILE, BROKEN)
    result = released.run("check")
    assert result.status == 1
    assert f"compared with main ({released.git('rev-parse', 'HEAD')[:7]})" in result.out


def test_untouched_schemas_are_left_alone(released):
    released.commit({"old/broken.avsc": "{"})
    released.write(FILE, COMPATIBLE)
    assert released.json("check").findings == []


@pytest.mark.parametrize("side", [[], ["--staged"]])
def test_first_commit_is_linted(repo, side):
    repo.write(FILE, event(field("saldo", "int", default="0")))
    repo.git("add", "-A")
    result = repo.json("check", *side)
    assert (result.status, result.rules) == (1, ["invalid-default"])
    assert "nothing" in result.report["baseline"]


def test_untracked_files_count_and_ignored_ones_do_not(released):
    released.write(".gitignore", "target/\n")
    released.write("target/copy.avsc", "{")
    released.write("fresh/new.avsc", "{")
    assert files_of(released.json("check")) == ["fresh/new.avsc"]
    assert released.json("check", "--staged").findings == []


def test_work_tree_and_index_are_separate_sides(released):
    released.write(FILE, BROKEN)
    assert released.json("check").rules == ADDED
    assert released.json("check", "--staged").rules == []
    released.git("add", "-A")
    released.write(FILE, COMPATIBLE)
    assert released.json("check").rules == []
    assert released.json("check", "--staged").rules == ADDED


def test_file_that_is_only_intended_to_be_added(released):
    released.write("new.avsc", "{")
    released.git("add", "-N", "new.avsc")
    assert released.json("check").rules == ["invalid-json"]
    assert released.json("check", "--staged").rules == []


def test_file_taken_out_of_the_index_is_still_compared(released):
    released.git("rm", "--cached", FILE)
    released.write(FILE, BROKEN)
    assert released.json("check").rules == ADDED
    assert released.json("check", "--staged").rules == ["schema-deleted"]


def test_to_ignores_the_work_tree(released):
    released.git("checkout", "-b", "feature")
    released.commit({FILE: BROKEN})
    released.git("checkout", "main")
    released.write(FILE, "{")
    result = released.json("check", "--to", "feature")
    assert (result.rules, files_of(result)) == (ADDED, [FILE])


def install_hook(repo):
    hook = repo.write(".git/hooks/pre-commit", f"#!/bin/sh\nexec '{PROGRAM}' check --staged\n")
    hook.chmod(0o755)


@pytest.mark.parametrize("how", [["-a"], [FILE]])
def test_commit_through_a_temporary_index(released, how):
    install_hook(released)
    released.write(FILE, BROKEN)
    refused = released.execute("git", "commit", "-m", "break", *how)
    assert refused.status == 1
    assert ADDED[0] in refused.err
    released.write(FILE, COMPATIBLE)
    assert released.execute("git", "commit", "-m", "mend", *how).status == 0


def test_linked_work_tree(released, tmp_path):
    install_hook(released)
    released.git("worktree", "add", "-b", "feature", tmp_path / "linked")
    linked = Repository(tmp_path / "linked")
    linked.write(FILE, BROKEN)
    assert files_of(linked.json("check")) == [FILE]
    assert ADDED[0] in linked.execute("git", "commit", "-am", "break").err
    assert released.json("check").findings == []


@pytest.mark.parametrize("side", [[], ["--staged"]])
def test_subfolder_sees_the_whole_repository(released, side):
    released.write("docs/README", "")
    released.write(FILE, BROKEN)
    released.git("add", "-A")
    assert files_of(released.json("check", *side, cwd="docs")) == [f"../{FILE}"]
    assert files_of(released.json("check", *side, cwd="schemas")) == [f"{TOPIC}-value.avsc"]
    assert f"file={FILE}," in released.run("check", *side, "--format", "github", cwd="docs").out


def test_untracked_file_above_the_current_folder(released):
    released.write("new.avsc", "{")
    assert files_of(released.json("check", cwd="schemas")) == ["../new.avsc"]


def test_paths_narrow_the_check(released):
    released.write(FILE, BROKEN)
    released.write("schemas2/new.avsc", "{")
    assert released.json("check", "schemas").rules == ADDED
    assert released.json("check", FILE).rules == ADDED
    assert released.json("check", ".", cwd="schemas2").rules == ["invalid-json"]


def test_path_of_a_deleted_file(released):
    released.git("rm", FILE)
    assert released.json("check", FILE).rules == ["schema-deleted"]


@pytest.mark.parametrize("path", ["shcemas", "../work"])
def test_path_that_is_not_in_the_repository_does_not_pass(released, folder, path):
    result = released.run("check", path)
    assert result.status == 2
    assert path in result.err


def test_path_that_is_no_schema_is_mentioned(released):
    released.write("cuenta.json", "{")
    assert "cuenta.json was not checked" in released.run("check", "cuenta.json").err


def test_literal_pathspecs_hide_nothing(released):
    released.write("new.avsc", "{")
    assert released.run("check", env={"GIT_LITERAL_PATHSPECS": "1"}).status == 1


@pytest.mark.parametrize("name", ["año fiscal", "-rf", 'a"b\\c', "line\nbreak", ":(glob)*"])
def test_odd_names(repo, name):
    path = f"{name}/{TOPIC}-value.avsc"
    repo.commit({path: RELEASED})
    repo.write(path, BROKEN)
    assert files_of(repo.run("check", "--format=json", "--", name)) == [path]
    assert repo.json("check", cwd=name).rules == ADDED
    repo.commit()
    assert files_of(repo.json("check", "--against", "HEAD~", "--to", "HEAD")) == [path]


def test_autocrlf_changes_nothing(released):
    released.git("config", "core.autocrlf", "true")
    (released.path / FILE).unlink()
    released.git("checkout", "--", ".")
    os.utime(released.path / FILE, (1, 1))
    text = (released.path / FILE).read_bytes()
    assert b"\r\n" in text
    assert released.json("check").report["summary"]["schemas"] == 0
    released.write(FILE, text.replace(b'"saldo"', b'"iban"'))
    assert released.json("check").rules == ADDED + REMOVED


def test_permissions_change_nothing(released):
    (released.path / FILE).chmod(0o755)
    released.git("add", "-A")
    assert released.json("check").report["summary"]["schemas"] == 0
    assert released.json("check", "--staged").report["summary"]["schemas"] == 0


def test_sparse_checkout_deletes_nothing(released):
    released.commit({"docs/README": ""})
    released.git("sparse-checkout", "set", "docs")
    assert released.json("check").findings == []


def test_sha256_repository(folder):
    folder.execute("git", "init", "-b", "main", "--object-format=sha256")
    repo = Repository(folder.path)
    repo.write(FILE, RELEASED)
    assert repo.json("check").report["summary"]["schemas"] == 1
    repo.commit()
    repo.write(FILE, BROKEN)
    assert repo.json("check", "--transitive").rules == ADDED


def test_link_out_of_the_repository_is_mentioned(released, folder):
    (released.path / "link.avsc").symlink_to(folder.write("outside.avsc", RELEASED))
    assert "link.avsc was not checked: it is a symbolic link" in released.run("check").err
    released.git("add", "-A")
    assert "link.avsc was not checked: it is a symbolic link" in released.run("check").err


def test_unreadable_baseline_does_not_block_its_repair(repo):
    repo.commit({FILE: '{"type": "record" "name'})
    repo.write(FILE, RELEASED)
    result = repo.json("check")
    assert (result.status, result.rules) == (0, ["baseline-unreadable"])


def test_flawed_baseline_is_compared_and_not_linted(repo):
    repo.commit({FILE: event(field("saldo", "int", default="0"))})
    repo.write(FILE, event(field("saldo", "int", default=0), field("iban")))
    assert repo.json("check").rules == ADDED


def test_fix_repairs_the_work_tree(released):
    released.write(FILE, BROKEN)
    assert released.run("check", "--fix").status == 0
    assert '"default"' in released.git("diff")
    assert released.json("check").findings == []


class TestAdoption:
    def test_old_errors_become_warnings(self, repo):
        legacy = event(field("saldo"), namespace="com.acua")
        del legacy["fields"][1]
        repo.commit({FILE: legacy})
        repo.write(FILE, {**legacy, "doc": "Una cuenta"})
        result = repo.json("check")
        assert result.status == 0
        assert result.rules == ["envelope-field-missing", "namespace-topic-mismatch"]
        assert repo.run("check", "--strict").status == 0
        assert repo.run("lint", ".").status == 1

    def test_new_errors_stay_errors(self, released):
        released.write(FILE, event(field("saldo"), namespace="com.acua"))
        severities = {f["rule"]: f["severity"] for f in released.json("check").findings}
        assert severities["namespace-topic-mismatch"] == "error"

    def test_new_file_gets_no_pardon(self, repo):
        repo.commit({FILE: event(namespace="com.acua")})
        repo.write("acua.event.pago-value.avsc", event(namespace="com.acua", name="Pago"))
        assert repo.run("check").status == 1

    def test_pardon_follows_a_move(self, repo):
        repo.commit({FILE: event(namespace="com.acua")})
        repo.git("mv", "schemas", "events")
        result = repo.json("check")
        assert (result.status, result.rules) == (0, ["namespace-topic-mismatch"])


class TestAgainstFolder:
    def test_needs_no_git(self, folder):
        folder.write(f"old/{FILE}", RELEASED)
        folder.write(f"new/{FILE}", BROKEN)
        result = folder.json("check", "--against", "../old", cwd="new", env={"PATH": "/nowhere"})
        assert (result.rules, files_of(result)) == (ADDED, [FILE])
        assert "../old" in result.report["baseline"]

    def test_may_be_inside_the_current_one(self, folder):
        folder.write(f"deployed/{FILE}", RELEASED)
        folder.write(FILE, BROKEN)
        result = folder.json("check", "--against", "deployed")
        assert (result.rules, result.report["summary"]["schemas"]) == (ADDED, 1)

    def test_notices_deletions(self, folder):
        folder.write(f"deployed/{FILE}", RELEASED)
        assert folder.json("check", "--against", "deployed").rules == ["schema-deleted"]

    def test_empty_one_is_mentioned(self, folder):
        folder.write("deployed/README", "")
        folder.write(FILE, BROKEN)
        assert "deployed holds no schema" in folder.run("check", "--against", "deployed").err

    def test_is_not_the_current_one(self, released):
        result = released.run("check", "--against", ".")
        assert result.status == 2
        assert "with itself" in result.err

    def test_branch_wins_over_a_folder_of_its_name(self, released):
        released.write("main/README", "")
        released.write(FILE, BROKEN)
        assert released.json("check", "--against", "main").rules == ADDED
        assert released.json("check", "--against", "./main").report["baseline"] == "./main"


class TestTransitive:
    """Each step is compatible, but `saldo` cannot be read from the first version's events."""

    @pytest.fixture
    def history(self, repo):
        repo.commit({FILE: event()})
        repo.commit({FILE: event(field("saldo", default=""))})
        repo.commit({"README": ""})
        return repo

    def test_finds_what_one_step_hides(self, history):
        history.write(FILE, event(field("saldo")))
        assert history.run("check").status == 0
        result = history.json("check", "--transitive")
        assert result.status == 1
        assert ADDED[0] in result.rules
        first = history.git("rev-parse", "HEAD~2")[:7]
        assert f"compared with {first}:{FILE}" in history.run("check", "--transitive").out

    def test_skips_versions_that_were_not_json(self, history):
        history.commit({FILE: "{"})
        history.commit({FILE: event()})
        history.write(FILE, event(optional("iban")))
        assert history.json("check", "--transitive").rules == []

    def test_follows_a_move(self, history):
        history.git("mv", "schemas", "events")
        history.commit()
        history.write(f"events/{TOPIC}-value.avsc", event(field("saldo")))
        assert ADDED[0] in history.json("check", "--transitive").rules

    def test_follows_a_deletion_and_return(self, history):
        history.git("rm", FILE)
        history.commit()
        history.write(FILE, event(field("saldo")))
        assert history.json("check").rules == ["default-removed"]
        assert ADDED[0] in history.json("check", "--transitive").rules

    def test_reports_a_break_once(self, history):
        history.write(FILE, event(field("saldo", default=""), field("iban")))
        assert history.json("check", "--transitive").rules == ADDED

    def test_skips_what_was_never_released(self, released):
        released.git("checkout", "-b", "feature")
        released.commit({FILE: BROKEN})
        released.commit({FILE: COMPATIBLE})
        released.git("checkout", "main")
        released.git("merge", "--no-ff", "-m", "merge", "feature")
        released.write(FILE, event(field("saldo"), optional("alias")))
        assert released.run("check", "--transitive").status == 0

    def test_ignores_the_users_log_settings(self, history):
        for setting in ["diff.relative=true", "color.ui=always", "log.decorate=full"]:
            history.git("config", *setting.split("="))
        history.write("docs/README", "")
        history.write(FILE, event(field("saldo")))
        assert ADDED[0] in history.json("check", "--transitive", cwd="docs").rules

    def test_shallow_history_is_not_passed_in_silence(self, history, tmp_path):
        history.git("clone", "--depth=1", history.path.as_uri(), tmp_path / "clone")
        clone = Repository(tmp_path / "clone")
        clone.write(FILE, event(field("saldo")))
        result = clone.run("check", "--transitive")
        assert result.status == 2
        assert "git fetch --unshallow" in result.err


def count_git_runs(repo, spy, *arguments):
    script = f'#!/bin/sh\necho >>"{spy.path}/log"\nexec "{shutil.which("git")}" "$@"\n'
    spy.write("git", script).chmod(0o755)
    log = spy.write("log", "")
    result = repo.json("check", *arguments, env={"PATH": str(spy.path)})
    return len(log.read_bytes()), len(result.rules)


@pytest.mark.parametrize("options", [[], ["--staged"], ["--transitive"]])
def test_git_runs_a_fixed_number_of_times(tmp_path, options):
    runs = []
    for size in (2, 300):
        repo = Repository(tmp_path / str(size))
        topics = [f"acua.event.t{number}" for number in range(size)]
        for payload in ([], [optional("a", "acua.Id")], [optional("a", "acua.Id"), field("b")]):
            repo.commit({"Id.avsc": {"type": "fixed", "name": "acua.Id", "size": 16}})
            for topic in topics:
                schema = {**event(*payload, namespace=topic), "doc": "x" * 5000}
                repo.write(f"{topic}-value.avsc", schema)
        repo.git("add", "-A")
        count, errors = count_git_runs(repo, Folder(tmp_path / "spy"), *options)
        assert errors == size
        runs.append(count)
    assert runs[0] == runs[1] <= 8


class TestBadSituations:
    def test_not_a_repository(self, folder):
        result = folder.run("check")
        assert (result.status, result.out) == (2, "")
        assert "not a git repository" in result.err
        assert "--against DIR" in result.err

    def test_git_is_missing(self, released):
        result = released.run("check", env={"PATH": "/nowhere"})
        assert result.status == 2
        assert "cannot run git" in result.err
        assert "install" in result.err

    @pytest.mark.parametrize("option", ["--against", "--merge-base", "--to"])
    @pytest.mark.parametrize("revision", ["mian", "--output=made", "-h", "HEAD\nHEAD", "HEAD:"])
    def test_unknown_revision(self, released, option, revision):
        result = released.run("check", f"{option}={revision}")
        assert result.status == 2
        assert "no revision" in result.err
        assert "git fetch" in result.err
        assert released.git("status", "--porcelain") == ""

    def test_range_is_explained(self, released):
        assert "--against OLD --to NEW" in released.run("check", "--against", "main..HEAD").err

    @pytest.mark.parametrize(
        "options",
        [
            ["--staged", "--to", "HEAD"],
            ["--against", "HEAD", "--merge-base", "HEAD"],
            ["--against", "schemas", "--staged"],
            ["--against", "schemas", "--transitive"],
        ],
    )
    def test_options_that_exclude_each_other(self, released, options):
        result = released.run("check", *options)
        assert result.status == 2
        assert options[0] in result.err

    @pytest.mark.parametrize("side", [[], ["--staged"]])
    def test_unmerged_schema(self, released, side):
        released.git("checkout", "-b", "feature")
        released.commit({FILE: COMPATIBLE})
        released.git("checkout", "main")
        released.commit({FILE: event(field("saldo"), optional("alias"))})
        assert released.execute("git", "merge", "feature").status == 1
        result = released.run("check", *side)
        assert result.status == 2
        assert f"{FILE} is unmerged" in result.err
        assert "git add" in result.err
