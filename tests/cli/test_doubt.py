"""Where `check` cannot be sure what it compares, it finds out, or it does not pass."""

import json

import pytest

from one_break import BREAK, CONFIG, FILE, NEW, OLD, USER, change, idl, notices
from releases import ACCEPTED, accept, remove
from support import PLAIN_RULES, Repository, enum, field, optional, places, record

PULL_REQUEST = {"CI": "true", "CHANGE_TARGET": "main"}
OTHER = {"acua.event.otro-value.avsc": record("Otro")}


def on_branch(repo, files):
    repo.git("checkout", "-b", "feature")
    return repo.commit(files)


def clone(repo, tmp_path, *options):
    repo.git("clone", *options, repo.path.as_uri(), tmp_path / "clone")
    return Repository(tmp_path / "clone")


class TestGitsTricks:
    @pytest.mark.parametrize("options", [[], ["--against", "main"], ["--merge-base", "main"]])
    def test_a_tag_named_like_the_branch(self, plain, options):
        plain.commit({FILE: OLD})
        on_branch(plain, {FILE: NEW})
        plain.git("tag", "main")
        assert plain.json("check", *options).rules == BREAK

    def test_a_replaced_object(self, plain):
        plain.commit({FILE: OLD})
        on_branch(plain, {FILE: NEW})
        plain.git("replace", plain.git("rev-parse", f"main:{FILE}"), f"HEAD:{FILE}")
        assert plain.json("check").rules == BREAK

    @pytest.mark.parametrize("key", ["typePaths", "shared"])
    def test_a_submodule_whose_checkout_lags(self, plain, key):
        types = Repository(plain.path / "types")
        released = types.commit({"T.avsc": OLD})
        modules = '[submodule "types"]\npath = types\nurl = ./types\n'
        plain.commit({CONFIG: PLAIN_RULES | {key: ["types"]}, FILE: USER, ".gitmodules": modules})
        types.commit({"T.avsc": NEW})
        plain.git("add", "types")
        types.git("checkout", released)
        assert plain.json("check").rules == BREAK


class TestAgainstAFolder:
    def test_a_hidden_folder(self, folder):
        for side, schema in ("old", OLD), ("new", NEW):
            folder.write(f"{side}/.schemas/T.avsc", schema)
        result = folder.json("check", "--against", "../old", "--select", "evolution", cwd="new")
        assert result.rules == BREAK

    def test_an_import_from_above(self, folder):
        for side, kind in ("old", "int"), ("new", "string"):
            folder.write(f"{side}/common/t.avdl", idl(f"record T {{ {kind} a; }}"))
            folder.write(
                f"{side}/events/r.avdl", idl('import idl "../common/t.avdl"; record R { T t; }')
            )
        options = ["--against", "../../old/events", "--select", "evolution"]
        assert folder.json("check", *options, cwd="new/events").rules == BREAK


class TestTheReleasedBranch:
    def test_is_not_in_the_clone(self, plain, tmp_path):
        plain.commit({FILE: OLD})
        on_branch(plain, {FILE: NEW})
        plain.git("checkout", "main")
        result = clone(plain, tmp_path, "--depth=1", "-b", "feature").run("check")
        assert result.status == 2 and "git fetch --unshallow origin" in result.err

    @pytest.mark.parametrize("pattern", ["mian", "release/*"])
    def test_is_named_by_nothing(self, repo, pattern):
        repo.write(CONFIG, PLAIN_RULES | {"branches": [pattern]})
        repo.write(FILE, OLD)
        assert repo.run("check").status == 0
        repo.commit()
        assert repo.run("check").status == 2

    def test_is_named_by_a_nested_configuration(self, plain):
        plain.git("checkout", "-b", "develop")
        plain.commit({f"s/{CONFIG}": PLAIN_RULES | {"branches": ["develop"]}, f"s/{FILE}": OLD})
        on_branch(plain, {f"s/{FILE}": NEW})
        assert plain.json("check").rules == BREAK


