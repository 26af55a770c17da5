"""Random repositories, reorganised at random, with and without one planted break.

Where the paths tell which file became which, `check` fails exactly when there is a break. Elsewhere
it may fail without one, but it is never silent about one. AVROLINT_LAYOUTS sets how many are tried.
"""

import os
import shutil
from dataclasses import dataclass
from dataclasses import field as member
from random import Random

import pytest

from support import PLAIN_RULES, Repository, field, optional, record

COUNT = int(os.environ.get("AVROLINT_LAYOUTS", "300"))
CONFIG = ".avrolint.json"
NUMBERINGS = ["{}.v{}", "{}_v{}", "{}V{}", "{}/v{}/schema", "{}/{}", "{}.v1.{}"]


@dataclass
class Layout:
    """Where things are, and what they hold. Files are made from it."""

    entities: list
    environments: list  # a folder for each; [""] for none
    versions: dict  # by entity: the numbers that are kept side by side; [0] for one plain file
    numbering: str
    naming: str  # how a file shows its topic
    types: str  # "inline", "file", or "library" for an excluded folder under typePaths
    top: str = "schemas"
    below: str = ""
    types_folder: str = "types"
    extension: str = ".avsc"
    nested: bool = False
    stems: dict = member(default_factory=dict)
    grown: set = member(default_factory=set)  # the entities that gained an optional field
    broken: tuple = ()  # (environment, entity, version), or (environment, "Money", None)

    def stem(self, entity):
        plain = f"acua.event.{entity}-value" if self.naming == "file" else entity.title()
        folder = f"acua.event.{entity}/" if self.naming == "folder" else ""
        return folder + self.stems.get(entity, plain)

    def path(self, environment, entity, version):
        stem = self.stem(entity)
        stem = self.numbering.format(stem, version) if version else stem
        return os.path.normpath(f"{self.top}/{environment}/{self.below}/{stem}{self.extension}")

    def money(self, environment, is_broken):
        # Twins are mutually incompatible, so pairing the wrong ones would be a false alarm.
        return record(
            "acua.Money",
            field("cents", "int" if is_broken else "string"),
            field(f"in_{environment}"),
        )

    def event(self, environment, entity, version):
        is_broken = self.broken == (environment, entity, version)
        money = self.money(environment, False) if self.types == "inline" else "acua.Money"
        # Each version is compatible with its neighbours, and with none further away.
        steps = [field(f"f{n}", default="") for n in (version - 1, version + 1)]
        return record(
            entity.title(),
            field("id", "long" if is_broken else "string"),
            field("amount", money),
            field(f"for_{entity}_{environment}"),
            field(f"f{version}") if version else field("plain"),
            *(steps if version else []),
            *([optional("extra")] if entity in self.grown else []),
            namespace=f"acua.event.{entity}",
        )

    def files(self):
        files = {CONFIG: dict(PLAIN_RULES)}
        for environment in self.environments:
            home = os.path.normpath(f"{self.top}/{environment}")
            types = f"{home}/{self.types_folder}"
            if self.nested:
                files[f"{home}/{CONFIG}"] = dict(PLAIN_RULES)
            if self.types != "inline":
                is_broken = self.broken == (environment, "Money", None)
                files[f"{types}/Money{self.extension}"] = self.money(environment, is_broken)
            if self.types == "library":
                config = files[f"{home}/{CONFIG}" if self.nested else CONFIG]
                paths = [*config.get("typePaths", []), self.types_folder if self.nested else types]
                config |= {"typePaths": paths, "exclude": paths}
            for entity in self.entities:
                for version in self.versions[entity]:
                    path = self.path(environment, entity, version)
                    files[path] = self.event(environment, entity, version)
        return files


def random_layout(dice):
    entities = dice.sample(["cuenta", "pago", "tarjeta", "recibo"], dice.randint(1, 3))
    return Layout(
        entities=entities,
        environments=dice.choice([[""], ["pre", "pro"], ["dev", "pre", "pro"]]),
        versions={entity: dice.choice([[0], [0], [1], [1, 2], [8, 9]]) for entity in entities},
        numbering=dice.choice(NUMBERINGS),
        naming=dice.choice(["file", "folder", "none"]),
        types=dice.choice(["inline", "file", "library"]),
        nested=dice.random() < 0.3,
    )


def reorganise(dice, layout):
    """Changes the layout without a break. Tells whether the paths still show what became what."""
    is_clear = True
    for _ in range(dice.randint(0, 3)):
        entity = dice.choice(layout.entities)
        versions = layout.versions[entity]
        match dice.randrange(10):
            case 0:
                layout.top = dice.choice(["avro", "src/main/avro"])
            case 1:
                layout.types = dice.choice(["inline", "file", "library"])
            case 2:
                layout.types_folder = "common"
            case 3:
                layout.nested = not layout.nested
            case 4:
                layout.grown.add(entity)
            case 5 if (
                versions[-1] in (1, 2, 9) and len(versions) < 3 and entity not in layout.grown
            ):
                layout.versions[entity] = [*versions, versions[-1] + 1]
                layout.grown.add(entity)
            case 6 if len(versions) > 1:
                layout.versions[entity] = versions[1:]
            # These change the end of the paths, which is all that tells twins apart.
            case 7:
                layout.below, is_clear = "events", is_clear and len(layout.environments) == 1
            case 8:
                layout.extension, is_clear = ".AVSC", is_clear and len(layout.environments) == 1
            case 9:
                layout.stems[entity] = f"{entity}_renamed"
                is_clear = is_clear and len(layout.environments) == 1
    # Twins that all move and change at once are each compared with each.
    return is_clear and not (layout.grown and layout.top != "schemas" and layout.environments[1:])


def plant_break(dice, layout):
    environment, entity = dice.choice(layout.environments), dice.choice(layout.entities)
    if layout.types != "inline" and dice.random() < 0.3:
        layout.broken = (environment, "Money", None)
    else:
        layout.broken = (environment, entity, dice.choice(layout.versions[entity]))


def lay_out(repo, files):
    for child in repo.path.iterdir():
        if child.name != ".git":
            shutil.rmtree(child) if child.is_dir() else child.unlink()
    for name, content in files.items():
        repo.write(name, content)


@pytest.mark.parametrize("seed", range(COUNT))
def test_fails_exactly_on_a_break(tmp_path, seed):
    dice = Random(seed)
    repo = Repository(tmp_path / "repo")
    layout = random_layout(dice)
    before = layout.files()
    repo.commit(before)
    is_clear = reorganise(dice, layout)
    if dice.random() < 0.5:
        plant_break(dice, layout)
    after = layout.files()
    lay_out(repo, after)
    options = dice.choice([[], ["--staged"]])
    if options:
        repo.git("add", "-A")

    result = repo.json("check", *options)
    story = f"{layout}\n{sorted(before)}\n{sorted(after)}\n{result}"
    if layout.broken:
        assert result.status == 1 and "type-changed" in result.rules, story
    elif is_clear:
        assert result.status == 0, story

    accounted = {schema["file"] for schema in result.report["schemas"]}
    accounted |= {n.split(":")[-1] for s in result.report["schemas"] for n in s["against"]}
    for name in before:
        is_schema = name.endswith(".avsc") and "Money" not in name
        assert not is_schema or name in accounted or after.get(name) == before[name], story
    shutil.rmtree(repo.path)
