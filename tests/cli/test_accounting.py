"""Every released schema is unchanged, was compared, or has a finding that says why not."""

import json

import pytest

from support import PLAIN_RULES, Repository, enum, event, field, optional, places, record

CONFIG, FILE = ".avrolint.json", "acua.event.cuenta-value.avsc"
OLD, NEW = record("R", field("a")), record("R", field("a", "long"))
OLD_TYPE, NEW_TYPE = OLD | {"name": "T"}, NEW | {"name": "T"}
USER = record("R", field("t", "T"))
BREAK = ["type-changed"]


def change(repo, before, after, *arguments):
    repo.commit(before)
    for name, content in after.items():
        (repo.path / name).unlink() if content is None else repo.write(name, content)
    return repo.json("check", *arguments)


def against(result):
    """Each examined file's old versions, without their revision."""
    return {s["file"]: [n.split(":")[-1] for n in s["against"]] for s in result.report["schemas"]}


def test_each_status(plain):
    before = {FILE: OLD, "gone.avsc": OLD_TYPE, "same.avsc": '"int"', "bad.avsc": "{"}
    after = {FILE: NEW, "gone.avsc": None, "new.avsc": enum("E", "A"), "bad.avsc": '"int"'}
    result = change(plain, before, after)
    commit = plain.git("rev-parse", "--short=7", "HEAD")
    assert [tuple(schema.values()) for schema in result.report["schemas"]] == [
        (FILE, "acua.event.cuenta", "compared", [f"{commit}:{FILE}"]),
        ("bad.avsc", None, "not-compared", [f"{commit}:bad.avsc"]),
        ("new.avsc", None, "new", []),
        ("gone.avsc", None, "deleted", []),
    ]
    lines = plain.run("check", "--verbose").out.splitlines()
    assert lines[0].startswith(f"the baseline is main ({commit}): it is the latest commit")
    assert lines[1] == f"compared     {FILE} (topic acua.event.cuenta) against {commit}:{FILE}"
    assert "the baseline is" in plain.json("check", "--verbose").err


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("c.v1.avsc", "c.V2.avsc"),
        ("c.v1.9.avsc", "c.v1.10.avsc"),
        ("c/9.avsc", "c/10.avsc"),
        ("c/1.0.avsc", "c/1.1.avsc"),
        ("c.avsc", "c_v2.avsc"),
        ("Cuenta.avsc", "CuentaV2.AVSC"),
        ("c/schema.avsc", "c/v2/schema.avsc"),
        ("c.avsc", "v2/c.avsc"),
        ("v1/c.v1.avsc", "v2/c.v2.avsc"),
        (FILE, "acua.event.cuenta-value.v2.avsc"),
        (FILE, "acua.event.cuenta-value_v2.avsc"),
        ("acua.event.cuentaV1.avsc", "acua.event.cuentaV2.avsc"),
        ("acua.event.cuenta/Cuenta.avsc", "acua.event.cuenta/Cuenta-2027.avsc"),
    ],
)
def test_an_added_version_is_compared(plain, first, second):
    result = change(plain, {first: OLD}, {second: NEW})
    assert (result.rules, against(result)) == (BREAK, {second: [first]})


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        (["c.v1", "c.v2"], ["c.v2", "c.v3"], {"c.v3": ["c.v2"], "c.v1": []}),
        (["c.v1"], ["c.v1", "c.v2", "c.v3"], {"c.v2": ["c.v1"], "c.v3": ["c.v1", "c.v2"]}),
        (["c"], ["c.v1", "c.v2"], {"c.v1": ["c"], "c.v2": ["c", "c.v1"]}),
        (
            ["a/c.v1", "a/c.v2"],
            ["b/c.v1", "b/c.v2", "b/c.v3"],
            {"b/c.v1": ["a/c.v1"], "b/c.v2": ["a/c.v2"], "b/c.v3": ["a/c.v2"]},
        ),
        (
            ["s/pre/c", "s/pro/c"],
            ["t/pre/c", "t/pro/c"],
            {"t/pre/c": ["s/pre/c"], "t/pro/c": ["s/pro/c"]},
        ),
        (
            ["pre/c", "pro/c"],
            ["a/c", "b/c"],
            {"a/c": ["pre/c"], "b/c": ["pro/c"]},
        ),
        (["s/c"], ["t/s/c", "u/c"], {"t/s/c": ["s/c"], "u/c": ["s/c"]}),
        (["pre/c", "pro/c"], ["c"], {"c": ["pre/c"], "pro/c": []}),
        (["a.b.c-value"], ["a.b.c-value", "a.b.c.v2-value"], {"a.b.c.v2-value": []}),
    ],
)
def test_which_is_compared_with_which(plain, before, after, expected):
    files = {f"{name}.avsc": OLD for name in before}
    result = change(plain, files, dict.fromkeys(files) | {f"{name}.avsc": OLD for name in after})
    assert {k[:-5]: [n[:-5] for n in v] for k, v in against(result).items()} == expected


