"""A small client of `avrolint lsp`, which needs no package."""

import json
import os
import queue
import re
import subprocess
import threading
from urllib.parse import quote

from support import EMULATOR, PROGRAM, environment

PATIENCE = 60  # seconds
FILE_ROOT = "file:///Z:" if EMULATOR == "wine" else "file://"


def as_text(content):
    return (
        content if isinstance(content, str) else json.dumps(content, indent=2, ensure_ascii=False)
    )


def units(text):
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def lines_of(text):
    return re.findall(r"[^\r\n]*(?:\r\n|\r|\n|\Z)", text)


def position_of(text, word):
    """Of the last occurrence."""
    before = re.split(r"\r\n|\r|\n", text[: text.rindex(word)])
    return {"line": len(before) - 1, "character": units(before[-1])}


def cut(text, span):
    """What lies before, in and after a range."""
    lines, wide = lines_of(text), text.encode("utf-16-le", "surrogatepass")
    start, end = (
        2 * (units("".join(lines[: at["line"]])) + at["character"])
        for at in (span["start"], span["end"])
    )
    parts = wide[:start], wide[start:end], wide[end:]
    return [part.decode("utf-16-le", "surrogatepass") for part in parts]


def marked(text, holder):
    return cut(text, holder["range"])[1]


def applied(text, action):
    [[edit]] = action["edit"]["changes"].values()
    before, _, after = cut(text, edit["range"])
    return before + edit["newText"] + after


class Editor:
    """Keeps the diagnostics as an editor would. The server starts outside the folder."""

    def __init__(self, folder, env=None):
        self.folder = folder
        self.server = subprocess.Popen(
            [PROGRAM, "lsp"],
            cwd=folder.path.parent,
            env=environment(**(env or {})),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        self.inbox, self.received = queue.Queue(), []
        self.diagnostics, self.texts, self.count = {}, {}, 0
        threading.Thread(target=self.listen, daemon=True).start()

    def listen(self):
        while header := self.server.stdout.readline():
            length = re.fullmatch(rb"Content-Length: (\d+)\r\n", header)[1]
            assert self.server.stdout.readline() == b"\r\n"
            self.inbox.put(json.loads(self.server.stdout.read(int(length))))
        self.inbox.put(None)

    def start(self, **parameters):
        defaults = {"rootUri": self.uri("."), "capabilities": {}}
        result = self.ask("initialize", **(defaults | parameters))
        self.tell("initialized")
        return result

    def stop(self):
        assert self.ask("shutdown") is None
        self.tell("exit")
        assert self.server.wait(PATIENCE) == 0

    def write(self, data):
        self.server.stdin.write(data)
        self.server.stdin.flush()

    def send(self, message):
        body = message if isinstance(message, bytes) else json.dumps(message).encode()
        self.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))

    def receive(self):
        message = self.inbox.get(timeout=PATIENCE)
        assert message, f"the server ended with {self.server.wait()}"
        self.received.append(message)
        if message.get("method") == "textDocument/publishDiagnostics":
            self.diagnostics[message["params"]["uri"]] = message["params"]["diagnostics"]
        return message

    def tell(self, method, **parameters):
        self.send({"jsonrpc": "2.0", "method": method, "params": parameters})

    def request(self, method, **parameters):
        self.count += 1
        self.send({"jsonrpc": "2.0", "id": self.count, "method": method, "params": parameters})
        while (message := self.receive()).get("id") != self.count:
            pass
        return message

    def ask(self, method, **parameters):
        return self.request(method, **parameters)["result"]

    def settle(self):
        """A request is answered only after the diagnostics of all that came before it."""
        self.ask("textDocument/hover", textDocument={"uri": "untitled:nothing"})

    def uri(self, name):
        if name.startswith("file:"):
            return name
        return FILE_ROOT + quote(os.path.normpath(self.folder.path / name))

    def open(self, name, content=None):
        text = (
            (self.folder.path / name).read_bytes().decode() if content is None else as_text(content)
        )
        self.texts[name] = text
        document = {"uri": self.uri(name), "languageId": "avro", "version": 0, "text": text}
        self.tell("textDocument/didOpen", textDocument=document)
        return self.shown(name)

    def type(self, name, content):
        self.count += 1
        self.texts[name] = as_text(content)
        self.tell(
            "textDocument/didChange",
            textDocument={"uri": self.uri(name), "version": self.count},
            contentChanges=[{"text": self.texts[name]}],
        )

    def edit(self, name, content):
        self.type(name, content)
        return self.shown(name)

    def close(self, name):
        self.tell("textDocument/didClose", textDocument={"uri": self.uri(name)})

    def shown(self, name):
        self.settle()
        return self.diagnostics.get(self.uri(name), [])

    def at(self, method, name, word):
        position = position_of(self.texts[name], word)
        return self.ask(
            f"textDocument/{method}", textDocument={"uri": self.uri(name)}, position=position
        )

    def actions(self, name, word, only=None):
        position = position_of(self.texts[name], word)
        return self.ask(
            "textDocument/codeAction",
            textDocument={"uri": self.uri(name)},
            range={"start": position, "end": position},
            context={"diagnostics": [], **({"only": only} if only else {})},
        )

    def told(self, method="window/showMessage"):
        return [m["params"]["message"] for m in self.received if m.get("method") == method]
