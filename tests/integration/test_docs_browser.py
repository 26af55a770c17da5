"""The catalogue in Chromium: from file://, and as Jenkins serves it."""

import functools
import json
import os
import shutil
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import avro.schema
import pytest
from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from support import ROOT, TOPIC, Folder, enum, event, field

MARKUP = "</script><img src=x onerror=\"document.title='run'\"><b>Año</b> &amp; más"
JENKINS_POLICY = "sandbox allow-same-origin; default-src 'none'; img-src 'self'; style-src 'self';"
IS_SETTLED = "return document.readyState === 'complete' && !document.querySelector('main').hidden"
FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-dev-shm-usage",
]


class JenkinsHandler(SimpleHTTPRequestHandler):
    def end_headers(self):
        self.send_header("Content-Security-Policy", JENKINS_POLICY)
        super().end_headers()


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = Folder(tmp_path_factory.mktemp("catalogue"))
    shutil.copytree(ROOT / "fixtures/catalogue", folder.path, dirs_exist_ok=True)
    folder.write(f"pro/{TOPIC}-value.avsc", event(field("nota", doc=MARKUP)))
    wide = [field(f"relleno{number}") for number in range(80)]
    for environment, kind in ("pre", "long"), ("pro", "int"):
        fields = *wide[:40], field("caudal", kind, aliases=["flujo"]), *wide[40:]
        schema = event(*fields, namespace="acua.event.wide")
        folder.write(f"{environment}/acua.event.wide-value.avsc", schema)
    folder.write("pro/Season.avsc", enum("acua.common.Season", "DROUGHT", aliases=["Estacion"]))
    folder.write("pro/loose.avsc", event(name="Huerfano", namespace="x"))
    folder.write("pro/broken.avsc", '{"type": "record" "namespace": "acua.torn.page"}')
    folder.write("pro/stray.avsc", event(name="Perdido", namespace="acua.stray.place"))
    folder.write("pro/Meter.avsc", enum("acua.common.Dial", "A", doc="Its barcode number"))
    result = folder.run("docs", "-o", "site", "pre", "pro")
    assert result.status == 0, result
    return folder.path / "site"


@pytest.fixture(scope="module")
def chromium(tmp_path_factory):
    program, driver = shutil.which("chromium"), shutil.which("chromedriver")
    assert program and driver, "these tests need the packages chromium and chromium-driver"
    options = webdriver.ChromeOptions()
    options.binary_location = program
    for flag in [*FLAGS, f"--user-data-dir={tmp_path_factory.mktemp('profile')}"]:
        options.add_argument(flag)
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    with webdriver.Chrome(service=Service(driver), options=options) as browser:
        yield browser


@pytest.fixture
def browser(chromium, site):
    resize(chromium, 1200)
    chromium.get((site / "index.html").as_uri())
    return chromium


@pytest.fixture
def jenkins(site):
    handler = functools.partial(JenkinsHandler, directory=site)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def resize(browser, width):
    metrics = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)


def find(browser, selector):
    return WebDriverWait(browser, 30).until(
        lambda _: browser.find_element(By.CSS_SELECTOR, selector)
    )


def texts(browser, selector):
    shown = browser.find_elements(By.CSS_SELECTOR, selector)
    return [element.text for element in shown if element.is_displayed()]


def follow(browser, text):
    browser.find_element(By.PARTIAL_LINK_TEXT, text).click()


def search(browser, query):
    find(browser, "#search").send_keys(query)
    WebDriverWait(browser, 30).until(lambda _: find(browser, "#tally").text)
    return texts(browser, "#hits .name")


def test_links_lead_from_the_index_through_types_to_other_topics(browser):
    follow(browser, "acua.event.account")
    follow(browser, "Money")
    assert "An amount in one currency." in find(browser, ":target").text
    follow(browser, "Account.deposit")
    assert "Returned when the account is closed." in find(browser, ":target").text
    follow(browser, "acua.event.invoice")
    follow(browser, "breaking")
    assert "field-added-without-default" in find(browser, ":target").text


def test_markup_in_a_doc_is_shown_as_text(browser):
    follow(browser, TOPIC)
    assert MARKUP in texts(browser, "td.doc")
    assert search(browser, "onerror") == ["Datos.nota"]
    assert texts(browser, "#hits .summary") == [MARKUP]
    assert not browser.find_elements(By.CSS_SELECTOR, "img, b")
    assert browser.title.startswith(TOPIC)


