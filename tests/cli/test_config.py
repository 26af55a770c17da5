"""Every key of .avrolint.json, and what a mistake in it gets."""

import os

import pytest

from support import TOPIC, enum, event, field, optional, record

CONFIG = ".avrolint.json"
FILE = f"{TOPIC}-value.avsc"
MISMATCH = ["namespace-topic-mismatch"]


def lint(folder, config, files):
    for name, content in {CONFIG: config, **files}.items():
        folder.write(name, content)
    result = folder.json("lint", ".")
    assert result.status != 2, result
    return result


class TestFinding:
    def test_nearest_above_wins_and_its_paths_are_its_own(self, folder):
        folder.write(CONFIG, "{")
        folder.write(f"team/{CONFIG}", {"exclude": ["schemas/bad.avsc"]})
        folder.write("team/schemas/bad.avsc", "{")
        folder.write(f"team/schemas/{FILE}", event())
        assert folder.run("lint", ".", cwd="team/schemas").status == 0

    def test_option_names_another(self, folder):
        folder.write(CONFIG, "{")
        folder.write("ci/lax.json", {"rules": {"topic": "off"}})
        folder.write(FILE, event(namespace="other"))
        assert folder.run("lint", ".", "--config", "ci/lax.json").status == 0

    def test_from_a_pipe_its_paths_start_here(self, folder):
        folder.write("bad.avsc", "{")
        folder.write(FILE, event())
        config = b'{"exclude": ["bad.avsc"]}'
        assert folder.run("lint", ".", "--config", "/dev/stdin", stdin=config).status == 0

    def test_missing_one_is_an_error(self, folder):
        result = folder.run("lint", ".", "--config", "gone.json")
        assert result.status == 2
        assert "gone.json" in result.err

    def test_may_have_comments_and_a_byte_order_mark(self, folder):
        text = '\ufeff{ // años\r\n"rules": {"topic": "off"}}'
        assert lint(folder, text, {FILE: event(namespace="elsewhere")}).rules == []


@pytest.mark.parametrize(
    ("text", "column", "words"),
    [
        ('{"exlude": []}', 2, '"exclude"'),
        ('{"topics": {"tenant": []}}', 13, '"tenants"'),
        ('{"mode": "both"}', 10, '"backward"'),
        ('{"mode": 1}', 10, '"backward"'),
        ('{"mode": "full", "mode": "full"}', 18, "mode"),
        ('{"mode": "full" "rules": {}}', 16, ","),
        ("[]", 1, "object"),
        ('{"exclude": "vendor"}', 13, "array"),
        ('{"shared": [1]}', 13, "string"),
        ('{"branches": [""]}', 15, "empty"),
        ('{"envelope": true}', 14, "string"),
        ('{"topics": []}', 12, "object"),
        ('{"topics": {"files": {"a": 1}}}', 28, "string"),
        ('{"topics": {"paths": ["a/*"]}}', 23, "{topic}"),
        ('{"topics": {"paths": ["{topic}/../a"]}}', 23, '".."'),
        ('{"topics": {"paths": ["a/{topic}/.."]}}', 23, '".."'),
        ('{"topics": {"multitenant": ["{base}"]}}', 29, "{tenant}"),
        ('{"topics": {"multitenant": ["{base}.{tenant}"]}}', 13, '"tenants"'),
        ('{"topics": {"hyphenAsUnderscore": "yes"}}', 35, "hyphenAsUnderscore"),
        ('{"topics": {"pattern": "("}}', 24, "regular expression"),
        ('{"topics": {"pattern": "\\\\d+"}}', 24, "[0-9]"),
        ('{"topics": {"pattern": "((a{99}){99}){99}"}}', 24, "repeats"),
        ('{"rules": []}', 11, "object"),
        ('{"rules": {"topic-nmae": "off"}}', 12, "topic-name"),
        ('{"rules": {"topic": "loud"}}', 21, "warning"),
    ],
)
def test_mistake_is_located(folder, text, column, words):
    folder.write(CONFIG, text)
    folder.write(FILE, event())
    result = folder.run("lint", ".")
    assert (result.status, result.out) == (2, "")
    assert f"{CONFIG}:1:{column}" in result.err
    assert words in result.err


@pytest.mark.parametrize("command", [["check"], ["diff", FILE, FILE], ["docs", "-o", "site", "."]])
def test_every_command_reads_it(repo, command):
    repo.commit({CONFIG: {"exlude": []}, FILE: event()})
    result = repo.run(*command)
    assert result.status == 2
    assert "exlude" in result.err


def test_mode_and_its_override(folder):
    folder.write(CONFIG, {"mode": "forward"})
    folder.write("old.avsc", event())
    folder.write(FILE, event(field("iban")))
    assert folder.run("diff", "old.avsc", FILE).status == 0
    assert folder.run("diff", "old.avsc", FILE, "--mode", "full").status == 1