class TestAPullRequest:
    TEXT = (
        "namespace a;\nschema R;\nenum E {{\n A,{}\n B,\n C,\n D,\n F\n}}{}\nrecord R {{ E e; }}\n"
    )

    @pytest.fixture
    def parted(self, plain):
        """The branch adds a symbol, while main takes away the default that made that safe."""
        plain.commit({"x.avdl": self.TEXT.format("", " = A;")})
        on_branch(plain, {"x.avdl": self.TEXT.format(" NEW,", " = A;")})
        plain.git("checkout", "main")
        plain.commit({"x.avdl": self.TEXT.format("", "")})
        plain.git("checkout", "feature")
        return plain

    def test_is_checked_as_it_will_be_merged(self, parted):
        assert parted.json("check").status == 0
        assert parted.json("check", env=PULL_REQUEST).rules == ["enum-symbol-added"]

    def test_in_gitlab_too(self, parted):
        env = {
            "CI_MERGE_REQUEST_TARGET_BRANCH_NAME": "main",
            "CI_MERGE_REQUEST_DIFF_BASE_SHA": parted.git("rev-parse", "main~"),
        }
        assert parted.json("check", env=env).rules == ["enum-symbol-added"]
        parted.git("branch", "-D", "main")
        assert parted.run("check", env=env).status == 2

    def test_with_what_the_build_has_edited_or_made(self, parted):
        parted.write("x.avdl", self.TEXT.format("", " = A;"))
        parted.write("made.avsc", "{")
        assert places(parted.json("check", env=PULL_REQUEST)) == [("made.avsc", "invalid-json")]
        assert parted.git("stash", "list") == ""

    def test_by_its_targets_new_configuration(self, plain):
        plain.commit({CONFIG: PLAIN_RULES | {"mode": "none"}, FILE: OLD})
        on_branch(plain, {FILE: NEW})
        plain.git("checkout", "main")
        plain.commit({CONFIG: PLAIN_RULES})
        plain.git("checkout", "feature")
        assert plain.json("check", env=PULL_REQUEST).rules == BREAK

    @pytest.mark.parametrize(("name", "status"), [("x.avdl", 2), ("README", 1)])
    def test_that_conflicts(self, parted, name, status):
        parted.commit({name: "// ours\n" + self.TEXT.format(" NEW,", " = A;")})
        parted.git("checkout", "main")
        parted.commit({name: "// theirs\n" + self.TEXT.format("", "")})
        parted.git("checkout", "feature")
        result = parted.run("check", env=PULL_REQUEST)
        assert result.status == status
        assert ("they conflict in x.avdl" in result.err) == (status == 2)

    def test_that_is_not_checked_out(self, plain):
        result = plain.run("check", env=PULL_REQUEST)
        assert result.status == 2 and "it is not the pull request" in result.err


class TestTheSettingsOfTheSameState:
    @pytest.mark.parametrize("options", [["--staged"], ["--to", "HEAD"]])
    @pytest.mark.parametrize("is_accepted", [False, True])
    def test_the_work_tree_has_no_say(self, plain, options, is_accepted):
        plain.commit({FILE: OLD})
        on_branch(plain, {FILE: NEW})
        accept(plain, {}) if is_accepted else plain.write(CONFIG, PLAIN_RULES | {"mode": "none"})
        assert plain.json("check").status == 0
        assert plain.json("check", *options).rules == BREAK
        plain.commit()
        assert plain.json("check", *options).status == 0

    @pytest.mark.parametrize("config", [{"branches": ["feature"]}, {"branches": ["mian"]}, "{"])
    def test_nor_in_the_choice_of_the_baseline(self, plain, config):
        plain.commit({FILE: OLD})
        on_branch(plain, {FILE: NEW})
        plain.write(CONFIG, config)
        plain.write("README", "Staged")
        plain.git("add", "README")
        assert plain.json("check", "--staged").rules == BREAK


class TestAReleasedFileThatCannotBeRead:
    @pytest.mark.parametrize("text", ["{", json.dumps(OLD).replace("}]", "},]"), "{}"])
    def test_is_replaced_by_its_last_readable_version(self, plain, text):
        plain.commit({FILE: OLD})
        assert change(plain, {FILE: text}, {FILE: OLD}).rules == []
        assert change(plain, {FILE: text + " "}, {FILE: NEW}).rules == BREAK

    def test_and_so_is_one_whose_type_went_missing(self, plain):
        plain.commit({FILE: USER, "T.avsc": OLD})
        remove(plain, "T.avsc")
        assert change(plain, {}, {"types/T.avsc": NEW}).rules == BREAK


