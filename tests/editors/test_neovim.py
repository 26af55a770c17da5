"""Neovim without a screen, configured with the lines in the manual."""

import json
import os
import re
from pathlib import Path

import pytest

from support import PROGRAM, ROOT, record

SCHEMA = (
    '{"type": "record", "name": "A", "fields": [\n  {"name": "price", "type": "Money"}\n]}\n',
    ', {"doc": "ñ😀", "name": "iban", "type": "string"}',
    '"iban"',
)
IDL = (
    'schema A;\nimport schema "money.avsc";\nrecord A {\n  Money price;\n}\n',
    " /* ñ😀 */ string iban;",
    "iban",
)


@pytest.mark.parametrize(("name", "case"), [("a.avsc", SCHEMA), ("a.avdl", IDL)])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_typing_fixing_and_looking_up(plain, tmp_path, name, case, line_end):
    text, typed, word = case
    manual = (ROOT / "man/avrolint-lsp.1").read_text()
    settings = tmp_path / "init.lua"
    settings.write_text(re.search(r"^(vim\.filetype.*?)^\.Ed", manual, re.M | re.S)[1])
    plain.commit({name: text.replace("\n", line_end), "money.avsc": record("Money")})
    result = plain.execute(
        *("nvim", "--headless", "-n", "-i", "NONE", "-u", settings),
        *("-l", Path(__file__).with_name("neovim.lua"), name, typed),
        env={"PATH": f"{PROGRAM.parent}:{os.environ['PATH']}", "HOME": str(tmp_path)},
    )
    assert result.status == 0, result
    seen = json.loads(result.out)
    assert (seen["code"], seen["marked"]) == ("field-added-without-default", word)
    assert "added field `iban`" in seen["hover"]
    assert seen["definition"] == str(plain.path / "money.avsc")
    saved = (plain.path / name).read_bytes().decode()
    assert "iban" in saved and "ñ😀" in saved and saved.count(line_end) == text.count("\n")
    assert plain.json("check").findings == []
