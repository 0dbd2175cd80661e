"""`bfteach lessons` and `bfteach export`, run as a user runs them."""

import os
import re
import signal
import subprocess
import sys
from urllib.parse import unquote, urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.jupyter import PATIENCE_MS, ROOT

BFTEACH = [sys.executable, "-m", "bfteach"]


def test_lessons_opens_the_first_lesson_behind_a_token_and_stops_cleanly(browser, tmp_path):
    places = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTERLAB_WORKSPACES_DIR", "IPYTHONDIR")
    process = subprocess.Popen(
        [*BFTEACH, "lessons", "--", "--no-browser", "--LabApp.extension_manager=readonly"],
        cwd=tmp_path,
        env=os.environ | {name: str(tmp_path / name) for name in places},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        # A test run in the background has Ctrl-C switched off, and children inherit that.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    try:
        pattern = re.compile(r"(http://127\.0\.0\.1:\d+)/\S*token=\w{32,}")
        address = next(filter(None, map(pattern.search, process.stdout)))
        with browser.new_context() as context:
            assert context.request.get(f"{address[1]}/api/contents").status == 403
            page = context.new_page()
            page.goto(address[0])
            title = page.locator(".jp-Notebook h1").first
            expect(title).to_contain_text("Start here", timeout=PATIENCE_MS)
            expect(page.locator("#jp-main-statusbar")).to_contain_text("Idle", timeout=PATIENCE_MS)
        process.send_signal(signal.SIGINT)
        last_words = process.communicate(timeout=60)[0]
        assert process.returncode == 0
        assert "Shutting down 1 kernel" in last_words and "KeyboardInterrupt" not in last_words
    finally:
        process.terminate()
        process.wait()


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    out = tmp_path_factory.mktemp("site")
    subprocess.run([*BFTEACH, "export", out], check=True)
    return out


def test_the_exported_course_is_whole_offline_and_on_a_phone(browser, site):
    with browser.new_context(offline=True, viewport={"width": 400, "height": 800}) as context:
        page, fetched = context.new_page(), []
        page.on("request", lambda request: fetched.append(request.url))
        places, links = set(), set()
        paths = sorted(site.glob("*.html"))
        assert {it.stem for it in paths} > {it.stem for it in ROOT.glob("lessons/*.ipynb")}
        for path in paths:
            page.goto(path.as_uri())
            assert page.evaluate("[...document.images].every(it => it.naturalWidth && it.alt)")
            assert page.evaluate("document.documentElement.scrollWidth") <= 400, path.name
            if path.name[:2].isdigit():
                assert page.locator("img").count() and page.locator(".bft-key").count(), path.name
            ids = page.locator("[id]").evaluate_all("all => all.map(it => it.id)")
            places |= {(urlsplit(page.url).path, it) for it in ("", *ids)}
            links |= set(map(urlsplit, page.evaluate("[...document.links].map(it => it.href)")))
        inside = {(it.path, unquote(it.fragment)) for it in links if it.scheme == "file"}
        assert len(inside) >= len(paths) and inside <= places
        assert [it for it in fetched if not it.startswith("data:")] == [p.as_uri() for p in paths]


def test_answers_are_folded_on_screen_and_follow_the_lesson_on_paper(browser, site):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(next(site.glob("03-*.html")).as_uri())
        key = page.locator(".bft-key").first
        answer = key.locator(".bft-note")
        expect(answer).to_be_hidden()
        key.locator("summary").click()
        expect(answer).to_be_visible()
        expect(page.locator(".answers")).to_be_hidden()
        page.emulate_media(media="print")
        expect(answer).to_be_hidden()
        expect(key.get_by_text("Answer: see 1 at the end.")).to_be_visible()
        expect(
            page.locator(".answers > div").first.get_by_text(answer.text_content())
        ).to_be_visible()
