"""The manual's examples run and say what they claim, and its links lead somewhere."""

import ast
import re
import socket
from pathlib import Path

import pytest

import bfteach as bf

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(page):
    return re.findall(r"^```python\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize("page", list(filter(examples, PAGES)), ids=lambda page: page.name)
def test_examples_run_offline(page, tmp_path, monkeypatch):
    """A comment `# → text` after an expression is how its printed value must begin."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(socket, "socket", None)
    bf.load_dataset("mindfulness").to_csv("study.csv", index=False)
    namespace = {}
    for example in examples(page):
        for statement in ast.parse(example).body:
            source = ast.unparse(statement)
            claim = example.splitlines()[statement.end_lineno - 1].partition("# → ")[2]
            if claim:
                assert str(eval(source, namespace)).startswith(claim.rstrip("…")), source
            else:
                exec(source, namespace)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor and target.suffix == ".md":
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", it).lower().replace(" ", "-") for it in headings
            ]


def test_every_public_name_is_documented():
    manual = "".join((ROOT / "docs" / name).read_text("utf-8") for name in ("api.md", "widgets.md"))
    assert [name for name in bf.__all__ if name not in manual] == []
