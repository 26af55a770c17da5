"""The commands of avrolint-tutorial(7) print what it shows."""

import os
import re
import time

from support import PROGRAM, ROOT

PAGE = (ROOT / "man/avrolint-tutorial.7").read_text().replace("\\&", "").replace("\\e\n", "")
FIRST_DAY, A_WEEK_LATER = PAGE.split(".Ss A week later\n")
ON_PATH = {"PATH": f"{PROGRAM.parent}{os.pathsep}{os.environ['PATH']}"}


def edit(folder, diff):
    old, new = ("\n".join(re.findall(rf"^\{sign} (.*)", diff, re.MULTILINE)) for sign in "-+")
    [file] = [
        f for f in (folder.path / "schemas").iterdir() if f.is_file() and old in f.read_text()
    ]
    file.write_text(file.read_text().replace(old, new, 1))


def follow(folder, text, days_ago=0):
    """Makes the edits and runs the commands. Gives each command, what is shown and what came."""
    env = ON_PATH | {"GIT_COMMITTER_DATE": f"{int(time.time()) - days_ago * 86400} +0000"}
    sessions = []
    for example in re.findall(r"^\.Bd -literal.*?\n(.*?)^\.Ed", text, re.DOTALL | re.MULTILINE):
        if example.startswith("-"):
            edit(folder, example)
        for session in re.split(r"^\$ ", example, flags=re.MULTILINE)[1:]:
            command, shown = session.split("\n", 1)
            cwd = "schemas" if (folder.path / "schemas").exists() else "."
            result = folder.execute("sh", "-c", f"exec 2>&1; {command}", env=env, cwd=cwd)
            sessions.append((command, shown, result.out))
    assert len(sessions) == text.count("\n$ ") > 0
    return sessions


def assert_as_shown(sessions):
    """The page breaks long lines, and has three dots for what it leaves out."""
    for command, shown, printed in sessions:
        pattern = ".*".join(re.escape(" ".join(part.split())) for part in shown.split("..."))
        assert re.fullmatch(pattern, " ".join(printed.split())), f"$ {command}\n{printed}"


def test_the_first_day(folder):
    assert_as_shown(follow(folder, FIRST_DAY))


def test_a_week_later(folder):
    follow(folder, FIRST_DAY, days_ago=8)
    assert_as_shown(follow(folder, A_WEEK_LATER))
