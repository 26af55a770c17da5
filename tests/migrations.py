"""What the tests of `migrate` and of the findings' help share."""

import json


def plan(folder, old, new, *options):
    """Plans from old.avsc to new.avsc, and writes the steps under steps/."""
    folder.write("old.avsc", old)
    folder.write("new.avsc", new)
    return folder.json("migrate", "old.avsc", "new.avsc", "-o", "steps", *options)


def step_files(folder, result):
    assert result.status == 0, result
    return [folder.path / step["files"][0]["file"] for step in result.report["steps"]]


def step_schemas(folder, result):
    return [json.loads(file.read_bytes()) for file in step_files(folder, result)]


def compare(folder, before, after, *options):
    folder.write("before.avsc", before)
    folder.write("after.avsc", after)
    return folder.json(
        "diff", "before.avsc", "after.avsc", "--select", "schema,evolution,runtime", *options
    )
