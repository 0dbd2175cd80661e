"""Every widget in JupyterLab: axe-core, the keyboard, a narrow window, and nbconvert's HTML."""

import subprocess
import sys

import nbformat
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.jupyter import use_dark_theme, widgets_on
from tests.widgets.test_every_widget import NAMES

CELLS = [
    "import bfteach as bf\nfrom bfteach.course import Practice, ask",
    *(f"bf.{name}()" for name in NAMES),
    'bf.Question("Which is evidence for H0?", ["BF01 = 6", "p = .5"], answer="A")',
    "Practice()",
]
# Anything that pokes out of its widget, or text that pokes out of its picture.
_OVERFLOWING = """widgets => widgets.flatMap(widget =>
    [...widget.querySelectorAll('p, input, select, button, label, svg, svg text, td, math')]
    .filter(part => {
        const box = part.getBoundingClientRect();
        const outer = (part.ownerSVGElement ?? widget).getBoundingClientRect();
        const tall = box.top < outer.top - 2 || box.bottom > outer.bottom + 2;
        return box.width && (tall || box.left < outer.left - 1 || box.right > outer.right + 1);
    }).map(part => `${widget.querySelector('.bft-title')?.textContent}: ${part.textContent}`))"""


@pytest.fixture(scope="module")
def page(lab):
    with lab.run(*CELLS) as page:
        expect(widgets_on(page)).to_have_count(len(CELLS) - 1)
        for toggle in page.get_by_label("More settings").all():
            toggle.check()
        yield page


def serious_findings(page):
    """All but the slider handles' missing names, which ipywidgets gives no way to set."""
    return [
        (violation["id"], node["html"][:150])
        for violation in Axe().run(page, ".bft-widget").response["violations"]
        for node in violation["nodes"]
        if violation["impact"] in ("serious", "critical")
        and not (violation["id"] == "aria-input-field-name" and "noUi-handle" in node["html"])
    ]


def test_every_control_takes_focus_and_every_slider_has_a_box(page):
    parts = page.locator(".bft-widget :is(input, select, button, summary):visible:not(:disabled)")
    assert parts.count() > 60
    assert (
        parts.evaluate_all("all => all.filter(it => it.tabIndex < 0).map(it => it.outerHTML)") == []
    )
    sliders = page.locator(".bft-control:has(.noUi-handle)")
    assert sliders.count() == sliders.filter(has=page.locator("label + input")).count() > 20


def test_nothing_overflows_wide_or_narrow(page):
    for width in (400, 1280):
        page.set_viewport_size({"width": width, "height": 1400})
        page.wait_for_timeout(1000)
        assert widgets_on(page).evaluate_all(_OVERFLOWING) == []


def test_axe_finds_nothing_serious_in_either_theme(page):
    assert serious_findings(page) == []
    use_dark_theme(page)
    assert serious_findings(page) == []


def test_nbconvert_shows_every_widget_without_a_kernel(browser, tmp_path):
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, CELLS)))
    nbformat.write(notebook, tmp_path / "all.ipynb")
    options = ["--to=html", "--execute", "--ExecutePreprocessor.store_widget_state=False"]
    subprocess.run(
        [sys.executable, "-m", "nbconvert", *options, tmp_path / "all.ipynb"], check=True
    )
    with browser.new_context(offline=True) as context:
        page = context.new_page()
        page.goto((tmp_path / "all.html").as_uri())
        expect(page.locator(".bft:visible")).to_have_count(len(CELLS) - 1)
        expect(page.locator(".bft").first).to_contain_text("BF01 = 5.74")
        widths = page.locator("img.bft-picture").evaluate_all(
            "all => all.map(it => it.naturalWidth)"
        )
        assert len(widths) > 15 and min(widths) > 300
