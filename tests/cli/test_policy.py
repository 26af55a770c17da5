"""Each schema obeys its nearest configuration, the overrides that match it, and the options."""

import json

import pytest

from support import PLAIN_RULES, Repository, enum, event, field, places, record

CONFIG, ACCEPTED = ".avrolint.json", ".avrolint-accepted.json"
OLD, NEW = record("R", field("a")), record("R", field("a", "long"))


def entries(folder, name=ACCEPTED):
    return json.loads((folder.path / name).read_text())["accepted"]


class TestNearest:
    @pytest.fixture
    def teams(self, plain):
        plain.commit({f"a/{CONFIG}": PLAIN_RULES, f"b/{CONFIG}": PLAIN_RULES | {"mode": "none"}})
        plain.commit({f"{team}/r.avsc": OLD for team in "abc"})
        for team in "abc":
            plain.write(f"{team}/r.avsc", NEW)
        return plain

    def test_the_same_findings_from_any_folder(self, teams):
        reports = [teams.json("check", cwd=folder).findings for folder in (".", "a", "b", "c")]
        assert [f["file"] for f in reports[0]] == ["a/r.avsc", "c/r.avsc"]
        assert len({frozenset(f["fingerprint"] for f in report) for report in reports}) == 1

    def test_configurations_do_not_inherit(self, plain):
        plain.write(f"a/{CONFIG}", {})
        plain.write("a/r.avsc", OLD)
        assert "envelope-field-missing" in plain.json("lint", ".").rules

    def test_option_governs_every_file(self, teams):
        assert len(teams.json("check", "--config", CONFIG).findings) == 3

    def test_twins_have_their_own_fingerprints_and_acceptances(self, teams):
        teams.write(f"b/{CONFIG}", PLAIN_RULES)
        assert len({f["fingerprint"] for f in teams.json("check").findings}) == 3
        assert teams.run("check", "--accept", "empty", "b").status == 0
        assert [entry["file"] for entry in entries(teams, f"b/{ACCEPTED}")] == ["r.avsc"]
        assert [file for file, _ in places(teams.json("check"))] == ["a/r.avsc", "c/r.avsc"]

    def test_an_accepted_file_further_up_applies(self, plain):
        plain.commit({"a/r.avsc": OLD})
        plain.write("a/r.avsc", NEW)
        plain.run("check", "--accept", "empty")
        plain.write(f"a/{CONFIG}", PLAIN_RULES)
        assert plain.json("check", cwd="a").findings == []

    def test_type_paths_serve_only_their_own_schemas(self, plain, folder):
        for team, symbol in (("a", "A"), ("b", "B")):
            library = folder.write(f"{team}/T.avsc", enum("T", symbol)).parent
            plain.write(f"{team}/{CONFIG}", PLAIN_RULES | {"typePaths": [str(library)]})
            plain.write(f"{team}/r.avsc", record("R", field("t", "T", default=symbol)))
        assert plain.json("lint", ".").findings == []
        plain.write("c/r.avsc", record("R", field("t", "T")))
        assert places(plain.json("lint", ".")) == [("c/r.avsc", "undefined-type")]

    def test_a_folder_with_its_own_configuration_is_not_excluded_from_above(self, teams):
        teams.write(CONFIG, PLAIN_RULES | {"exclude": ["a", "c"]})
        assert ("a/r.avsc", "type-changed") in places(teams.json("check"))
        assert teams.json("lint", ".").report["summary"]["schemas"] == 2

    def test_an_invalid_one_stops_the_run(self, teams):
        teams.write(f"a/{CONFIG}", {"mode": "ful"})
        assert f"a/{CONFIG}:2:11" in teams.run("check").err

    def test_above_the_repository_it_accepts_inside(self, folder):
        folder.write(CONFIG, PLAIN_RULES)
        repo = Repository(folder.path / "repo")
        repo.commit({"r.avsc": OLD})
        repo.write("r.avsc", NEW)
        assert repo.run("check", "--accept", "empty").status == 0
        assert [entry["file"] for entry in entries(repo)] == ["r.avsc"]
        assert not (folder.path / ACCEPTED).exists()
        assert repo.run("check").status == 0


