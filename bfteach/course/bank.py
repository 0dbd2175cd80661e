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


class Questions(ipywidgets.VBox):
    """Several questions in one cell, as its `children`."""

    _ipython_display_ = None  # ipywidgets 7 would use this, and bypass the still copy.

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        bundles = [question._repr_mimebundle_() for question in self.children]
        view = "application/vnd.jupyter.widget-view+json"
        return {
            view: bundles[0][view] | {"model_id": self.model_id},
            "text/html": "".join(bundle["text/html"] for bundle in bundles),
            "text/plain": "\n\n".join(bundle["text/plain"] for bundle in bundles),
        }


def _entry(name: str) -> dict[str, Any]:
    lesson, dot, short_name = str(name).partition(".")
    if not dot:
        raise DataError(f"The name is {name!r:.60}. Give the lesson and the question: '03.weak'.")
    questions = entries(lesson)
    return questions[one_of("The question", short_name, questions)]


def ask(name: str, *more: Any, widget: ipywidgets.DOMWidget | None = None) -> Question | Questions:
    """One or more of the lessons' questions, by names such as "03.weak".

    A prediction's name may be followed by the widget in which the student is to try it.
    """
    settings = [_entry(name)]
    for item in more if widget is None else (*more, widget):
        if isinstance(item, ipywidgets.DOMWidget):
            settings[-1]["widget"] = item
        else:
            settings.append(_entry(item))
    questions = [Question(**each) for each in settings]
    return Questions(questions) if len(questions) > 1 else questions[0]
