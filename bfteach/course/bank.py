"""The lessons' questions, kept out of the notebooks so that no cell shows a key.

questions/03.toml holds lesson 03's. Each table in it is the keyword arguments of one `Question`.
"""

import tomllib
from importlib.resources import files
from typing import Any

import ipywidgets

from bfteach.errors import DataError, one_of
from bfteach.widgets.question import Question

_FOLDER = files("bfteach.course") / "questions"


def lessons() -> list[str]:
    """The lessons that have questions, such as "03"."""
    return sorted(it.name[:-5] for it in _FOLDER.iterdir() if it.name.endswith(".toml"))


def entries(lesson: str) -> dict[str, dict[str, Any]]:
    """One lesson's questions by name, as they stand in its file."""
    path = _FOLDER / f"{one_of('The lesson', lesson, lessons())}.toml"
    return tomllib.loads(path.read_text("utf-8"))


def ask(name: str, widget: ipywidgets.DOMWidget | None = None) -> Question:
    """A lesson's question, by a name such as "03.weak". A prediction is tried out in `widget`."""
    lesson, dot, short_name = str(name).partition(".")
    if not dot:
        raise DataError(f"The name is {name!r:.60}. Give the lesson and the question: '03.weak'.")
    questions = entries(lesson)
    return Question(**questions[one_of("The question", short_name, questions)], widget=widget)
