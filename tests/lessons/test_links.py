import re
from itertools import pairwise

import pytest

from tests.lessons.pages import LESSONS, PAGES, ROOT, Page


def anchors(page):
    """Jupyter keeps a heading's case in its anchor, and GitHub lowers it."""
    headings = re.findall(r"^#+ (.*)", page.markdown, re.MULTILINE)
    names = [heading.replace(" ", "-") for heading in headings]
    return names if page.path.suffix == ".ipynb" else [name.lower() for name in names]


@pytest.mark.parametrize(
    "page",
    [*map(Page, sorted((ROOT / "lessons").glob("*.ipynb"))), PAGES[-1]],
    ids=str,
)
def test_internal_links_lead_somewhere(page):
    for link in page.links:
        if not link.startswith("https://"):
            name, _, anchor = link.partition("#")
            target = Page(page.path.parent / name) if name else page
            assert target.path.is_file(), link
            assert not anchor or anchor in anchors(target), link
            # Students get the lessons' folder alone.
            assert page.path.suffix == ".md" or "/" not in name, link


@pytest.mark.parametrize("page", PAGES, ids=str)
def test_a_link_to_a_lesson_leads_to_the_lesson_it_names(page):
    for named, linked in re.findall(r"\[(?:Lesson )?(\d+)[^]]*\]\(\D*(\d\d)-", page.markdown):
        assert int(named) == int(linked)


def test_each_lesson_leads_to_the_next_and_the_contents_list_them_all():
    for lesson, following in pairwise(LESSONS):
        assert following.path.name in lesson.cells[-1].source
        assert following.path.name in LESSONS[0].links
