"""avrolint's own source as a user would get it, for the tests that build and install it."""

import os
import shutil
import subprocess

from support import PROGRAM, ROOT, Repository

# The tests that build it are about how it is delivered, not about its speed.
QUICK_BUILD = {"CFLAGS": "-O0"}


def publish_source(path):
    """A repository of the files as they are now, committed or not. Its URL is `url(repository)`."""
    shutil.copytree(ROOT, path, ignore=shutil.ignore_patterns(".git", "build", "__pycache__"))
    repository = Repository(path)
    repository.commit()
    return repository


def tool(name):
    """A program that scripts/bootstrap installs from PyPI."""
    path = ROOT / "build/tools/python/bin" / name
    assert path.exists(), f"{name} is missing: run scripts/bootstrap test-all"
    return path


def url(repository):
    return repository.path.as_uri()


def path_with_program(folder):
    """A PATH on which the program under test is `avrolint`."""
    folder.mkdir()
    (folder / "avrolint").symlink_to(PROGRAM)
    return f"{folder}{os.pathsep}{os.environ['PATH']}"


def path_without(folder, *absent):
    """A PATH that has every command of the present one but these."""
    folder.mkdir()
    seen = set(absent)
    for directory in filter(os.path.isdir, os.environ["PATH"].split(os.pathsep)):
        for name in set(os.listdir(directory)) - seen:
            (folder / name).symlink_to(os.path.abspath(os.path.join(directory, name)))
            seen.add(name)
    return str(folder)


def flags_that_hide(folder, *absent):
    """CPPFLAGS under which the compiler finds every system header but these."""
    said = subprocess.run(
        ["cc", "-E", "-v", "-x", "c", os.devnull], capture_output=True, text=True, check=True
    ).stderr
    searched = [line.strip() for line in said.splitlines() if line.startswith(" /")]
    flags = ["-nostdinc"]
    for number, directory in enumerate(filter(os.path.isdir, searched)):
        copy = folder / str(number)
        copy.mkdir(parents=True)
        for name in set(os.listdir(directory)) - set(absent):
            (copy / name).symlink_to(os.path.join(directory, name))
        flags.append(f"-isystem {copy}")
    return " ".join(flags)
