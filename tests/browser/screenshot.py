"""Photograph widgets in JupyterLab: light, dark and narrow.

python -m tests.browser.screenshot FOLDER "bf.NapkinMath(step=7)" "bf.EvidenceDecoder()"
"""

import sys
from pathlib import Path

from tests.browser.jupyter import chromium, serve, use_dark_theme


def photograph(page, folder, look):
    page.wait_for_timeout(1500)
    for number, output in enumerate(page.locator(".jp-OutputArea-output").all()[:-1], 1):
        output.screenshot(path=folder / f"{number}-{look}.png")


def main(folder, *cells):
    folder = Path(folder)
    with (
        chromium() as browser,
        serve(browser) as lab,
        lab.run("import bfteach as bf", *cells) as page,
    ):
        page.set_viewport_size({"width": 1200, "height": 3000})
        photograph(page, folder, "light")
        page.set_viewport_size({"width": 400, "height": 3000})
        photograph(page, folder, "narrow")
        page.set_viewport_size({"width": 1200, "height": 3000})
        use_dark_theme(page)
        photograph(page, folder, "dark")


if __name__ == "__main__":
    main(*sys.argv[1:])
