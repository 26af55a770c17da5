"""What `undefined-type` says of the other files of a run."""

import pytest

from support import field, record


def finding(folder, name, others):
    folder.write("user.avsc", record("a.User", field("price", name)))
    for file, content in others.items():
        folder.write(file, content)
    findings = folder.json("lint", ".", "--select", "schema").findings
    [found] = [each for each in findings if each["rule"] == "undefined-type"]
    return str(found)


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("a.common.Mony", "a.common.Money"),
        ("z.Mony", "z.Money"),
        ("a.comon.Money", "a.common.Money"),
        ("strng", "string"),
    ],
)
def test_a_slip_in_another_files_name_is_recognised(folder, written, meant):
    names = ["a.common.Money", "z.Money", "a.Strong"]
    others = {f"{name}.avsc": record(name) for name in names}
    assert f'did you mean "{meant}"?' in finding(folder, written, others)


@pytest.mark.parametrize(
    ("file", "text", "is_blamed"),
    [
        ("other.avsc", "", False),
        ("other.avsc", '{"type": "record", "name": "Other", ', False),
        ("other.avsc", '{"type": "record", "name": "Money", ', True),
        ("Money.avsc", "", True),
    ],
)
def test_a_broken_file_is_blamed_only_if_it_mentions_the_type(folder, file, text, is_blamed):
    found = finding(folder, "a.common.Money", {file: text, "zzz.avsc": ""})
    assert (f"{file} may define it" in found) == is_blamed
    assert "zzz.avsc" not in found
