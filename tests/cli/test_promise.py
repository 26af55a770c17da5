"""The promise of `check`, on random sequences of merges that reorganise a repository.

With a planted break, some merge fails for that break, even if every deletion is accepted. Without
one, no merge fails, except to ask why a subject ends, and only when one does.
AVROLINT_SEQUENCES sets how many are tried, and AVROLINT_FIRST_SEED where they start.
"""

import os
import shutil
from copy import deepcopy
from dataclasses import dataclass
from random import Random

import pytest

from support import PLAIN_RULES, Repository, field, optional, record

FIRST = int(os.environ.get("AVROLINT_FIRST_SEED", "0"))
COUNT = int(os.environ.get("AVROLINT_SEQUENCES", "150"))
CONFIG = ".avrolint.json"


@dataclass
class Schema:
    entity: str
    extras: int = 0  # how many optional fields it has gained
    is_broken: bool = False

    @property
    def topic(self):
        return f"acua.event.{self.entity}"


@dataclass
class File:
    schemas: list  # several only in IDL without a topic
    environment: str
    stem: str
    folder: str = "schemas"
    extension: str = "avsc"
    topic_by: str = ""  # "name", "guess", "folder" or "config"; "" for no topic
    number: int = 0
    inlines: bool = False

    @property
    def path(self):
        topic = self.schemas[0].topic
        folder = f"{self.folder}/{topic}" if self.topic_by == "folder" else self.folder
        stem = {"name": f"{topic}-value", "guess": topic}.get(self.topic_by, self.stem)
        number = f".v{self.number}" if self.number else ""
        return os.path.normpath(f"./{self.environment}/{folder}/{stem}{number}.{self.extension}")

    @property
    def types(self):
        return os.path.normpath(f"./{self.environment}/types/Money.avsc")

    def as_json(self, money):
        [schema] = self.schemas
        return record(
            schema.entity.title(),
            field("id", "long" if schema.is_broken else "string"),
            # With this, comparing two entities would be a false alarm.
            field(f"for_{schema.entity}"),
            field("amount", money if self.inlines else "acua.Money"),
            *(optional(f"extra{n}") for n in range(schema.extras)),
            namespace=schema.topic,
        )

    def as_idl(self, money):
        cents = money["fields"][0]["type"]
        path = os.path.relpath(self.types, os.path.dirname(self.path))
        lines = [
            f'@namespace("acua") record Money {{ {cents} cents; }}'
            if self.inlines
            else f'import schema "{path}";'
        ]
        for schema in self.schemas:
            extras = "".join(f" string? extra{n} = null;" for n in range(schema.extras))
            lines.append(
                f'@namespace("{schema.topic}") record {schema.entity.title()} {{'
                f" {'long' if schema.is_broken else 'string'} id; string for_{schema.entity};"
                f" acua.Money amount;{extras} }}"
            )
        return "\n".join(lines) + "\n"