class TestASubjectThatComesBack:
    @pytest.mark.parametrize(
        ("first", "later", "schema"),
        [
            (FILE, f"other/{FILE}", NEW | {"name": "Other"}),
            ("T.avsc", "other/U.avsc", NEW),
            ("T.avsc", "U.avsc", NEW | {"name": "U", "aliases": ["T"]}),
            ("T.avsc", "T.avsc", NEW | {"name": "U"}),
            ("T.avsc", FILE, NEW),
        ],
    )
    def test_is_compared_with_its_last_schema(self, plain, first, later, schema):
        plain.commit({first: OLD} | OTHER)
        remove(plain, first)
        assert "type-changed" in change(plain, {}, {later: schema}).rules

    def test_from_a_file_that_has_stayed(self, plain):
        plain.commit({"a.avdl": "record T { string a; } record U {}"})
        plain.commit({"a.avdl": "record U {}"})
        assert change(plain, {}, {"T.avsc": NEW}).rules == BREAK

    def test_after_it_was_renamed(self, plain):
        plain.commit({"T.avsc": OLD})
        accept(plain, {"T.avsc": OLD | {"name": "U", "aliases": ["T"]}})
        plain.commit()
        assert change(plain, {}, {"again/T.avsc": NEW}).rules == BREAK

    def test_after_its_schema_went_on_without_a_topic(self, plain):
        plain.commit({FILE: OLD})
        plain.git("mv", FILE, "T.avsc")
        assert notices(plain)[0].startswith(f"T.avsc (once {FILE}) is no longer the schema of the")
        assert change(plain, {}, {FILE: NEW}).rules == BREAK

    @pytest.mark.parametrize(("name", "other"), [(FILE, "a.b.c-value.avsc"), ("T.avsc", "U.avsc")])
    def test_beyond_the_history_at_hand(self, plain, tmp_path, name, other):
        plain.commit({name: OLD})
        plain.git("rm", name)
        accept(plain, {})
        plain.commit()
        shallow = clone(plain, tmp_path, "--depth=1")
        shallow.write(other, record("U"))
        assert shallow.json("check").rules == []
        shallow.write(f"moved/{name}", NEW)
        assert shallow.json("check").rules == ["baseline-unreadable"]


