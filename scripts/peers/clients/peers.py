"""Runs the client libraries, each in one process.

A peer reads one question a line, with tabs between the words, and answers `ok` or its complaint:

    load SCHEMA                 does it parse?
    register SCHEMA             the same, set up as Confluent's registry is (Java only)
    compile SCHEMA              does the generated code compile? (Java only)
    differ SCHEMA SCHEMA        is there anything to resolve? (Java only)
    read READER WRITER RECORDS  can it read these records, one a line in hexadecimal?
    tabulate SCHEMA RECORDS     do they become rows that Parquet can hold? (Spark only)
    write SCHEMA RECORDS        does each value keep its branch when written? (fastavro only)
"""

import hashlib
import json
import os
import subprocess
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
CHUNK = 500

Question = tuple[str, tuple[Path, ...]]


@dataclass
class Peer:
    home: Path  # named LIBRARY-VERSION, as clients.mk installs it

    def command(self) -> list[str]:
        library = self.home.name.rsplit("-", 1)[0]
        java = ["java", "-XX:+UseSerialGC", "-Dfile.encoding=UTF-8"]
        return {
            "java": [*java, "-cp", f"{self.home}:{self.home}/*", "AskJava"],
            "spark": [*java, "-cp", f"{self.home}:{self.home}/*", "AskSpark"],
            "fastavro": [f"{self.home}/bin/python", "-B", f"{HERE}/ask_fastavro.py"],
            "avsc": ["node", f"{HERE}/ask_avsc.js"],
        }.get(library, [f"{self.home}/ask"])

    def run(self, questions: list[Question]) -> list[str]:
        """The answers up to the first that ended the process, which is an answer too."""
        text = "".join("\t".join([verb, *map(str, paths)]) + "\n" for verb, paths in questions)
        done = subprocess.run(
            self.command(),
            input=text.encode(),
            capture_output=True,
            env=os.environ | {"NODE_PATH": f"{self.home}/node_modules", "LC_ALL": "C.UTF-8"},
            check=False,
        )
        answers = [line[:200].decode(errors="replace") for line in done.stdout.splitlines()]
        if len(answers) < len(questions):
            answers.append(f"crash: {done.stderr.decode(errors='replace')[:100]!r}")
        return answers

    def ask(self, questions: list[Question]) -> list[str]:
        """javac takes minutes, so answers are kept by the content of the question's files."""
        store = self.home / "answers.json"
        known: dict[str, str] = json.loads(store.read_text()) if store.exists() else {}
        keys = [digest(question) for question in questions]
        pending = [(k, q) for k, q in zip(keys, questions, strict=True) if k not in known]
        while pending:
            answers = self.run([question for _, question in pending[:CHUNK]])
            known |= {key: answer for (key, _), answer in zip(pending, answers, strict=False)}
            pending = pending[len(answers) :]
            if not pending or len(answers) == CHUNK:
                store.write_text(json.dumps(known))
        return [known[key] for key in keys]


def digest(question: Question) -> str:
    verb, paths = question
    content = b"\0".join([verb.encode(), *(path.read_bytes() for path in paths)])
    return hashlib.sha256(content).hexdigest()[:24]