class World:
    def __init__(self, dice):
        self.dice = dice
        self.environments = dice.choice([[""], [""], ["pre", "pro"]])
        self.topics = dice.choice([[""], ["", "", "name", "guess", "folder", "config"], ["name"]])
        self.settings = dice.choice([{}, {}, {"transitive": True}, {"transitive": "7d"}])
        self.from_namespace = dice.random() < 0.2
        self.cents = "int"
        self.deleted = []
        self.files = [
            File([Schema(entity)], environment, entity.title(), extension=kind, topic_by=topic_by)
            for entity in dice.sample(["cuenta", "pago", "recibo"], dice.randint(1, 3))
            for kind, topic_by in [(dice.choice(["avsc", "avdl"]), dice.choice(self.topics))]
            for environment in self.environments
        ]

    def entities(self):
        return {schema.entity for file in self.files for schema in file.schemas}

    def texts(self):
        money = record("acua.Money", field("cents", self.cents))
        listed = {f.path: f.schemas[0].topic for f in self.files if f.topic_by == "config"}
        topics = {"files": listed, "fromNamespace": self.from_namespace}
        texts = {CONFIG: PLAIN_RULES | self.settings | {"topics": topics}}
        for file in self.files:
            texts[file.path] = (file.as_idl if file.extension == "avdl" else file.as_json)(money)
            if not file.inlines:
                texts[file.types] = money
        return texts

    def add(self, file):
        self.files.append(file)
        return file

    # Each of these changes one file, and returns the one that results, if any.

    def move(self, file):
        file.folder = self.dice.choice(["avro", "src/main/avro", "events/new", ".hidden"])
        return file

    def copy(self, file):
        copy = self.add(deepcopy(file))
        copy.environment = self.dice.choice(self.environments)
        return self.dice.choice([self.move, self.convert, self.declare])(copy)

    def delete(self, file):
        self.files.remove(file)
        self.deleted.append(file)

    def restore(self, _):
        if not self.deleted:
            return None
        file = self.add(self.deleted.pop())
        return self.dice.choice([self.move, self.convert, self.rename, self.declare, self.grow])(
            file
        )

    def rename(self, file):
        file.stem += "Event"
        return file

    def convert(self, file):
        if len(file.schemas) == 1:
            file.extension = "avdl" if file.extension == "avsc" else "avsc"
        return file

    def gather(self, file):
        for other in [f for f in self.files if f is not file and f.environment == file.environment]:
            if not {s.entity for s in other.schemas} & {s.entity for s in file.schemas}:
                self.files.remove(other)
                file.schemas += other.schemas
        file.extension, file.topic_by = "avdl", ""
        file.stem = self.dice.choice([file.stem, "all"])
        return file

    def split(self, file):
        if len(file.schemas) == 1:
            return None
        part = self.add(deepcopy(file))
        part.schemas = [file.schemas.pop()]
        part.stem = part.schemas[0].entity.title()
        return self.convert(part) if self.dice.random() < 0.5 else part

    def inline(self, file):
        file.inlines = not file.inlines
        return file

    def number(self, file):
        later = file if self.dice.random() < 0.3 else self.add(deepcopy(file))
        later.number += 1
        return self.grow(later)

    def declare(self, file):
        if len(file.schemas) == 1:
            file.topic_by = self.dice.choice(self.topics)
        return file

    def grow(self, file):
        self.dice.choice(file.schemas).extras += 1
        return file

    def step(self):
        """Does one thing at random. Two files never get one path."""
        before = deepcopy((self.files, self.deleted))
        steps = [self.move, self.copy, self.delete, self.delete, self.restore, self.restore]
        steps += [self.rename, self.convert, self.gather, self.split, self.split, self.inline]
        steps += [self.number, self.declare, self.grow]
        step = self.dice.choice(steps) if self.files else self.restore
        result = step(self.dice.choice(self.files) if self.files else None)
        if len({file.path for file in self.files}) == len(self.files):
            return result
        self.files, self.deleted = before
        return self.step()

    def plant(self, file, released):
        """Breaks the file that a step has just touched, or the type that all files use."""
        if self.dice.random() < 0.2 and released & self.entities():
            self.cents = "string"
        else:
            self.dice.choice(file.schemas).is_broken = True

    def drop_unbroken(self):
        """Only the broken schemas of their entity remain, so its consumers will meet them."""
        broken = {s.entity for file in self.files for s in file.schemas if s.is_broken}
        for file in self.files:
            file.schemas = [s for s in file.schemas if s.is_broken or s.entity not in broken]
        self.files = [file for file in self.files if file.schemas]


class Run:
    def __init__(self, path, world):
        self.repo, self.world = Repository(path), world
        self.texts, self.story = {}, []
        self.lay_out()
        self.release()

    def lay_out(self):
        texts = self.world.texts()
        for name in self.texts.keys() - texts.keys():
            (self.repo.path / name).unlink()
        for name, text in texts.items():
            if self.texts.get(name) != text:
                self.repo.write(name, text)
        self.texts = texts
        self.story.append([f"{file.path} {file.schemas}" for file in self.world.files])

    def release(self):
        self.repo.git("add", "-A")
        self.repo.git("commit", "-q", "--allow-empty", "-m", "change")
        self.entities = self.world.entities()

    def merge(self):
        """The rules that stop it once its deletions are accepted. If none does, it is released."""
        self.lay_out()
        result = self.repo.json("check")
        assert result.status < 2, (self.story, result)
        errors = {f["rule"] for f in result.findings if f["severity"] == "error"}
        if "schema-deleted" in errors:
            assert self.entities - self.world.entities(), (self.story, result)
        if errors - {"schema-deleted"}:
            self.story.append(result)
            return errors - {"schema-deleted"}
        assert errors or not self.entities - self.world.entities(), (self.story, result)
        if errors:
            assert self.repo.run("check", "--accept", "retired").status == 0
        self.release()
        return set()


@pytest.mark.parametrize("seed", range(FIRST, FIRST + COUNT))
def test_a_sequence_fails_exactly_if_it_has_a_break(tmp_path, seed):
    dice = Random(seed)
    world = World(dice)
    run = Run(tmp_path / "repo", world)
    plants, errors = dice.random() < 0.5, set()
    for left in reversed(range(dice.randint(2, 5))):
        file = [world.step() for _ in range(dice.choice([1, 1, 2]))][-1]
        if plants and file and dice.random() * left < 1:
            world.plant(file, run.entities)
            errors = run.merge()
            world.drop_unbroken()
            assert "type-changed" in (errors or run.merge()), run.story
            break
        assert not run.merge(), run.story
    shutil.rmtree(run.repo.path)
