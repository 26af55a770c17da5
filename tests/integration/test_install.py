"""Installing from the archive and from a git URL, the packages, and the completions."""

import os
import re
import shutil
import tarfile

import pytest

from snapshot import QUICK_BUILD, flags_that_hide, path_with_program, path_without, url
from support import COMMANDS, ROOT, TOPIC, VERSION, Folder, event, field

SCHEMA = f"{TOPIC}-value.avsc"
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
        "share/avrolint/avrolint.schema.json",
        "share/avrolint/git-hook",
        "share/avrolint/jenkins/vars/avroLint.groovy",
        "share/bash-completion/completions/avrolint",
        "share/zsh/site-functions/_avrolint",
        *(f"share/man/man{page[-1]}/{page}" for page in pages),
    }
    make(unpacked, "uninstall", *places)
    assert files_under(stage.path) == {"opt/bin/neighbour"}
    assert not (stage.path / "opt/share/avrolint").exists()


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


def test_line_ends_survive_autocrlf(source, folder):
    succeed(folder, "git", "clone", "-q", "-c", "core.autocrlf=true", url(source), "clone")
    for name in source.git("ls-files", "-z").split("\0")[:-1]:
        cloned = folder.path / "clone" / name
        assert cloned.read_bytes() == (source.path / name).read_bytes(), name


def check_libraries(folder, **env):
    """The first step of a build, which looks for what the rest needs."""
    build = folder.path / "build"
    goal = [f"BUILD={build}", f"{build}/libraries-found"]
    return folder.execute("make", "-s", "-C", ROOT, *goal, env=env)


def rebuild_avro_user(unpacked, folder, **env):
    """Checks the libraries, compiles a file that needs avro-c, and links, in a copy of a build."""
    tree = Folder(shutil.copytree(unpacked.path, folder.path / "tree"))
    for made in ("libraries-found", "obj/src/compare/clients/clients.o"):
        (tree.path / "build" / made).unlink()
    make(tree, **env)
    return tree.path / "build/avrolint"


def test_libraries_in_the_usual_folders_need_no_pkg_config(unpacked, folder, repo):
    path = path_without(folder.path / "bin", "pkg-config", "pkgconf")
    assert_does_the_main_job(rebuild_avro_user(unpacked, folder, PATH=path), repo)


def test_an_avro_c_that_requires_an_unknown_package_is_found(unpacked, folder, repo):
    prefix = folder.path / "prefix"
    folder.write(
        "prefix/lib/pkgconfig/avro-c.pc",
        f"prefix={prefix}\nName: avro-c\nDescription: Avro\nVersion: 1.11.3\n"
        "Libs: -L${prefix}/lib -lavro\nCflags: -I${prefix}/include\n"
        "Requires: zlib liblzma libsnappy\n",
    )
    (prefix / "include").mkdir()
    for header in ("avro", "avro.h"):
        (prefix / "include" / header).symlink_to(f"/usr/include/{header}")
    shutil.copy(succeed(folder, "cc", "-print-file-name=libavro.a").strip(), prefix / "lib")
    env = {
        "PKG_CONFIG_PATH": str(prefix / "lib/pkgconfig"),
        "CPPFLAGS": flags_that_hide(folder.path / "headers", "avro", "avro.h"),
        "LDFLAGS": f"-Wl,-Map={folder.path}/map",
    }
    assert folder.execute("pkg-config", "--cflags", "avro-c", env=env).status != 0

    program = rebuild_avro_user(unpacked, folder, **env)
    assert_does_the_main_job(program, repo)
    assert b"avro-c 1.11.3" in program.read_bytes()
    assert f"{prefix}/lib/libavro.a" in (folder.path / "map").read_text()


def test_a_missing_pkg_config_is_named_when_a_library_is_not_found(folder):
    flags = flags_that_hide(folder.path / "headers", "avro.h")
    assert "pkg-config," not in check_libraries(folder, CPPFLAGS=flags).err
    path = path_without(folder.path / "bin", "pkg-config")
    result = check_libraries(folder, CPPFLAGS=flags, PATH=path)
    assert result.status != 0 and "pkg-config, which would say where, is missing" in result.err
    assert "jansson" not in result.err