def test_an_array_of_types_moves(plain):
    result = change(plain, {"a/x.avsc": [OLD]}, {"a/x.avsc": None, "b/y.avsc": [NEW]})
    assert result.rules == BREAK


def test_moved_out_of_the_path(plain):
    before = {"a/r.avsc": OLD, "a/t.avsc": OLD_TYPE}
    assert change(plain, before, {"a/r.avsc": None, "b/r.avsc": NEW}, "a").rules == BREAK


def test_docs_pairs_as_check_does(plain):
    def version(number):
        return {f"acua.event.cuenta-value.v{number}.avsc": event(name=f"CuentaV{number}")}

    assert change(plain, version(1) | version(2), version(3)).rules == ["type-renamed"]
    plain.run("docs", "-o", "site", "pre=.", "pro=main")
    page = (plain.path / "site/promotion.pre.pro.html").read_text()
    assert "Not safe to promote" in page and "type-renamed" in page


class TestEachSideByItsOwnConfiguration:
    def test_newly_excluded(self, plain):
        result = change(plain, {"a/r.avsc": OLD}, {CONFIG: PLAIN_RULES | {"exclude": ["a"]}})
        assert (result.rules, "excluded" in result.findings[0]["message"]) == (
            ["schema-deleted"],
            True,
        )

    def test_newly_excluded_beside_a_folder(self, folder):
        for side, more in (("old", {}), ("new", {"exclude": ["a"]})):
            folder.write(f"{side}/{CONFIG}", PLAIN_RULES | more)
            folder.write(f"{side}/a/r.avsc", OLD)
        assert folder.json("check", "--against", "../old", cwd="new").rules == ["schema-deleted"]

    def test_no_longer_excluded(self, plain):
        before = {CONFIG: PLAIN_RULES | {"exclude": ["a"]}, "a/r.avsc": OLD}
        assert change(plain, before, {CONFIG: PLAIN_RULES, "a/r.avsc": NEW}).rules == BREAK

    def test_a_topic_is_pointed_at_another_file(self, plain):
        def pointing(name):
            return {CONFIG: PLAIN_RULES | {"topics": {"files": {name: "t"}}}}

        result = change(
            plain, {"a.avsc": OLD, "b.avsc": NEW} | pointing("a.avsc"), pointing("b.avsc")
        )
        assert places(result) == [("a.avsc", "type-changed"), ("b.avsc", "type-changed")]

    def test_type_paths_are_switched(self, plain, folder):
        def using(schema, name):
            path = str(folder.write(f"{name}/T.avsc", schema).parent)
            return {CONFIG: PLAIN_RULES | {"typePaths": [path]}}

        assert (
            change(plain, {FILE: USER} | using(OLD_TYPE, "1"), using(NEW_TYPE, "2")).rules == BREAK
        )

    @pytest.mark.parametrize("excluded", ["types", "types/**", "types/*.avsc"])
    def test_excluded_types_are_followed_through_each_other(self, plain, excluded):
        before = {
            CONFIG: PLAIN_RULES | {"typePaths": ["types"], "exclude": [excluded]},
            "types/T.avsc": record("T", field("inner", "Inner")),
            "types/Inner.avsc": OLD | {"name": "Inner"},
            FILE: USER,
        }
        assert change(plain, before, {"types/Inner.avsc": NEW | {"name": "Inner"}}).rules == BREAK

    def test_a_broken_configuration_can_be_repaired(self, plain):
        result = change(plain, {CONFIG: "{", FILE: OLD}, {CONFIG: PLAIN_RULES, FILE: NEW})
        assert result.rules == BREAK


