"""A type that several files define: IDL beside JSON, environments, and numbered versions."""

import pytest

from support import field, places, record

CHANGED = "type-changed"
DIVERGED = "type-copies-diverged"


def idl(*declarations):
    return "\n".join(["namespace a.b.c;", *declarations, ""])


def holder(name, *fields):
    return record(f"a.b.c.{name}", field("p", record("P", *fields)))


def check(repo):
    return sorted(places(repo.json("check", "--select", "evolution")))


class TestAcceptedInIdl:
    @staticmethod
    def files(kind, sources, copies):
        text = idl("record A { P p; }", f"record P {{ {kind} v; }}")
        json = {name: holder(root, field("v", kind)) for name, root in copies.items()}
        return dict.fromkeys(sources, text) | json

    def change(self, repo, source, copies, others=()):
        repo.commit(self.files("int", [source, *others], copies))
        for name, content in self.files("string", [source], copies).items():
            repo.write(name, content)

    @pytest.mark.parametrize(
        ("source", "copy", "root", "others"),
        [
            ("a.b.c-value.avdl", "a.b.d-value.avsc", "B", []),
            ("a.b.c-value.avdl", "a.b.d-value.avsc", "A", []),
            ("a.avdl", "b.avsc", "B", []),
            ("pre/a.avdl", "pro/a.avsc", "A", []),
            ("pre/a.avdl", "pro/gen/A.avsc", "A", ["pro/a.avdl"]),
        ],
    )
    def test_excuses_no_other_schema(self, plain, source, copy, root, others):
        self.change(plain, source, {copy: root}, others)
        assert (copy, CHANGED) not in check(plain)
        assert plain.run("check", "--accept", "agreed", source).status == 0
        assert (copy, CHANGED) in check(plain)

    def test_excuses_no_other_change_to_the_generated_file(self, plain):
        self.change(plain, "a.avdl", {"gen/A.avsc": "A"})
        assert plain.run("check", "--accept", "agreed").status == 0
        plain.write("gen/A.avsc", holder("A", field("v", "boolean")))
        assert ("gen/A.avsc", CHANGED) in check(plain)

    def test_one_acceptance_of_everything_is_enough(self, plain):
        self.change(plain, "a.b.c-value.avdl", {"a.b.d-value.avsc": "B"})
        assert plain.run("check", "--accept", "agreed").status == 0
        assert check(plain) == []


class TestDiverged:
    BEFORE = "record P { int v = 0; }"
    AFTER = "record P {}"

    @pytest.mark.parametrize("added", ["enum E {X} = X;", "record Z {}", "record W { A a; }"])
    def test_environments_stay_twins_whatever_is_declared_first(self, plain, added):
        event = "record A { P p; }"
        plain.commit({f"{name}/a.avdl": idl(event, self.BEFORE) for name in ("pre", "pro")})
        plain.write("pre/a.avdl", idl(added, event, self.AFTER))
        assert check(plain) == []

    @pytest.mark.parametrize("has_second_event", [False, True])
    def test_two_events_that_both_declare_the_type_first(self, plain, has_second_event):
        def text(shared, name):
            second = f"record {name}2 {{}}" if has_second_event else ""
            return idl(shared, f"record {name} {{ P p; }}", second)

        plain.commit({f"{name}/events.avdl": text(self.BEFORE, name) for name in "AB"})
        plain.write("A/events.avdl", text(self.AFTER, "A"))
        assert check(plain) == [("A/events.avdl", DIVERGED)]

    @pytest.fixture
    def series(self, plain):
        plain.commit({f"{name}.v1.avsc": holder(name, field("v", default="")) for name in "AB"})
        plain.write("A.v2.avsc", holder("A"))
        return plain

    def test_two_series_that_move_on_together(self, series):
        series.write("B.v2.avsc", holder("B"))
        assert check(series) == []

    @pytest.mark.parametrize("latest", ["B.v1.avsc", "B.v2.avsc"])
    def test_a_series_whose_latest_version_stays_behind(self, series, latest):
        series.write(latest, holder("B", field("v", default="")))
        [finding] = series.json("check", "--select", "evolution").findings
        assert (finding["rule"], finding["related"][0]["file"]) == (DIVERGED, latest)