@pytest.mark.parametrize(
    ("query", "best"),
    [
        ("invoice", "acua.event.invoice"),
        ("reading.south", "acua.event.reading.south"),
        ("acua.event.invoice-value", "acua.event.invoice"),
        ("events/acua.event.invoice-value.avsc", "acua.event.invoice"),
        ("common/Money.avsc", "Money"),
        ("money", "Money"),
        ("IBAN", "Invoice.iban"),
        ("cancelled", "EventType.CANCELLED"),
        ("cubic metre", "Account.tariff"),
        ("ano mas", "Datos.nota"),
        ("leak", "acua.event.leak"),
        ("acua.common.Money", "Money"),
        ("payload.iban", "Invoice.iban"),
        ("event.payload.iban", "Invoice.iban"),
        ("season", "Season"),
        ("drought", "Season.DROUGHT"),
        ("estacion", "Season"),
        ("flujo", "Datos.caudal"),
        ("huerfano", "loose.avsc"),
        ("acua.stray.place", "stray.avsc"),
        ("acua.torn.page", "broken.avsc"),
        ("barcode numbers", "Dial"),
        ('"cubic metre"', "Account.tariff"),
        ("¿'iban'?", "Invoice.iban"),
    ],
)
def test_search_covers_topics_types_fields_and_docs(browser, query, best):
    assert search(browser, query)[0] == best


def test_a_search_without_results_says_so_and_can_be_left(browser):
    assert search(browser, "zzz") == []
    assert find(browser, "#tally").text == "No results"
    assert texts(browser, "#results a") == ["See what is not listed, and why"]
    find(browser, "#search").send_keys(Keys.ESCAPE)
    assert texts(browser, "h1") == ["Topics"]


def test_a_hit_in_the_envelope_unfolds_it(browser):
    follow(browser, "acua.event.invoice")
    assert "eventId" not in texts(browser, "th")
    search(browser, "invoice eventid")
    find(browser, "#search").send_keys(Keys.ENTER)
    WebDriverWait(browser, 30).until(lambda _: "eventId" in texts(browser, ":target th"))
    assert texts(browser, "h1") == ["acua.event.invoice"]


def test_under_the_policy_of_jenkins_only_search_and_copy_are_missing(browser, jenkins):
    browser.get(f"{jenkins}/index.html")
    assert not find(browser, "#search").is_displayed()
    assert find(browser, ".pipeline").value_of_css_property("display") == "flex"
    assert "acua.event.reading" in texts(browser, ".topics .name")
    find(browser, "label").click()
    assert "acua.event.reading" not in texts(browser, ".topics .name")
    follow(browser, "acua.event.invoice")
    find(browser, "#envelope summary").click()
    assert "eventId" in texts(browser, "th")
    assert not texts(browser, "button")
    follow(browser, "The bundled schema")
    assert '"name": "Money"' in find(browser, "pre").text
    browser.get(f"{jenkins}/index.html")
    follow(browser, "breaking")
    assert "The plan" in find(browser, "main").text
    follow(browser, "Not listed")
    assert 'write "namespace": "acua.event.leak"' in find(browser, "main").text


def test_no_page_is_wider_than_a_phone(browser, site):
    resize(browser, 360)
    for page in sorted(site.glob("*.html")):
        browser.get(page.as_uri())
        assert browser.execute_script("return document.documentElement.scrollWidth") <= 360, page


def press(browser, *keys):
    for key in keys:
        browser.switch_to.active_element.send_keys(key)


def wait_for(browser, condition):
    WebDriverWait(browser, 30).until(lambda _: condition())


def is_in_view(browser, element):
    """On the screen, and under nothing else."""
    script = """const box = arguments[0].getBoundingClientRect();
        const top = document.elementFromPoint(box.left + 5, box.top + box.height / 2);
        return arguments[0].contains(top)"""
    return browser.execute_script(script, element)


def test_a_field_is_found_with_each_of_its_types(browser):
    search(browser, "caudal")
    assert texts(browser, "#hits .type") == ["int", "long"]
    assert texts(browser, "#hits .muted") == ["acua.event.wide · pro", "acua.event.wide · pre"]


def test_the_arrow_keys_lead_through_the_results(browser):
    search(browser, "caudal")
    press(browser, Keys.DOWN, Keys.UP)
    assert browser.switch_to.active_element == find(browser, "#search")
    press(browser, Keys.DOWN, Keys.DOWN, Keys.DOWN, Keys.ENTER)
    assert find(browser, ":target").text == "caudal\nalias flujo\nlong"