class TestSubmodule:
    @pytest.fixture
    def bumped(self, plain, tmp_path):
        library = Repository(tmp_path / "library")
        library.commit({"T.avsc": OLD_TYPE})
        allow = ["-c", "protocol.file.allow=always", "submodule", "-q"]
        plain.git(*allow, "add", library.path, "types")
        plain.git("config", "-f", ".gitmodules", "submodule.types.ignore", "all")
        plain.commit({CONFIG: PLAIN_RULES | {"typePaths": ["types"]}, FILE: USER})
        library.commit({"T.avsc": NEW_TYPE})
        plain.git(*allow, "update", "--remote")
        return plain

    def test_in_the_work_tree_and_in_the_index(self, bumped):
        assert bumped.json("check").rules == BREAK
        assert bumped.json("check", "--staged").rules == []
        bumped.git("add", "-f", "types")
        hook = {"GIT_DIR": str(bumped.path / ".git"), "GIT_INDEX_FILE": ".git/index"}
        assert bumped.json("check", "--staged", env=hook).rules == BREAK

    def test_with_an_edit_that_is_not_committed(self, bumped):
        bumped.git("submodule", "update", "-q")
        assert bumped.json("check").rules == []
        bumped.write("types/T.avsc", NEW_TYPE)
        assert bumped.json("check").rules == BREAK

    def test_that_the_target_of_a_pull_request_has_moved(self, bumped):
        bumped.git("add", "-f", "types")
        tip = bumped.commit()
        bumped.git("checkout", "-q", "-b", "feature", "HEAD^")
        bumped.git("submodule", "update", "-q")
        holder = record("H", field("t", "T", default={"a": "text"}))
        bumped.commit({"H.avsc": holder})
        result = bumped.json("check", env={"CHANGE_TARGET": "main"})
        assert tip[:7] in result.report["baseline"], result
        assert result.rules == ["invalid-default"]

    def test_without_its_commits(self, bumped):
        bumped.git("add", "-f", "types")
        bumped.git("submodule", "deinit", "-f", "types")
        result = bumped.run("check", "--staged")
        assert result.status == 2 and "git submodule update --init" in result.err, result

    def test_that_is_not_named_is_mentioned(self, bumped):
        bumped.git("rm", FILE)
        bumped.write(CONFIG, PLAIN_RULES)
        assert "its schemas were not checked" in bumped.json("check").report["notices"][0]


class TestLinks:
    def test_the_target_changes(self, plain):
        (plain.path / "current").symlink_to("real")
        (plain.path / FILE).symlink_to("current/r.json")
        assert change(plain, {"real/r.json": OLD}, {"real/r.json": NEW}).rules == BREAK

    def test_the_link_changes(self, plain):
        (plain.path / FILE).symlink_to("1.json")
        plain.commit({"1.json": OLD, "2.json": NEW})
        (plain.path / FILE).unlink()
        (plain.path / FILE).symlink_to("2.json")
        assert plain.json("check").rules == BREAK

    def test_a_schema_becomes_a_loop(self, plain):
        plain.commit({FILE: OLD})
        (plain.path / FILE).unlink()
        (plain.path / FILE).symlink_to(FILE)
        assert plain.json("check").rules == ["schema-deleted"]


def test_searches_skip_what_git_ignores_unless_it_is_named(plain):
    plain.commit({FILE: USER, ".gitignore": "target/\n"})
    plain.write("target/stale.avsc", "{")
    plain.write("target/deps/T.avsc", OLD_TYPE)
    plain.write(f"._{FILE}", "\0")
    assert places(plain.json("lint", ".")) == [(FILE, "undefined-type")]
    assert plain.json("lint", ".", "-I", "target/deps").findings == []
    assert places(plain.json("lint", "target")) == [("target/stale.avsc", "invalid-json")]


def test_a_sparse_blobless_clone_fetches_at_once(plain, tmp_path):
    plain.git("config", "uploadpack.allowFilter", "true")
    plain.git("config", "uploadpack.allowAnySHA1InWant", "true")
    users = {f"far/{n}.avsc": USER | {"name": f"R{n}"} for n in range(30)}
    plain.commit({"T.avsc": OLD_TYPE, f"far/{CONFIG}": PLAIN_RULES | {"mode": "none"}} | users)
    plain.git("clone", "--filter=blob:none", "--sparse", plain.path.as_uri(), tmp_path / "clone")
    clone = Repository(tmp_path / "clone")
    clone.write("T.avsc", NEW_TYPE)
    trace = tmp_path / "trace"
    # Some systems turn off the fetching that a partial clone rests on.
    result = clone.json("check", env={"GIT_TRACE": str(trace), "GIT_NO_LAZY_FETCH": "0"})
    assert (result.report["summary"]["schemas"], result.findings[0]["usedBy"]) == (31, [])
    assert 1 <= trace.read_text().count("built-in: git fetch") <= 2


class TestAcceptance:
    def test_holds_for_that_change_only(self, plain):
        change(
            plain, {FILE: OLD}, {FILE: record("R", field("a"), field("b", "int"))}, "--accept", "x"
        )
        assert plain.json("check").rules == []
        plain.write(FILE, record("R", field("a"), field("b", "long")))
        assert plain.json("check").rules == ["field-added-without-default"]

    def test_holds_for_the_users_under_its_path(self, plain):
        users = {f"{team}/{team}-value.avsc": USER | {"name": team} for team in "ab"}
        change(plain, {"T.avsc": OLD_TYPE} | users, {"T.avsc": NEW_TYPE}, "--accept", "empty", "a")
        assert [f["usedBy"] for f in plain.json("check").findings] == [["b/b-value.avsc"]]
        plain.run("check", "--accept", "empty", "b")
        assert plain.json("check").findings == []

    def test_takes_warnings_under_strict(self, plain):
        assert change(plain, {FILE: OLD}, {FILE: None}, "--strict").status == 1
        assert "--accept 'the reason' --strict" in plain.run("check", "--strict").out
        plain.run("check", "--strict", "--accept", "retired")
        assert plain.run("check", "--strict").status == 0