class TestOverrides:
    @staticmethod
    def changed(repo, *overrides, options=(), **more):
        names = ["audit/acua.audit.a-value.avsc", "acua.event.b-value.avsc"]
        repo.commit({CONFIG: PLAIN_RULES | {"overrides": overrides} | more})
        repo.commit({name: OLD | {"name": f"R{i}"} for i, name in enumerate(names)})
        for i, name in enumerate(names):
            repo.write(name, NEW | {"name": f"R{i}"})
        found = repo.json("check", *options).findings
        return {"audit" if "audit" in f["file"] else "event": f["severity"] for f in found}

    @pytest.mark.parametrize("match", [{"files": ["audit"]}, {"topics": ["acua.audit.*"]}])
    def test_by_file_or_topic(self, repo, match):
        assert self.changed(repo, match | {"mode": "none"}) == {"event": "error"}

    def test_later_entries_win(self, repo):
        first = {"files": ["**"], "rules": {"type-changed": "off"}}
        second = {"files": ["audit"], "rules": {"evolution": "warning"}}
        assert self.changed(repo, first, second) == {"audit": "warning"}

    def test_options_win(self, repo):
        found = self.changed(repo, {"files": ["**"], "mode": "none"}, options=["--mode", "full"])
        assert found == {"audit": "error", "event": "error"}

    def test_a_tenants_topic_matches_by_its_base(self, repo):
        topics = {"multitenant": ["{base}.{tenant}"], "tenants": ["a"]}
        found = self.changed(repo, {"topics": ["acua.audit"], "mode": "none"}, topics=topics)
        assert found == {"event": "error"}

    @pytest.mark.parametrize(
        ("override", "words"),
        [
            ({"mode": "none"}, "applies to nothing"),
            ({"files": "a"}, '"files" must be an array'),
            ({"files": ["a"], "exclude": []}, 'unknown key "exclude"'),
            ({"files": ["a"], "rules": {"type-chnged": "off"}}, "did you mean `type-changed`"),
            ("a", "must be an object"),
        ],
    )
    def test_mistakes(self, folder, override, words):
        folder.write(CONFIG, {"overrides": [override]})
        result = folder.run("lint", ".")
        assert result.status == 2 and words in result.err and f"{CONFIG}:" in result.err, result


def test_mode_none_still_wants_valid_schemas(folder):
    folder.write("old.avsc", OLD)
    folder.write("new.avsc", record("R", field("a", "int", default="x")))
    result = folder.json("old.avsc", "new.avsc", "--mode", "none", "--ignore", "envelope,topic")
    assert result.rules == ["invalid-default"]


@pytest.mark.parametrize("command", [["lint"], ["diff", "events/r.avsc"]])
@pytest.mark.parametrize("glob", ["types", "types/*.avsc", "**/T.avsc"])
def test_shared_files_define_types_for_one_file(folder, command, glob):
    folder.write(CONFIG, PLAIN_RULES | {"shared": [glob]})
    folder.write("types/T.avsc", enum("T", "A"))
    folder.write("events/r.avsc", record("R", field("t", "T")))
    assert folder.json(*command, "events/r.avsc").findings == []


class TestConfiguredSeverity:
    def test_reaches_the_users_of_a_shared_type(self, repo):
        user = event()
        kind = user["fields"][2]["type"] | {"name": "acua.Tipo"}
        user["fields"][2]["type"] = "acua.Tipo"
        rules = {"evolution": "off", "runtime": "off", "event-type-no-default": "error"}
        repo.commit(
            {CONFIG: {"rules": rules}, "acua.event.cuenta-value.avsc": user, "T.avsc": kind}
        )
        repo.write("T.avsc", enum("acua.Tipo", *kind["symbols"]))
        assert repo.json("check").rules == ["event-type-no-default"]

    def test_a_raised_warning_gets_its_proof(self, folder):
        folder.write(CONFIG, {"rules": PLAIN_RULES["rules"] | {"lossy-promotion": "error"}})
        folder.write("old.avsc", record("R", field("a", "long")))
        folder.write("new.avsc", record("R", field("a", "float")))
        command = ["old.avsc", "new.avsc", "--mode", "backward", "--counterexamples", "proofs"]
        [finding] = folder.json(*command).findings
        assert len(finding["counterexamples"] + finding["unproven"]) == 1

    @pytest.mark.parametrize(
        ("rule", "severity", "is_lowered"),
        [("event-type-not-enum", "warning", False), ("topic-per-event-type", "error", True)],
    )
    def test_only_a_lowered_error_is_called_so(self, repo, rule, severity, is_lowered):
        schema = event(namespace="acua.event.added")
        schema["fields"][2]["type"] = enum("Tipo", "ADDED") if is_lowered else "string"
        repo.commit({CONFIG: {"rules": {rule: severity}}, "acua.event.added-value.avsc": schema})
        repo.write("acua.event.added-value.avsc", schema | {"doc": "edited"})
        text = repo.run("check", "--select", rule).out
        assert f"warning[{rule}]" in text
        assert ("only a warning, since" in text) == is_lowered