@pytest.mark.parametrize("env", [{"CC": "no-such-cc"}, {"CPPFLAGS": "-nostdinc"}])
def test_a_compiler_that_does_not_work_is_not_blamed_on_the_libraries(folder, env):
    result = check_libraries(folder, **env)
    assert result.status != 0 and "is missing or does not work" in result.err, result
    assert "jansson" not in result.err


@pytest.mark.parametrize(
    "kernel, manager, advice",
    [
        ("Linux", "apt-get", ["sudo apt-get install libjansson-dev libavro-dev"]),
        ("Linux", "dnf", ["sudo dnf install jansson-devel", "Build avro-c with cmake"]),
        ("Darwin", "brew", ["brew install jansson avro-c"]),
        ("Linux", "pacman", ["package manager, headers included: jansson avro-c"]),
    ],
)
def test_the_advice_fits_the_system(folder, kernel, manager, advice):
    path = path_without(folder.path / "bin", "uname", "apt-get", "dnf", manager)
    folder.write("bin/uname", f"#!/bin/sh\necho {kernel}\n").chmod(0o755)
    folder.write(f"bin/{manager}", "#!/bin/sh\nexit 1\n").chmod(0o755)
    flags = flags_that_hide(folder.path / "headers", "jansson.h", "avro.h")
    result = check_libraries(folder, CPPFLAGS=flags, PATH=path)
    assert result.status != 0 and all(line in result.err for line in advice), result
    assert ("apt-get" in result.err) == (manager == "apt-get")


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
    assert complete("lint", "--mode", "") == {"full", "backward", "forward", "none"}
    assert complete("migrate", "--format", "") == {"text", "json"}
    assert complete("lint", "--format", "g") == {"github", "gitlab"}
    assert complete("explain", "fixed-") == {"fixed-size-changed"}
    assert complete("check", "--select", "evo") == {"evolution"}
    assert "main" in complete("check", "--merge-base", "")
    files = complete("lint", "")
    assert SCHEMA in files and "notes.txt" not in files


def test_completion_offers_the_formats_and_clients_that_the_program_has(complete, folder):
    formats = re.search(r"--format FORMAT +(.*)", folder.run("lint", "--help").out)[1]
    assert complete("lint", "--format", "") == set(formats.split())
    clients = re.search(r"choose among (.*)", folder.run("lint", ".", "--clients", "x").err)[1]
    assert complete("lint", "--clients", "") == set(clients.split(", "))
    [offered] = complete("lint", "--clients", "java,sp")
    assert offered.endswith("spark")


@pytest.mark.parametrize("command", ["check", "lint", "diff", "migrate", "bundle"])
def test_completion_offers_schemas_of_every_language_and_case(complete, repo, command):
    schemas = {"a.avsc", "b.avdl", "c.avpr", "D.AVSC"}
    for name in [*schemas, "notes.txt"]:
        repo.write(name, "")
    assert complete(command, "") & {*schemas, "notes.txt"} == schemas


@pytest.mark.parametrize(
    "complete, words",
    [("bash", ["--transitive", "=", "3"]), ("zsh", ["--transitive=3"])],
    indirect=["complete"],
)
def test_completion_offers_days_for_transitive(complete, words):
    assert {word for word in complete("check", *words) if not word.startswith("-")} == {"30d"}


@pytest.mark.parametrize("complete", ["bash"], indirect=True)
def test_bash_completes_across_an_equals_sign(complete, repo):
    repo.commit({SCHEMA: event(), "report.xml": ""})
    assert complete("lint", "--mode", "=", "b") == {"backward"}
    assert complete("lint", "--report", "junit", "=") - {".git"} == {"report.xml"}
    assert SCHEMA in complete("lint", "--report", "junit", "=", "report.xml", "")