class TestSubjects:
    def test_a_rename_by_an_ide_asks_for_the_alias(self, plain):
        result = change(plain, {"T.avsc": OLD}, {"T.avsc": None, "U.avsc": NEW | {"name": "U"}})
        [finding] = result.findings
        assert (result.status, finding["rule"]) == (1, "schema-deleted")
        assert finding["help"].startswith("`U.avsc` is new in this change")

    def test_two_files_that_share_one_by_accident(self, plain):
        [finding] = change(plain, {"a/T.avsc": OLD}, {"b/Other.avsc": NEW}).findings
        assert "a/T.avsc has the same subject" in " ".join(finding["notes"])

    @pytest.mark.parametrize(("naming", "status"), [("topic", 1), ("topic-record", 0)])
    def test_a_second_root_for_a_topic(self, plain, naming, status):
        topics = {"paths": ["t/{topic}/*.avsc"], "subjects": naming}
        before = {CONFIG: PLAIN_RULES | {"topics": topics}, "t/a.b.c/T.avsc": OLD}
        assert change(plain, before, {"t/a.b.c/U.avsc": record("U")}).status == status

    def test_but_a_type_that_the_topics_event_uses_is_none(self, plain):
        before = {
            CONFIG: PLAIN_RULES | {"topics": {"paths": ["t/{topic}/*.avsc"]}},
            "t/a.b.c/R.avsc": record("R"),
        }
        after = {"t/a.b.c/R.avsc": record("R", optional("t", "T")), "t/a.b.c/T.avsc": OLD}
        assert change(plain, before, after).rules == []

    def test_a_typo_in_a_namespace_that_is_the_topic(self, plain):
        config = PLAIN_RULES | {"topics": {"fromNamespace": True}}
        before = {CONFIG: config, "T.avsc": OLD | {"namespace": "a.b.c"}}
        result = change(plain, before, {"T.avsc": OLD | {"namespace": "a.b.cc"}})
        messages = [finding["message"] for finding in result.findings]
        assert "this is no longer the schema of the topic a.b.c" in messages

    def test_a_branch_of_one_topic_does_not_meet_its_namesake_in_another(self, plain):
        first, second = "a.b.c-value.avsc", "a.b.d-value.avsc"
        before = {first: [OLD, record("A"), record("B")], second: [record("A"), record("B")]}
        after = {first: before[second], second: [NEW, record("A"), record("B")]}
        assert change(plain, before, after).rules == ["union-branch-added", "union-branch-removed"]

    @pytest.mark.parametrize("second", ["T.v2.avsc", "other/T.avsc"])
    def test_a_further_file_comes_as_the_topic_is_declared(self, plain, second):
        topics = {"files": dict.fromkeys(["T.avsc", second], "a.b.c")}
        after = {CONFIG: PLAIN_RULES | {"topics": topics}, second: NEW}
        assert change(plain, {"T.avsc": OLD}, after).rules == BREAK

    def test_nor_its_neighbour_that_has_its_name_as_an_alias(self, plain):
        first, second = "a.b.c-value.avsc", "a.b.d-value.avsc"
        before = {first: [enum("C", "A")], second: [enum("C", "A")]}
        holder = record("R", field("d", record("D", aliases=["C"])))
        inlined = ["null", record("S", field("c", enum("C", "A")))]
        result = change(plain, before, {first: [enum("C", "A"), holder], second: inlined})
        # Java's decoder applies the alias to the old C, which then matches no branch.
        rules = [rule for file, rule in places(result) if file == first]
        assert rules == ["union-misresolved", "union-branch-added"]

    def test_a_root_that_becomes_a_part_is_mentioned(self, plain):
        [notice] = change(plain, {"T.avsc": OLD}, {FILE: USER}).report["notices"]
        assert notice.startswith("`T` in T.avsc is now a shared type")

    def test_a_type_in_the_path_brings_its_users(self, plain):
        key = "acua.event.cuenta-key.avsc"
        after = {"t/T.avsc": record("T", field("a"), optional("b"))}
        result = change(plain, {"t/T.avsc": OLD, key: USER}, after, "t")
        assert result.rules == ["key-schema-changed"]

    @pytest.mark.parametrize(("kind", "rules"), [("int", []), ("string", ["type-copies-diverged"])])
    def test_tenants_must_agree(self, plain, kind, rules):
        topics = {"multitenant": ["{base}.{tenant}"], "tenants": ["costa", "sierra"]}
        before = {
            CONFIG: PLAIN_RULES | {"topics": topics},
            "a.b.c.costa-value.avsc": record("T", optional("x", "int"), optional("y")),
            "a.b.c.sierra-value.avsc": record("T"),
        }
        after = {"a.b.c.sierra-value.avsc": record("T", optional("x", kind))}
        assert change(plain, before, after).rules == rules

    @pytest.mark.parametrize(
        ("fields", "said"),
        [
            ([field("a"), optional("b")], []),
            ([field("a"), field("b")], ["`b` has no default, and the tenant `costa` lacks it"]),
            ([optional("b")], ["`a` is missing here, and has no default for the tenant `costa`"]),
        ],
    )
    def test_a_new_tenant_must_agree_on_required_fields(self, plain, fields, said):
        topics = {"multitenant": ["{base}.{tenant}"], "tenants": ["costa", "sierra"]}
        before = {CONFIG: PLAIN_RULES | {"topics": topics}, "a.b.c.costa-value.avsc": OLD}
        result = change(plain, before, {"a.b.c.sierra-value.avsc": record("T", *fields)})
        assert [finding["message"] for finding in result.findings] == said


@pytest.mark.parametrize("first", [{}, {"default": 1}])
def test_an_acceptance_holds_while_the_same_types_are_involved(plain, first):
    plain.commit({FILE: OLD})
    accept(plain, {FILE: record("T", field("a", "long", **first))})
    entries = (plain.path / ACCEPTED).read_text()
    plain.write(FILE, record("T", field("a", "long", default=0, doc="Later")))
    assert plain.json("check").status == 0, entries
    plain.write(FILE, record("T", field("a", "int", default=0)))
    assert plain.json("check").rules == BREAK
