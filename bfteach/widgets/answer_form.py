"""Where a student answers: options to pick from or a box to type in, and a button to hand it in."""

from collections.abc import Callable

import ipywidgets

from bfteach.explain.blocks import Text
from bfteach.explain.problem import ChoiceProblem, Problem, Verdict


class AnswerForm(ipywidgets.Box):
    """Calls `submit` with the chosen option or the typed text, which is empty if there is none."""

    def __init__(self, label: str, submit: Callable[[str], None]) -> None:
        layout = ipywidgets.Layout()
        super().__init__(layout=layout, _dom_classes=["bft-answer"])
        self.choices = ipywidgets.RadioButtons(layout=layout)
        self.entry = ipywidgets.Text(description="Your answer", layout=layout)
        self.button = ipywidgets.Button(description=label, layout=layout)
        self.button.on_click(lambda _: submit(self.children[0].value or ""))
        # Only Enter submits. Leaving the box, to look something up, must not commit a prediction.
        self.entry.on_msg(lambda _, message, __: message == {"event": "submit"} and self._enter())

    def _enter(self) -> None:
        self.button.click()

    def pose(self, problem: Problem) -> None:
        """Clear the form and fit it to `problem`."""
        if isinstance(problem, ChoiceProblem):
            self.choices.options = [(problem.lettered(it), it) for it in problem.options]
            self.choices.value = None
            self.children = [self.choices, self.button]
        else:
            self.entry.value = ""
            self.children = [self.entry, self.button]

    def lock(self, locked: bool) -> None:
        for part in self.children:
            part.disabled = locked


def marked(verdict: Verdict) -> Text:
    """The verdict in words and a sign, which a screen reader announces."""
    if verdict.correct:
        return Text(verdict.feedback, "right", "✓ Right.")
    return Text(verdict.feedback or "Have another go.", "wrong", "✗ Not yet.")
