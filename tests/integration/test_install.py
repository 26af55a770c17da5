"""Installing from the archive and from a git URL, the packages, and the completions."""

import os
import re
import tarfile

import pytest

from snapshot import QUICK_BUILD, path_with_program, path_without, url
from support import ROOT, TOPIC, Folder, event, field

SCHEMA = f"{TOPIC}-value.avsc"
VERSION = re.search(r'"(\d.*)"', (ROOT / "src/base/version.h").read_text())[1]
COMMANDS = ["bundle", "check", "diff", "docs", "explain", "init", "lint", "migrate", "new"]
COMPLETIONS = ROOT / "scripts/completions"


def succeed(folder, *command, **options):
    result = folder.execute(*command, timeout=900, **options)
    assert result.status == 0, result
    return result.out


def make(folder, *arguments, **env):
    return succeed(folder, "make", "-s", f"-j{os.cpu_count()}", *arguments, env=QUICK_BUILD | env)


def files_under(path):
    return {str(file.relative_to(path)) for file in path.rglob("*") if not file.is_dir()}


def assert_does_the_main_job(program, repo):
    repo.commit({SCHEMA: event()})
    repo.write(SCHEMA, event(field("iban")))
    result = repo.execute(program, "check")
    assert result.status == 1 and "field-added-without-default" in result.out, result
    assert VERSION in succeed(repo, program, "--version")


@pytest.fixture(scope="module")
def archive(source):
    source.write("untracked.txt", "not for release")
    make(source, "dist")
    return source.path / f"build/avrolint-{VERSION}.tar.gz"


@pytest.fixture(scope="module")
def unpacked(archive, tmp_path_factory):
    """Built once, where there is no git."""
    place = Folder(tmp_path_factory.mktemp("unpacked"))
    succeed(place, "tar", "-xzf", archive)
    tree = Folder(place.path / f"avrolint-{VERSION}")
    make(tree, "install", f"PREFIX={place.path}/local", PATH=path_without(place.path / "p", "git"))
    return tree


def test_the_archive_holds_what_git_tracks_and_is_reproducible(source, archive):
    with tarfile.open(archive) as tar:
        names = {member.name for member in tar if not member.isdir()}
    tracked = source.git("ls-files", "-z").split("\0")[:-1]
    assert names == {f"avrolint-{VERSION}/{name}" for name in tracked}
    first = archive.read_bytes()
    (source.path / "Makefile").touch()
    make(source, "dist")
    assert archive.read_bytes() == first


def test_dist_outside_a_checkout_says_what_it_needs(unpacked):
    result = unpacked.execute("make", "dist")
    assert result.status != 0 and "needs a git checkout" in result.err, result


def test_installing_from_the_archive(unpacked, repo):
    assert_does_the_main_job(unpacked.path.parent / "local/bin/avrolint", repo)


def test_installing_from_a_git_url(source, folder, repo):
    succeed(folder, "git", "clone", "-q", url(source), "clone")
    make(folder, "-C", "clone", "install", f"PREFIX={folder.path}/local")
    assert succeed(folder, "git", "-C", "clone", "status", "--porcelain") == ""
    succeed(folder, "rm", "-rf", "clone")
    assert_does_the_main_job(folder.path / "local/bin/avrolint", repo)


def test_uninstall_removes_what_install_staged_and_nothing_else(unpacked, tmp_path):
    stage = Folder(tmp_path / "a stage")
    stage.write("opt/bin/neighbour", "")
    places = [f"DESTDIR={stage.path}", "PREFIX=/opt"]
    make(unpacked, "install", *places)
    pages = [page.name for page in (ROOT / "man").glob("*.[157]")] + ["avrolint-rules.7"]
    assert files_under(stage.path / "opt") >= {
        "bin/avrolint",
        "share/avrolint/git-hook",
        "share/avrolint/jenkins/vars/avroLint.groovy",
        "share/bash-completion/completions/avrolint",
        "share/zsh/site-functions/_avrolint",
        *(f"share/man/man{page[-1]}/{page}" for page in pages),
    }
    make(unpacked, "uninstall", *places)
    assert files_under(stage.path) == {"opt/bin/neighbour"}
    assert not (stage.path / "opt/share/avrolint").exists()


def test_the_static_program_loads_no_library(unpacked, repo):
    make(unpacked, "static")
    program = unpacked.path / "build/static/avrolint"
    assert "no dynamic section" in succeed(repo, "readelf", "--dynamic", program)
    assert_does_the_main_job(program, repo)


