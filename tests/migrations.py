"""What the tests of `migrate` and of the findings' help share."""

import json
import shlex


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


def commit_step(repo, step):
    """Puts a step's files in place, and commits them once `check` passes."""
    for file in step["files"]:
        repo.write(file["replaces"], (repo.path / file["file"]).read_bytes())
    checked = repo.json("check")
    foretold = {each["rule"] for each in step["findings"]}
    news = {each["rule"] for each in checked.findings if each["group"] in ("evolution", "runtime")}
    assert news <= foretold <= set(checked.rules), checked
    assert (checked.status == 1) == bool(step["accept"])
    if step["accept"]:
        repo.run(*shlex.split(step["accept"])[1:])
        assert repo.run("check").status == 0
    repo.commit()


def commit_steps(repo, *arguments):
    result = repo.json("migrate", *arguments, "-o", "../steps")
    assert result.status == 0, result
    for step in result.report["steps"]:
        commit_step(repo, step)
    return result.report["steps"]
