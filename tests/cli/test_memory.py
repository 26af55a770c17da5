"""What `check` remembers beyond the baseline: earlier versions, other branches, other copies."""

import time

import pytest

from support import PLAIN_RULES, Repository, enum, field, optional, places, record

FILE = "acua.event.cuenta-value.avsc"


def cuenta(*fields, **attributes):
    return record("Cuenta", field("id"), *fields, **attributes)


def commit_at(repo, days_ago, files):
    date = f"{int(time.time()) - days_ago * 86400} +0000"
    for name, content in files.items():
        repo.write(name, content)
    repo.git("add", "-A")
    repo.git("commit", "-qm", "change", env={"GIT_COMMITTER_DATE": date})


class TestNameReused:
    @pytest.fixture
    def removed(self, plain):
        plain.commit({FILE: cuenta(optional("x"))})
        plain.commit({FILE: cuenta()})
        plain.commit({FILE: cuenta(doc="edited")})
        return plain

    def test_with_another_type(self, removed):
        removed.write(FILE, cuenta(optional("x", "long")))
        [finding] = removed.json("check").findings
        assert (finding["rule"], finding["path"]) == ("field-name-reused", "x")
        assert "was once null or string" in finding["message"]
        earlier = removed.git("rev-parse", "--short=7", "HEAD~2")
        assert finding["related"][0]["file"] == f"{earlier}:{FILE}"

    def test_with_its_old_type(self, removed):
        removed.write(FILE, cuenta(optional("x")))
        assert removed.json("check").findings == []

    def test_only_in_a_protected_direction(self, plain):
        plain.commit({FILE: cuenta(optional("x", "int"))})
        plain.commit({FILE: cuenta()})
        plain.write(FILE, cuenta(optional("x", "long")))
        assert plain.json("check", "--mode", "backward").findings == []
        assert plain.json("check", "--mode", "forward").rules == ["field-name-reused"]

    def test_with_another_unit(self, plain):
        def stamp(unit):
            return optional("x", {"type": "long", "logicalType": f"timestamp-{unit}"})

        plain.commit({FILE: cuenta(stamp("millis"))})
        plain.commit({FILE: cuenta()})
        plain.write(FILE, cuenta(stamp("micros")))
        assert plain.json("check").rules == ["field-name-reused"]

    def test_across_a_move(self, removed):
        (removed.path / "events").mkdir()
        removed.git("mv", FILE, "events")
        removed.commit()
        removed.write(f"events/{FILE}", cuenta(optional("x", "long")))
        assert removed.json("check").rules == ["field-name-reused"]

    def test_with_a_type_from_a_file_that_is_gone(self, plain):
        plain.commit({FILE: cuenta(optional("x", "T")), "T.avsc": record("T", field("a"))})
        plain.git("rm", "T.avsc")
        plain.commit({FILE: cuenta()})
        plain.write(FILE, cuenta(optional("x", record("T", field("a", "int")))))
        assert plain.json("check").rules == ["field-name-reused"]

    def test_a_shallow_clone_says_that_it_could_not_look(self, removed, folder):
        folder.execute("git", "clone", "--depth=1", removed.path.as_uri(), ".")
        folder.write(FILE, cuenta(optional("x", "long")))
        result = folder.json("check")
        assert (result.status, result.findings) == (0, [])
        assert "this clone is shallow" in result.report["notices"][0]


class TestBranchConflict:
    @pytest.fixture
    def parted(self, plain):
        plain.commit({FILE: cuenta(optional("y", "int"))})
        plain.commit({FILE: cuenta(optional("y", "int"), optional("x", "int"))})
        plain.git("checkout", "-b", "feature", "main~")
        return plain

    def test_both_add_a_field(self, parted):
        parted.write(FILE, cuenta(optional("y", "int"), optional("x")))
        [finding] = parted.json("check").findings
        assert (finding["rule"], finding["related"][0]["file"]) == (
            "branch-conflict",
            f"main:{FILE}",
        )
        assert parted.json("check", "--merge-base", "main").rules == ["branch-conflict"]
        assert parted.json("check", "--against", "main~").findings == []

    def test_both_add_it_alike(self, parted):
        parted.write(FILE, cuenta(optional("y", "int"), optional("x", "int")))
        assert parted.json("check").findings == []

    def test_a_field_that_only_this_branch_alters(self, parted):
        parted.write(FILE, cuenta(optional("y")))
        assert parted.json("check").rules == ["type-changed"]

    def test_after_the_other_branch_moved_the_file(self, parted):
        parted.git("checkout", "main")
        parted.git("mv", FILE, "cuenta.avsc")
        parted.commit()
        parted.git("checkout", "feature")
        parted.write(FILE, cuenta(optional("y", "int"), optional("x")))
        assert parted.json("check").rules == ["branch-conflict"]

    def test_with_a_release_branch(self, plain):
        plain.commit({".avrolint.json": PLAIN_RULES | {"branches": ["main", "release/*"]}})
        plain.commit({FILE: cuenta()})
        plain.git("checkout", "-b", "release/1")
        plain.commit({FILE: cuenta(optional("x", "int"))})
        plain.git("checkout", "main")
        plain.commit({"README": ""})
        plain.write(FILE, cuenta(optional("x")))
        assert "release/1 has made it" in plain.json("check").findings[0]["message"]


