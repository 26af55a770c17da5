"""Times avrolint against a registry on loopback that has many subjects and answers slowly."""

import json
import shlex
import sys
import tempfile
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from bench import seconds, show

SUBJECTS = [f"acua.event.t{number}-value" for number in range(1200)]
DELAY = 0.02


def schema(subject: str, size: int) -> str:
    fields = [{"name": f"f{number}", "type": "long", "default": 0} for number in range(size)]
    name = f"{subject.removesuffix('-value')}.Event"
    return json.dumps({"type": "record", "name": name, "fields": fields})


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        time.sleep(DELAY)
        reply: object
        match self.path.partition("?")[0].split("/")[1:]:
            case ["subjects"]:
                reply = SUBJECTS
            case ["subjects", subject, *_]:
                reply = {"version": 1, "schema": schema(subject, 20)}
            case _:
                reply = {"compatibilityLevel": "FULL"}
        body = json.dumps(reply).encode()
        self.send_response_only(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


def main() -> None:
    program = shlex.quote(str(Path(sys.argv[1]).resolve()))
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    url = f"http://127.0.0.1:{server.server_port}"
    with tempfile.TemporaryDirectory() as name:
        for subject in SUBJECTS:
            Path(name, f"{subject}.avsc").write_text(schema(subject, 21))
        for command in "check --against", "lint":
            taken = seconds(f"{program} {command} {url} --ignore envelope", Path(name), 3)
            show(f"{command} URL", taken, None, "s", "")


if __name__ == "__main__":
    main()
