import pytest

from registry_server import serve  # noqa: F401 (a fixture)
from snapshot import publish_source
from support import EMULATOR, PLAIN_RULES, ROOT, Folder, Repository


def pytest_collection_modifyitems(items):
    if not EMULATOR:
        return
    reason = None
    for line in (ROOT / f"tests/systems/skipped-under-{EMULATOR}.txt").read_text().splitlines():
        if line.startswith("#"):
            reason = line.removeprefix("# ")
        elif line:
            for item in items:
                if item.nodeid.startswith(line):
                    item.add_marker(pytest.mark.skip(reason))


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path / "work")


@pytest.fixture
def repo(tmp_path):
    return Repository(tmp_path / "repo")


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    return publish_source(tmp_path_factory.mktemp("source") / "avrolint")


@pytest.fixture
def plain(repo):
    """A repository whose configuration leaves only the rules on validity and evolution."""
    repo.commit({".avrolint.json": PLAIN_RULES})
    return repo