def test_the_debian_package(unpacked, folder, repo):
    make(unpacked, "deb")
    [package] = unpacked.path.glob(f"build/avrolint_{VERSION}_*.deb")
    depends = succeed(folder, "dpkg-deb", "--field", package, "Depends")
    assert {need.split()[0] for need in depends.split(",")} == {"libc6", "libjansson4", "git"}
    for line in succeed(folder, "dpkg-deb", "--contents", package).splitlines():
        assert re.match(r"[d-]rw[x-]r-[x-]r-[x-] root/root .* \./(usr/.*)?$", line)

    succeed(folder, "dpkg-deb", "--raw-extract", package, "root")
    succeed(folder, "md5sum", "--check", "DEBIAN/md5sums", cwd="root")
    assert files_under(folder.path / "root/usr/share") >= {
        "man/man7/avrolint-ci.7.gz",
        "man/man7/avrolint-rules.7.gz",
        "bash-completion/completions/avrolint",
        "zsh/vendor-completions/_avrolint",
    }
    assert_does_the_main_job(folder.path / "root/usr/bin/avrolint", repo)


BASH = """
source "$1"; shift
COMP_WORDS=(avrolint "$@"); COMP_CWORD=$#
_avrolint
printf '%s\\n' "${COMPREPLY[@]}"
"""

# Completion works only at a prompt, so this types into a zsh on a pseudo-terminal and notes each
# word that the completion system is offered for the line.
ZSH = r"""
zmodload zsh/zpty
mkdir -p functions && cp $1 functions/_avrolint; shift
: >offered
cat >setup <<'END'
fpath=($PWD/functions $fpath)
autoload compinit && compinit -u -D
compadd() {
  local -a found
  (( ${@[(I)-[OAD]]} )) || { builtin compadd -O found "$@"; print -l -- $found >>offered }
  builtin compadd "$@"
}
finish() { zle complete-word; print FINI''SHED }
zle -N finish; bindkey '^T' finish; unsetopt auto_list
print REA''DY
END
zpty shell zsh -f -i
zpty -w shell 'source ./setup'
zpty -r shell output '*READY*'
zpty -w -n shell "avrolint $*"$'\C-T'
zpty -r shell output '*FINISHED*'
zpty -d shell
cat offered
"""


@pytest.fixture(params=["bash", "zsh"])
def complete(request, repo, tmp_path):
    shell = request.param
    env = {"PATH": path_with_program(tmp_path / "bin"), "TERM": "xterm"}
    start = [shell, "-c", {"bash": BASH, "zsh": ZSH}[shell], shell]

    def offered(*words):
        result = repo.execute(*start, COMPLETIONS / f"avrolint.{shell}", *words, env=env)
        assert result.status == 0, result
        return set(result.out.split())

    return offered


def test_completion_offers_the_commands_of_the_help(complete, folder):
    listed = re.findall(r"^  ([a-z]+) ", folder.run("--help").out, re.MULTILINE)
    assert sorted(listed) == COMMANDS
    assert complete("") >= set(COMMANDS)


@pytest.mark.parametrize("command", COMMANDS)
def test_completion_offers_the_options_of_the_help(complete, folder, command):
    documented = set(re.findall(r"^  (-\S+)", folder.run(command, "--help").out, re.MULTILINE))
    assert "--help" in documented
    assert complete(command, "-") == documented


def test_completion_knows_which_options_take_a_value(complete, repo):
    repo.write(SCHEMA, event())
    options = re.findall(r"^  (-\S+) (\S*)", repo.run("check", "--help").out, re.MULTILINE)
    assert ("--mode", "MODE") in options
    for name, value in options:
        # An operand would be completed to the schema, and no option's value is one.
        assert (SCHEMA in complete("check", name, "")) == (value == ""), name


def test_completion_offers_values(complete, repo):
    repo.commit({SCHEMA: event(), "notes.txt": ""})
    assert complete("lint", "--mode", "") == {"full", "backward", "forward"}
    assert complete("lint", "--format", "g") == {"github", "gitlab"}
    assert complete("explain", "fixed-") == {"fixed-size-changed"}
    assert complete("check", "--select", "evo") == {"evolution"}
    assert "main" in complete("check", "--merge-base", "")
    files = complete("lint", "")
    assert SCHEMA in files and "notes.txt" not in files


@pytest.mark.parametrize("complete", ["bash"], indirect=True)
def test_bash_completes_across_an_equals_sign(complete, repo):
    repo.commit({SCHEMA: event(), "report.xml": ""})
    assert complete("lint", "--mode", "=", "b") == {"backward"}
    assert complete("lint", "--report", "junit", "=") - {".git"} == {"report.xml"}
    assert SCHEMA in complete("lint", "--report", "junit", "=", "report.xml", "")