class TestOnlyNewsIsLoud:
    UNUSABLE = field("t", enum("E", "A", default="A"), default="Z")
    FLAWED = record("R", UNUSABLE, optional("b") | {"doct": "x"})

    def test_old_faults_drop_a_level(self, plain):
        result = change(plain, {FILE: self.FLAWED}, {FILE: self.FLAWED | {"doc": "edited"}})
        assert [f["severity"] for f in result.findings] == ["warning", "note"]
        text = plain.run("check").out
        assert "ignored-attribute" not in text
        assert "1 note about what the baseline already had; `avrolint lint .` shows it" in text

    def test_a_new_fault_of_the_same_rule_stays_loud(self, plain):
        worse = record("R", self.UNUSABLE | {"default": "Y"}, optional("b"))
        assert change(plain, {FILE: self.FLAWED}, {FILE: worse}, "--select", "schema").status == 1

    def test_a_configured_error_becomes_a_warning(self, plain):
        config = {"rules": PLAIN_RULES["rules"] | {"ignored-attribute": "error"}}
        result = change(plain, {FILE: self.FLAWED}, {CONFIG: config})
        assert [f["severity"] for f in result.findings] == ["warning", "warning"]

    def test_a_file_that_may_be_no_event_gets_one_message_and_no_fix(self, repo):
        file = repo.write("Money.avsc", OLD_TYPE)
        before = file.read_text()
        assert repo.json("check", "--fix").rules.count("envelope-field-missing") == 4
        assert file.read_text() == before
        text = repo.run("check").out
        assert text.count("error[") == 1 and '"shared"' in text and "TOPIC-value.avsc" in text


class TestReplies:
    @staticmethod
    def diff(folder, reply, new=NEW, *more):
        folder.write("reply.json", reply)
        folder.write("new.avsc", new)
        return folder.json("reply.json", "new.avsc", "--ignore", "envelope,topic", *more)

    @pytest.mark.parametrize(
        "reply",
        [
            {"type": "AVRO", "schema": json.dumps(OLD), "properties": {}},
            {"version": 1, "type": "AVRO", "data": json.dumps(OLD)},
            {"SchemaDefinition": json.dumps(OLD), "DataFormat": "AVRO"},
        ],
    )
    def test_unwrapped(self, folder, reply):
        assert self.diff(folder, reply).rules == BREAK

    @pytest.mark.parametrize(
        "reply",
        [
            [1, 2],
            ["a-value", "b-value"],
            {"result": OLD},
            {"type": "about:blank", "title": "Not Found"},
            {"type": "error", "message": "no"},
            {"type": "PROTOBUF", "schema": "x"},
            {"SchemaDefinition": "{}", "DataFormat": "JSON"},
        ],
    )
    def test_what_is_no_schema_is_refused(self, folder, reply):
        result = self.diff(folder, reply)
        assert result.status == 2 and "reply.json" in result.err, result

    def test_references_are_not_taken_from_todays_files(self, folder):
        folder.write("types/T.avsc", NEW_TYPE)
        old = record("R", field("t", "T"), field("a"))
        reply = {
            "schema": json.dumps(old),
            "subject": "a/b-value",
            "version": 3,
            "references": [{"name": "T", "subject": "t", "version": 1}],
        }
        result = self.diff(
            folder, reply, record("R", field("t", "T"), field("a", "long")), "-I", "types"
        )
        assert result.status == 2 and "takes `T` from its references" in result.err, result
        assert "https://REGISTRY/subjects/a%2Fb-value/versions/3" in result.err
        assert self.diff(folder, {**reply, "schema": json.dumps(OLD)}).rules == BREAK

    def test_a_context_is_no_part_of_the_topic(self, folder):
        reply = {"subject": ":.pro:a.b.c-value", "schema": json.dumps(OLD)}
        assert self.diff(folder, reply, OLD).report["schemas"][0]["topic"] == "a.b.c"


@pytest.mark.parametrize(
    "format", ["text", "json", "junit", "checkstyle", "sarif", "github", "gitlab"]
)
def test_a_notice_is_in_every_report(plain, format):
    plain.write("notes.txt", "")
    result = plain.run("check", "notes.txt", "--report", f"{format}=report", "--format", "concise")
    assert "notes.txt was not checked" in result.err
    assert "notes.txt was not checked" in (plain.path / "report").read_text()
