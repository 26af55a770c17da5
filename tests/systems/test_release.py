"""The files that `make release` wrote, used with the real pip, pre-commit, Maven and Gradle."""

import hashlib
import os
import platform
import re
import shutil
import struct
import subprocess
import sys

import pytest

from snapshot import path_without, tool
from support import ROOT, TOPIC, VERSION, Folder, event, field, optional

RELEASE = ROOT / "build/release"
SYSTEMS = ["linux-x86_64", "linux-aarch64", "macos-arm64", "macos-x86_64", "windows-x86_64"]
SCHEMA = f"src/main/avro/{TOPIC}-value.avsc"
BREAK = "error[field-added-without-default]"


def succeed(folder, *command, **options):
    result = folder.execute(*command, timeout=600, **options)
    assert result.status == 0, result
    return result.out


def unpack(system, folder):
    [archive] = RELEASE.glob(f"avrolint-{VERSION}-{system}.*")
    assert archive.suffix == (".zip" if system.startswith("windows") else ".gz")
    if archive.suffix == ".zip":
        shutil.unpack_archive(archive, folder.path)
    else:
        succeed(folder, "tar", "-xzf", archive)
    return folder.path / f"avrolint-{VERSION}-{system}"


def from_manual(start):
    """The example in avrolint-install(7) or avrolint-ci(7) that holds these words."""
    text = "".join((ROOT / f"man/avrolint-{page}.7").read_text() for page in ("install", "ci"))
    examples = re.findall(r"^\.Bd -literal.*?\n(.*?)^\.Ed", text, re.DOTALL | re.MULTILINE)
    [example] = [example for example in examples if start in example]
    return example.replace("https://repo.example.com/maven", (RELEASE / "maven").as_uri())


@pytest.fixture
def project(repo):
    repo.commit({SCHEMA: event(), ".gitignore": "target\nbuild\n.gradle\n"})
    repo.git("switch", "-q", "-c", "feature")
    return repo


def test_the_checksums_cover_every_file():
    listed = succeed(Folder(RELEASE), "sha256sum", "--check", "SHA256SUMS").splitlines()
    assert len(listed) == sum(path.is_file() for path in RELEASE.rglob("*")) - 1


@pytest.mark.parametrize("system", SYSTEMS)
def test_an_archive_holds_the_manual_and_the_licences(folder, system):
    names = {path.name for path in unpack(system, folder).rglob("*")}
    pages = [page.name for page in (ROOT / "man").glob("*.[157]")] + ["avrolint-rules.7"]
    assert {name.removesuffix(".html") for name in names} >= set(pages)
    assert names >= {"avro-c.LICENSE.txt", "avro-c.NOTICE.txt", "jansson.txt"}


def test_the_linux_program_loads_no_library_and_passes_its_self_test(folder):
    unpacked = unpack(f"linux-{platform.machine()}", folder)
    assert "no dynamic section" in succeed(folder, "readelf", "--dynamic", unpacked / "avrolint")
    assert "works on this machine" in succeed(folder, unpacked / "self-test")
    assert folder.execute(unpacked / "self-test", shutil.which("true")).status == 1


@pytest.mark.parametrize(
    "system, processor", [("macos-arm64", "ARM64"), ("macos-x86_64", "X86_64")]
)
def test_a_mac_program_needs_only_what_macos_11_has(folder, system, processor):
    program = unpack(system, folder) / "avrolint"
    headers = succeed(folder, "llvm-objdump", "--macho", "--private-headers", program)
    assert re.search(rf"MH_MAGIC_64 +{processor} .* EXECUTE .*PIE", headers)
    assert re.search(r"minos 11\.0\b", headers)
    libraries = set(re.findall(r"name (\S+\.dylib)", headers))
    assert libraries == {"/usr/lib/libSystem.B.dylib", "/usr/lib/libiconv.2.dylib"}
    imports = succeed(folder, "llvm-nm", "-m", "--undefined-only", program).splitlines()
    assert imports and all(re.search(r"\(from lib(System|iconv)\)$", line) for line in imports)


def test_the_signature_for_apple_silicon_matches_every_page(folder):
    """macOS kills a program for ARM whose pages do not have the hashes that it lists."""
    path = unpack("macos-arm64", folder) / "avrolint"
    headers = succeed(folder, "llvm-objdump", "--macho", "--private-headers", path)
    start = int(re.search(r"LC_CODE_SIGNATURE\s+cmdsize \d+\s+dataoff (\d+)", headers)[1])
    program = path.read_bytes()
    magic, _, _, _, offset = struct.unpack_from(">5I", program, start)
    directory = program[start + offset :]
    own_magic, _, _, flags, hashes, _, _, count, limit = struct.unpack_from(">9I", directory)
    size, page = directory[36], 1 << directory[39]
    assert (magic, own_magic, limit) == (0xFADE0CC0, 0xFADE0C02, start) and flags & 2  # ad hoc
    pages = [program[at : min(at + page, limit)] for at in range(0, limit, page)]
    listed = directory[hashes : hashes + count * size]
    assert listed == b"".join(hashlib.sha256(page).digest() for page in pages)