class TestExclude:
    @pytest.mark.parametrize("glob", ["vendor/**", "vendor", "./vendor/", "/vendor", "**/b?d.*"])
    def test_spellings(self, folder, glob):
        files = {"vendor/x/bad.avsc": "{", FILE: event()}
        assert lint(folder, {"exclude": [glob]}, files).findings == []

    def test_star_stays_in_its_folder(self, folder):
        assert lint(folder, {"exclude": ["*.avsc"]}, {"x/bad.avsc": "{"}).rules == ["invalid-json"]

    def test_excluded_files_define_no_types(self, folder):
        files = {"vendor/Id.avsc": enum("x.Id", "A"), FILE: event(field("id", "x.Id"))}
        assert lint(folder, {"exclude": ["vendor"]}, files).rules == ["undefined-type"]

    def test_holds_for_named_files(self, folder):
        lint(folder, {"exclude": ["vendor"]}, {"vendor/bad.avsc": "{", FILE: event()})
        assert folder.json("lint", "vendor/bad.avsc", FILE).findings == []

    def test_holds_for_check(self, repo):
        repo.commit({CONFIG: {"exclude": ["vendor"]}, "vendor/a.avsc": record("A")})
        repo.write("vendor/a.avsc", "{")
        repo.write("vendor/b.avsc", "{")
        assert repo.json("check").findings == []


def test_shared_files_are_no_events(folder):
    files = {"common/Dinero.avsc": record("Dinero")}
    assert "envelope-field-missing" in lint(folder, {}, files).rules
    assert lint(folder, {"shared": ["common/**"]}, files).findings == []


def test_type_paths_define_types_and_are_not_linted(folder):
    folder.write("types/Id.avsc", record("x.Id", field("a", "int", logicalType="date")))
    folder.write(f"team/{CONFIG}", {"typePaths": ["../types"]})
    folder.write(f"team/schemas/{FILE}", event(field("id", "x.Id")))
    assert folder.json("lint", ".", cwd="team/schemas").findings == []


def test_the_name_of_the_configurations_folder_is_no_template(folder):
    folder.write(f"{{topic}}/{CONFIG}", {"topics": {"paths": ["{topic}/*.avsc"]}})
    folder.write("{topic}/otro/Cuenta.avsc", event())
    [finding] = folder.json("lint", ".", cwd="{topic}").findings
    assert finding["rule"] == "namespace-topic-mismatch" and "otro" in finding["message"]


def test_missing_type_path(folder):
    folder.write(CONFIG, {"typePaths": ["gone"]})
    folder.write(FILE, event())
    result = folder.run("lint", ".")
    assert result.status == 2
    assert "typePaths" in result.err


class TestEnvelope:
    ENVELOPE = record(
        "Sobre",
        field("meta", record("Meta", field("origen"))),
        field(
            "cuando", {"type": "long", "logicalType": "timestamp-millis"}, alsoAccepts=["string"]
        ),
        field("datos", record("Any")),
    )

    def judge(self, folder, **types):
        types = {"meta": record("M", field("origen")), "cuando": "string", "datos": "int", **types}
        fields = [field(name, kind) for name, kind in types.items() if kind]
        files = {"sobre.avsc": self.ENVELOPE, FILE: record("E", *fields, namespace=TOPIC)}
        result = lint(folder, {"envelope": "sobre.avsc"}, files)
        return [(finding["rule"], finding["file"]) for finding in result.findings]

    def test_replaces_the_built_in_one(self, folder):
        assert self.judge(folder) == []

    @pytest.mark.parametrize("types", [{"datos": None}, {"meta": record("M")}])
    def test_missing_field(self, folder, types):
        assert self.judge(folder, **types) == [("envelope-field-missing", FILE)]

    @pytest.mark.parametrize("kind", ["long", ["null", "string"]])
    def test_wrong_type(self, folder, kind):
        assert self.judge(folder, cuando=kind) == [("envelope-field-type", FILE)]

    def test_may_use_shared_types(self, repo):
        envelope = record("Sobre", field("meta", "x.Meta"))
        meta = record("x.Meta", field("origen"))
        repo.commit({CONFIG: {"envelope": "sobre.avsc"}, "sobre.avsc": envelope, "Meta.avsc": meta})
        assert repo.run("check").status == 0
        repo.write(FILE, record("E", field("meta", record("M")), namespace=TOPIC))
        assert repo.json("check").rules == ["envelope-field-missing"]

    @pytest.mark.parametrize("content", [None, "{", '"string"', record("S", field("a", "Gone"))])
    def test_unusable(self, folder, content):
        folder.write(CONFIG, {"envelope": "sobre.json"})
        folder.write(FILE, event())
        if content:
            folder.write("sobre.json", content)
        result = folder.run("lint", ".")
        assert result.status == 2
        assert "sobre.json" in result.err


