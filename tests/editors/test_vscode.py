"""The packaged extension in a real VS Code, which serves its window to Chromium on loopback."""

import json
import os
import re
import shutil
import signal
import subprocess
from urllib.parse import urlencode

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import WebDriverWait

from support import PROGRAM, Folder, environment, field, record

PATIENCE = 180  # seconds
SETTINGS = {
    "editor.codeActionsOnSave": {"source.fixAll.avrolint": "explicit"},
    "files.autoSave": "off",
    "workbench.startupEditor": "none",
    "chat.disableAIFeatures": True,
    "extensions.autoCheckUpdates": False,
}
OFFLINE = ["--disable-telemetry", "--disable-update-check", "--disable-proxy"]


@pytest.fixture
def address(tmp_path):
    data = Folder(tmp_path / ".local/share/code-server")
    data.write("User/settings.json", SETTINGS)
    data.write("Machine/settings.json", {"avrolint.path": str(PROGRAM)})
    env = environment(HOME=str(tmp_path), EXTENSIONS_GALLERY="{}")
    install = ["code-server", "--install-extension", os.environ["AVROLINT_EXTENSION"]]
    subprocess.run(install, env=env, check=True)
    serve = ["code-server", "--auth=none", "--bind-addr=127.0.0.1:0", "--disable-workspace-trust"]
    with subprocess.Popen(
        serve + OFFLINE, env=env, stdout=subprocess.PIPE, text=True, start_new_session=True
    ) as server:
        line = next(line for line in server.stdout if "listening on http" in line)
        yield re.search(r"http://([\d.:]+)", line)[1]
        os.killpg(server.pid, signal.SIGKILL)


@pytest.fixture
def browser():
    options = webdriver.ChromeOptions()
    options.add_argument("--headless=new")
    options.add_argument("--window-size=1300,800")
    options.add_argument("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    with webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options) as it:
        yield it


def test_a_break_is_underlined_and_fixed_on_saving(plain, address, browser):
    def until(condition):
        return WebDriverWait(browser, PATIENCE).until(lambda _: condition())

    def shown(selector):
        return browser.find_elements(By.CSS_SELECTOR, selector)

    def press(modifier, key):
        ActionChains(browser).key_down(modifier).send_keys(key).key_up(modifier).perform()

    plain.commit({"a.avsc": record("A", field("id"))})
    file = plain.write("a.avsc", record("A", field("id"), field("iban")))
    payload = json.dumps([["openFile", f"vscode-remote://{address}{file}"]])
    browser.get(f"http://{address}/?" + urlencode({"folder": plain.path, "payload": payload}))
    until(lambda: shown(".squiggly-error"))

    shown(".editor-instance .view-lines")[0].click()
    ActionChains(browser).send_keys(Keys.F8).perform()
    [marker] = until(lambda: shown(".marker-widget"))
    until(lambda: "field-added-without-default" in marker.get_attribute("textContent"))

    ActionChains(browser).send_keys(Keys.ESCAPE).perform()
    press(Keys.CONTROL, "s")
    until(lambda: '"default": null' in file.read_text() and not shown(".squiggly-error"))
    assert plain.json("check").findings == []