class TestCopies:
    @staticmethod
    def holder(name, *extra, **attributes):
        return record(name, field("m", record("Money", field("cents"), *extra, **attributes)))

    @pytest.fixture
    def environments(self, plain):
        plain.commit({f"{e}/{n}.avsc": self.holder(n) for e in ("pre", "pro") for n in "AB"})
        return plain

    def test_one_environment_changes_as_a_whole(self, environments):
        for name in "AB":
            environments.write(f"pre/{name}.avsc", self.holder(name, optional("x")))
        assert environments.json("check").findings == []

    def test_one_copy_changes(self, environments):
        environments.write("pro/A.avsc", self.holder("A", optional("x")))
        [finding] = environments.json("check").findings
        assert (finding["rule"], finding["related"][0]["file"]) == (
            "type-copies-diverged",
            "pro/B.avsc",
        )

    def test_docs_do_not_count(self, environments):
        environments.write("pro/A.avsc", self.holder("A", doc="An amount"))
        assert environments.json("check").findings == []

    def test_copies_that_never_agreed(self, plain):
        plain.commit({"A.avsc": self.holder("A"), "B.avsc": self.holder("B", optional("y"))})
        plain.write("A.avsc", self.holder("A", optional("x")))
        assert plain.json("check").findings == []


class TestWindow:
    @pytest.mark.parametrize(("days", "rules"), [(29, ["field-removed-without-default"]), (31, [])])
    def test_a_version_counts_until_it_has_been_replaced_long_enough(self, repo, days, rules):
        commit_at(repo, 400, {".avrolint.json": PLAIN_RULES, FILE: cuenta(field("x"))})
        commit_at(repo, days, {FILE: cuenta(field("x", default=""))})
        repo.write(FILE, cuenta())
        assert repo.json("check").rules == []
        assert repo.json("check", "--transitive=30d").rules == rules

    def test_an_override_sets_it_for_one_topic(self, plain):
        overrides = [{"topics": ["a"], "transitive": "7d"}]
        plain.write(".avrolint.json", PLAIN_RULES | {"overrides": overrides})
        for fields in ([field("x")], [field("x", default="")]):
            plain.commit({f"{name}-value.avsc": record(name, *fields) for name in "ab"})
        for name in "ab":
            plain.write(f"{name}-value.avsc", record(name))
        assert places(plain.json("check")) == [("a-value.avsc", "field-removed-without-default")]

    @pytest.mark.parametrize(("depth", "status"), [(1, 2), (2, 1)])
    def test_a_shallow_clone_must_reach_past_it(self, repo, tmp_path, depth, status):
        commit_at(repo, 500, {".avrolint.json": PLAIN_RULES})
        commit_at(repo, 400, {FILE: cuenta(field("x"))})
        commit_at(repo, 3, {FILE: cuenta(field("x", default=""))})
        repo.git("clone", f"--depth={depth}", repo.path.as_uri(), tmp_path / "clone")
        clone = Repository(tmp_path / "clone")
        clone.write(FILE, cuenta())
        assert clone.run("check", "--transitive=30d").status == status

    @pytest.mark.parametrize("value", ["30", "d", "-1d", "1w", "99999999999d"])
    def test_bad_value(self, plain, value):
        assert "as in --transitive=30d" in plain.run("check", f"--transitive={value}").err
        plain.write(".avrolint.json", {"transitive": value})
        assert ".avrolint.json:2:17" in plain.run("check").err


class TestReleasedAcceptance:
    @staticmethod
    def kinds(*symbols, kind="string", **default):
        return cuenta(field("t", enum("T", *symbols, **default)), field("other", kind))

    @pytest.fixture
    def accepted(self, plain):
        plain.commit({FILE: self.kinds("A")})
        plain.write(FILE, self.kinds("A", "UNKNOWN", default="UNKNOWN"))
        assert plain.run("check", "--accept", "all consumers have upgraded").status == 0
        return plain

    def test_settles_the_member(self, accepted):
        accepted.commit()
        accepted.write(FILE, self.kinds("A", "UNKNOWN", "B", default="UNKNOWN"))
        assert accepted.json("check", "--transitive").rules == []

    def test_but_not_before_it_is_released(self, accepted):
        accepted.write(FILE, self.kinds("A", "UNKNOWN", "B", default="UNKNOWN"))
        assert accepted.json("check", "--transitive").rules == ["enum-symbol-added"]

    def test_and_no_other_member(self, accepted):
        relaxed = self.kinds("A", "UNKNOWN", default="UNKNOWN")
        relaxed["fields"][2]["default"] = ""
        accepted.commit({FILE: relaxed})
        del relaxed["fields"][2]
        accepted.write(FILE, relaxed)
        assert accepted.json("check", "--transitive").rules == ["field-removed-without-default"]