@pytest.mark.parametrize("start", ["index.html", "topic.pro.acua.event.wide.html"])
def test_going_back_from_a_hit_keeps_the_query(browser, site, start):
    browser.get((site / start).as_uri())
    search(browser, "caudal")
    press(browser, Keys.ENTER)
    assert find(browser, ":target").is_displayed()
    browser.back()
    wait_for(browser, lambda: texts(browser, "#hits .name") == ["Datos.caudal"] * 2)
    assert find(browser, "#search").get_property("value") == "caudal"
    browser.forward()
    wait_for(browser, lambda: find(browser, ":target").is_displayed())


@pytest.mark.parametrize("width", [360, 1200])
def test_a_hit_lands_with_its_topic_and_headings_in_view(browser, width):
    resize(browser, width)
    search(browser, "caudal")
    press(browser, Keys.ENTER)
    row = find(browser, ":target")
    heading = row.find_element(By.XPATH, "../../thead//th")
    topic = find(browser, ".whereabouts code")
    assert "Datos" in heading.text and topic.text == "acua.event.wide"
    assert not is_in_view(browser, find(browser, "h1"))
    assert all(is_in_view(browser, element) for element in (row, heading, topic))


@pytest.mark.parametrize("has_clipboard", [True, False])
def test_the_example_is_copied_by_keyboard(browser, has_clipboard):
    follow(browser, "acua.event.invoice")
    if not has_clipboard:
        browser.execute_script("delete Navigator.prototype.clipboard")
    example = json.loads(find(browser, "#example code").text)
    find(browser, "#example summary").send_keys(Keys.TAB)
    press(browser, Keys.ENTER)
    wait_for(browser, lambda: find(browser, "#example button").text == "Copied")
    find(browser, "#search").send_keys(Keys.CONTROL, "v")
    assert json.loads(find(browser, "#search").get_property("value")) == example
    # The next test must not find it on the clipboard.
    find(browser, "#search").send_keys("x", Keys.CONTROL, "a", "x")


def test_a_copied_list_keeps_its_commas(browser, site):
    browser.get((site / "types.pro.html").as_uri())
    script = "getSelection().selectAllChildren(document.body); return getSelection().toString()"
    assert "Used by acua.event.account, acua.event.invoice" in browser.execute_script(script)


def test_the_count_follows_the_filter_without_scripts(browser, jenkins):
    browser.get(f"{jenkins}/index.html")
    total = len(texts(browser, ".topics a.name"))
    heading = f"{total} TOPICS, AND {len(texts(browser, '.topics span.name'))} OTHER BLOCKERS"
    assert find(browser, "thead th").text == heading
    find(browser, "label").click()
    shown = len(texts(browser, ".topics a.name"))
    assert shown < total and find(browser, "thead th").text == f"{shown} OF {heading}"


def test_on_a_phone_every_target_fits_a_finger(browser, site):
    resize(browser, 360)
    script = """document.querySelectorAll("details").forEach((each) => (each.open = true));
        return [...document.querySelectorAll("a, button, summary, label, #search")]
        .filter((each) => each.offsetWidth > 0)
        .filter((each) => Math.min(each.offsetWidth, each.offsetHeight) < 44)
        .map((each) => each.outerHTML)"""
    for page in sorted(site.glob("*.html")):
        browser.get(page.as_uri())
        assert browser.execute_script(script) == [], page


@pytest.mark.parametrize("query", ["iban", "acua.event.invoice"])
def test_a_hit_at_the_open_address_is_shown_again(browser, query):
    for _ in range(3):
        search(browser, query)
        press(browser, Keys.ENTER)
        wait_for(browser, lambda: browser.title.startswith("acua.event.invoice"))
        wait_for(browser, lambda: browser.execute_script(IS_SETTLED))
    assert query != "iban" or is_in_view(browser, find(browser, ":target"))


def test_a_search_waits_for_its_index_and_keeps_enter(browser):
    """The index cannot arrive while one script runs."""
    script = """const box = document.getElementById("search");
        box.value = "iban";
        box.dispatchEvent(new Event("input"));
        box.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
        return document.getElementById("results").innerText"""
    assert "Loading" in browser.execute_script(script)
    assert "iban" in find(browser, ":target").text


@pytest.mark.parametrize("width", [360, 1200])
def test_what_can_be_copied_stands_alone_and_is_not_covered(browser, width):
    resize(browser, width)
    follow(browser, "acua.event.invoice")
    script = """document.querySelectorAll("details").forEach((each) => (each.open = true));
        return [...document.querySelectorAll("button.copy")].map((button) => [
            button.closest("details").id,
            button.getBoundingClientRect().bottom <=
                button.nextElementSibling.getBoundingClientRect().top])"""
    assert browser.execute_script(script) == [["example", True], ["bundle", True]]
    avro.schema.parse(find(browser, "#bundle code").get_property("textContent"))
