"""Packs the cross-compiled programs into the files of a release.

Each function in PACKERS writes one kind of package. Archives hold no dates or owners, so the same
programs always give the same bytes.
"""

import argparse
import base64
import gzip
import hashlib
import io
import shutil
import subprocess
import tarfile
import tempfile
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SUMMARY = "Stops a bad Avro schema change before it is merged"

# The Linux programs are static, so they run with glibc and with musl.
WHEEL_PLATFORMS = {
    "linux-x86_64": ["manylinux2014_x86_64", "musllinux_1_1_x86_64"],
    "linux-aarch64": ["manylinux2014_aarch64", "musllinux_1_1_aarch64"],
    "macos-arm64": ["macosx_11_0_arm64"],
    "macos-x86_64": ["macosx_11_0_x86_64"],
    "windows-x86_64": ["win_amd64"],
}

# What is linked in, by its file in the toolchain, and the kinds of system that get it.
LICENCES = {
    "avro-c.LICENSE.txt": ("avro-c/LICENSE", "linux macos windows"),
    "avro-c.NOTICE.txt": ("avro-c/NOTICE", "linux macos windows"),
    "jansson.txt": ("jansson/LICENSE", "linux macos windows"),
    "zig.txt": ("ziglang/LICENSE", "linux macos windows"),
    "musl.txt": ("ziglang/lib/libc/musl/COPYRIGHT", "linux windows"),
    "mingw-w64.txt": ("ziglang/lib/libc/mingw/COPYING", "windows"),
}


@dataclass(frozen=True)
class File:
    content: bytes
    mode: int = 0o644


Files = dict[str, File]


def read(path: Path) -> File:
    return File(path.read_bytes(), 0o755 if path.stat().st_mode & 0o100 else 0o644)


def under(folder: str, files: Files) -> Files:
    return {f"{folder}/{name}": file for name, file in files.items()}


@dataclass(frozen=True)
class Release:
    version: str
    systems: list[str]
    cross: Path
    toolchain: Path
    pages: list[Path]
    output: Path

    def program(self, system: str) -> Files:
        name = "avrolint.exe" if system.startswith("windows") else "avrolint"
        return {name: File((self.cross / system / name).read_bytes(), 0o755)}

    def licences(self, system: str) -> Files:
        return {
            name: File((self.toolchain / path).read_bytes())
            for name, (path, kinds) in LICENCES.items()
            if system.split("-")[0] in kinds.split()
        }

    def manual(self) -> Files:
        return {f"man{page.suffix[1:]}/{page.name}": read(page) for page in self.pages}

    def html_manual(self) -> Files:
        """For systems without `man`."""
        command = ["mandoc", "-Thtml", "-Oman=%N.%S.html", "-Ios=avrolint"]
        return {
            f"{page.name}.html": File(subprocess.check_output([*command, page]))
            for page in self.pages
        }


def write_zip(path: Path, files: Files) -> None:
    with zipfile.ZipFile(path, "w") as archive:
        for name, file in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (0o100000 | file.mode) << 16
            archive.writestr(entry, file.content, zipfile.ZIP_DEFLATED)


def write_tar(path: Path, files: Files) -> None:
    plain = io.BytesIO()
    with tarfile.open(mode="w", fileobj=plain) as tar:
        for name, file in files.items():
            entry = tarfile.TarInfo(name)
            entry.size, entry.mode = len(file.content), file.mode
            tar.addfile(entry, io.BytesIO(file.content))
    path.write_bytes(gzip.compress(plain.getvalue(), mtime=0))