@pytest.mark.parametrize(
    "system, tag",
    [
        ("linux-x86_64", "musllinux_1_1_x86_64"),
        ("linux-aarch64", "manylinux2014_aarch64"),
        ("macos-arm64", "macosx_14_0_arm64"),
        ("macos-x86_64", "macosx_12_0_x86_64"),
        ("windows-x86_64", "win_amd64"),
    ],
)
def test_pip_picks_each_system_s_own_program(folder, system, tag):
    options = ["--no-index", f"--find-links={RELEASE}", "--only-binary=:all:", "--target=site"]
    succeed(folder, tool("pip"), "install", *options, f"--platform={tag}", "avrolint")
    [program] = (folder.path / "site/bin").iterdir()
    assert program.read_bytes() == (unpack(system, folder) / program.name).read_bytes()


def test_the_wheel_puts_the_program_on_path(project, tmp_path):
    succeed(project, sys.executable, "-m", "venv", tmp_path / "venv")
    install = ["install", "--no-index", f"--find-links={RELEASE}", "avrolint"]
    succeed(project, tmp_path / "venv/bin/pip", *install)
    project.write(SCHEMA, event(field("iban")))
    path = f"{tmp_path}/venv/bin:{os.environ['PATH']}"
    result = project.execute("avrolint", "check", env={"PATH": path})
    assert result.status == 1 and BREAK in result.out, result


def test_pre_commit_installs_the_wheel_without_a_compiler(project, tmp_path):
    index = Folder(tmp_path / "simple")
    download = [tool("pip"), "download", "-q", "--no-deps", "setuptools==75.8.0"]
    subprocess.run(download, cwd=index.path, check=True)
    for name, place in (("avrolint", RELEASE), ("setuptools", index.path)):
        links = [f'<a href="{wheel.as_uri()}">{wheel.name}</a>' for wheel in place.glob("*.whl")]
        index.write(f"{name}/index.html", "\n".join(links))
    config = from_manual("language: python")
    config = config.replace("https://pypi.example.com/simple", index.path.as_uri())
    project.commit({".pre-commit-config.yaml": config})
    env = {
        "PATH": path_without(tmp_path / "bin", "avrolint", "make", "cc", "gcc", "clang"),
        "PRE_COMMIT_HOME": str(tmp_path / "cache"),
    }
    succeed(project, tool("pre-commit"), "install", env=env)
    project.write(SCHEMA, event(field("iban")))
    result = project.execute("git", "commit", "-am", "break", env=env, timeout=600)
    assert result.status == 1 and BREAK in result.err, result
    project.write(SCHEMA, event(optional("iban")))
    succeed(project, "git", "commit", "-am", "add", env=env)


POM = """<project><modelVersion>4.0.0</modelVersion><groupId>acua</groupId>
<artifactId>events</artifactId><version>1</version><packaging>pom</packaging>%s</project>"""


def test_maven(project, tmp_path):
    project.commit({"pom.xml": POM % from_manual("<plugin>")})
    verify = ["mvn", "-B", f"-Dmaven.repo.local={tmp_path / 'maven'}", "verify"]
    project.write(SCHEMA, event(optional("iban")))
    assert "1 schema" in succeed(project, *verify)

    project.write(SCHEMA, event(field("iban")))
    result = project.execute(*verify, "--quiet")
    assert result.status == 1 and f"[ERROR] {BREAK}" in result.out, result
    assert "found errors" in result.out
    succeed(project, *verify, "-Davrolint.arguments=--mode,forward")
    assert "no schema is checked" in succeed(project, *verify, "-Davrolint.skip")
    result = project.execute(*verify, "-Davrolint.arguments=--against,nowhere")
    assert result.status == 1 and "could not check" in result.out, result


def test_gradle(project, tmp_path):
    project.commit({"build.gradle": "plugins { id 'base' }\n" + from_manual("configurations")})
    gradle = os.environ.get("GRADLE", "gradle")
    check = [gradle, "--no-daemon", f"--gradle-user-home={tmp_path / 'gradle'}", "check"]
    project.write(SCHEMA, event(optional("iban")))
    assert "1 schema" in succeed(project, *check)
    project.write(SCHEMA, event(field("iban")))
    result = project.execute(*check, timeout=600)
    assert result.status == 1 and BREAK in result.out, result


@pytest.mark.parametrize(
    "name, processor, system",
    [
        ("Linux", "aarch64", "linux-aarch64"),
        ("Mac OS X", "aarch64", "macos-arm64"),
        ("Mac OS X", "x86_64", "macos-x86_64"),
        ("Windows 11", "amd64", "windows-x86_64"),
    ],
)
def test_the_plugin_picks_each_system_s_own_program(project, tmp_path, name, processor, system):
    [jar] = RELEASE.glob("maven/**/*.jar")
    project.write(
        "Pick.java",
        "public class Pick { public static void main(String[] words) throws Exception {"
        'System.setProperty("os.name", words[0]); System.setProperty("os.arch", words[1]);'
        'var unpack = avrolint.Program.class.getDeclaredMethod("unpack", java.nio.file.Path.class);'
        'unpack.setAccessible(true); unpack.invoke(null, java.nio.file.Path.of("picked")); }}',
    )
    succeed(project, "java", "-cp", jar, "Pick.java", name, processor)
    [program] = (project.path / "picked").iterdir()
    assert program.read_bytes() == (unpack(system, Folder(tmp_path)) / program.name).read_bytes()