class TestTopics:
    @pytest.mark.parametrize(
        ("template", "path"),
        [
            ("schemas/{topic}/*.avsc", "schemas/pagos/A.avsc"),
            ("schemas/{topic}", "schemas/pagos/v1/A.avsc"),
            ("**/{topic}.avsc", "a/b/pagos.avsc"),
            ("**/{topic}.avsc", "a/b/pagos.v2.avsc"),
            ("*/topic-{topic}/*", "a/topic-pagos/A.avsc"),
        ],
    )
    def test_paths(self, folder, template, path):
        config = {"topics": {"paths": [template]}}
        assert lint(folder, config, {path: event(namespace="pagos")}).findings == []
        result = lint(folder, config, {path: event()})
        assert result.rules == MISMATCH
        assert "`pagos`" in result.findings[0]["message"]

    def test_files_beat_the_name_and_yield_to_the_option(self, folder):
        config = {"topics": {"files": {f"./{FILE}": "pagos"}}}
        assert lint(folder, config, {FILE: event()}).rules == MISMATCH
        assert "topics.files" in folder.run("lint", FILE).out
        assert folder.json("lint", FILE, "--topic", TOPIC).findings == []

    @pytest.mark.parametrize(
        ("topic", "rules"),
        [(f"{TOPIC}.sur", []), (f"sur-{TOPIC}", []), (TOPIC, []), (f"{TOPIC}.este", MISMATCH)],
    )
    def test_tenants(self, folder, topic, rules):
        topics = {"multitenant": ["{base}.{tenant}", "{tenant}-{base}"], "tenants": ["sur"]}
        assert lint(folder, {"topics": topics}, {f"{topic}-value.avsc": event()}).rules == rules

    @pytest.mark.parametrize(("allowed", "rules"), [(True, []), (False, MISMATCH)])
    def test_hyphen_as_underscore(self, folder, allowed, rules):
        files = {"a.b.c-d-value.avsc": event(namespace="a.b.c_d")}
        assert lint(folder, {"topics": {"hyphenAsUnderscore": allowed}}, files).rules == rules

    @pytest.mark.parametrize(("topic", "rules"), [(TOPIC, []), ("acua.cuenta", ["topic-name"])])
    def test_pattern(self, folder, topic, rules):
        config = {"topics": {"pattern": r"^[a-z]+\.event\.[a-z_]+$"}}
        assert lint(folder, config, {f"{topic}-value.avsc": event(namespace=topic)}).rules == rules


class TestRules:
    @pytest.mark.parametrize("severity", ["error", "warning", "note"])
    def test_severity(self, folder, severity):
        result = lint(folder, {"rules": {"topic-unknown": severity}}, {"a.avsc": event()})
        assert [finding["severity"] for finding in result.findings] == [severity]
        assert result.status == (severity == "error")

    def test_rule_beats_its_group_in_any_order(self, folder):
        rules = {"topic-unknown": "error", "topic": "off"}
        files = {"a.avsc": event(), FILE: event(namespace="elsewhere")}
        assert lint(folder, {"rules": rules}, files).rules == ["topic-unknown"]

    def test_select_brings_back_what_is_off(self, folder):
        lint(folder, {"rules": {"topic": "off"}}, {FILE: event(namespace="other")})
        assert folder.json("lint", ".", "--select", MISMATCH[0]).rules == MISMATCH

    def test_unusable_file_is_always_reported(self, folder):
        assert lint(folder, {"rules": {"schema": "off"}}, {"a.avsc": "{"}).status == 1


class TestChange:
    STRICTER = {"topics": {"pattern": "^x"}}

    def test_touches_every_schema(self, repo):
        repo.commit({FILE: event(), "bad.avsc": "{"})
        repo.write(CONFIG, self.STRICTER)
        assert repo.json("check").rules == ["invalid-json", "topic-name"]
        assert repo.json("check", "--staged").findings == []

    def test_does_not_fail_what_was_released(self, repo):
        repo.commit({FILE: event()})
        repo.write(CONFIG, self.STRICTER)
        result = repo.json("check")
        assert (result.status, result.rules) == (0, ["topic-name"])

    def test_timestamp_is_no_change(self, repo):
        repo.commit({FILE: event(), CONFIG: self.STRICTER})
        os.utime(repo.path / CONFIG, (1, 1))
        assert repo.json("check").findings == []

    def test_deletion_is_one(self, repo):
        repo.commit({"bad.avsc": "{", CONFIG: {"exclude": ["bad.avsc"]}})
        repo.git("rm", CONFIG)
        assert repo.json("check").rules == ["invalid-json"]

    def test_of_the_envelope_is_one(self, repo):
        repo.commit({CONFIG: {"envelope": "s.json"}, "s.json": record("S"), FILE: event()})
        repo.write("s.json", record("S", optional("origen")))
        assert repo.json("check").rules == ["envelope-field-missing"]

    def test_between_folders(self, folder):
        folder.write(f"old/{FILE}", event())
        folder.write(FILE, event())
        folder.write(CONFIG, self.STRICTER)
        assert folder.json("check", "--against", "old").rules == ["topic-name"]
        folder.write(f"old/{CONFIG}", self.STRICTER)
        assert folder.json("check", "--against", "old").findings == []