def pack_archives(release: Release) -> None:
    for system in release.systems:
        name = f"avrolint-{release.version}-{system}"
        files = release.program(system) | under("licenses", release.licences(system))
        files |= {path.name: read(path) for path in sorted(ROOT.glob("man/*.md"))}
        files["self-test"] = read(ROOT / "scripts/release/self-test")
        if system.startswith("windows"):
            files |= under("manual", release.html_manual())
            write_zip(release.output / f"{name}.zip", under(name, files))
        else:
            completions = sorted((ROOT / "scripts/completions").iterdir())
            files |= under("man", release.manual())
            files |= under("completions", {path.name: read(path) for path in completions})
            write_tar(release.output / f"{name}.tar.gz", under(name, files))


def text_file(*lines: str) -> File:
    return File("".join(f"{line}\n" for line in lines).encode())


def record_line(name: str, file: File) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(file.content).digest()).decode().rstrip("=")
    return f"{name},sha256={digest},{len(file.content)}"


def pack_wheels(release: Release) -> None:
    """The program is the wheel's script, so no Python starts when it runs."""
    name = f"avrolint-{release.version}"
    for system in release.systems:
        platforms = WHEEL_PLATFORMS[system]
        files = under(f"{name}.data/scripts", release.program(system))
        if not system.startswith("windows"):
            files |= under(f"{name}.data/data/share/man", release.manual())
        files |= under(f"{name}.dist-info/licenses", release.licences(system))
        files[f"{name}.dist-info/METADATA"] = text_file(
            "Metadata-Version: 2.1",
            "Name: avrolint",
            f"Version: {release.version}",
            f"Summary: {SUMMARY}",
        )
        files[f"{name}.dist-info/WHEEL"] = text_file(
            "Wheel-Version: 1.0",
            "Generator: avrolint",
            "Root-Is-Purelib: false",
            *(f"Tag: py3-none-{platform}" for platform in platforms),
        )
        record = f"{name}.dist-info/RECORD"
        files[record] = text_file(*(record_line(*item) for item in files.items()), f"{record},,")
        write_zip(release.output / f"{name}-py3-none-{'.'.join(platforms)}.whl", files)


def pack_maven_plugin(release: Release) -> None:
    """One jar holds every system's program, so a build needs no other download."""
    with tempfile.TemporaryDirectory() as scratch:
        project = Path(shutil.copytree(ROOT / "scripts/release/maven", Path(scratch) / "plugin"))
        pom = project / "pom.xml"
        pom.write_text(pom.read_text().replace("@VERSION@", release.version))
        for system in release.systems:
            files = under(f"avrolint/{system}", release.program(system))
            files |= under("META-INF/licenses", release.licences(system))
            for name, file in files.items():
                path = project / "src/main/resources" / name
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(file.content)
        options = [
            f"-Dmaven.repo.local={release.toolchain / 'maven'}",
            "-Dmaven.install.skip",
            f"-DaltDeploymentRepository=release::{(release.output / 'maven').as_uri()}",
        ]
        subprocess.run(["mvn", "-q", "-B", *options, "deploy"], cwd=project, check=True)


def write_checksums(release: Release) -> None:
    paths = sorted(path for path in release.output.rglob("*") if path.is_file())
    lines = [
        f"{hashlib.sha256(path.read_bytes()).hexdigest()}  {path.relative_to(release.output)}"
        for path in paths
    ]
    (release.output / "SHA256SUMS").write_bytes(text_file(*lines).content)


PACKERS: list[Callable[[Release], None]] = [pack_archives, pack_wheels, pack_maven_plugin]


def folder(name: str) -> Path:
    return Path(name).resolve()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--version", required=True)
    parser.add_argument("--systems", required=True, nargs="+", choices=WHEEL_PLATFORMS)
    parser.add_argument("--cross", required=True, type=folder, help="holds SYSTEM/avrolint")
    parser.add_argument("--toolchain", required=True, type=folder)
    parser.add_argument("--pages", required=True, nargs="+", type=Path, help="of the manual")
    parser.add_argument("--output", required=True, type=folder, help="the release's folder")
    release = Release(**vars(parser.parse_args()))
    for pack in PACKERS:
        pack(release)
    write_checksums(release)


if __name__ == "__main__":
    main()
