"""Question: a check with feedback, or a prediction to commit to, try out and then reveal."""

from collections.abc import Iterable, Mapping
from typing import Any

import ipywidgets
from markupsafe import Markup
from traitlets import Bool, Unicode

from bfteach.errors import DataError
from bfteach.explain.blocks import Block, Heading, Text
from bfteach.explain.problem import ChoiceProblem, NumberProblem, Problem, Verdict, paragraphs
from bfteach.widgets.answer_form import AnswerForm, marked
from bfteach.widgets.base import Explorer
from bfteach.widgets.controls import Buttons, Control
from bfteach.widgets.view import Item


class _Announced(Text):
    """A note that is neither right nor wrong, which a screen reader should still speak."""

    def html(self) -> Markup:
        return Markup('<div role="alert">{}</div>').format(super().html())


class Question(Explorer):
    """Ask a multiple-choice or numeric question. The key stays in the kernel until it is earned.

    For a choice, `options` is a list, or a dict from each option to its feedback, and `answer` is
    the right option or its letter. Without options, `answer` is a number or text such as "78%" or
    "1/3"; `mistakes` maps typical wrong numbers to feedback, `hint` meets any other, and `tolerance`
    is relative: 1% by default, and none for an int. `explanation` follows the right answer.

    With `predict=True` the student commits to an answer, is told to do `task`, and only then can
    reveal. A `widget` for that task appears once they have committed. A prediction among options
    needs no `answer`.

    Traits: `response` and `revealed`. `.result` is the verdict, or None while none has been shown.

    >>> question = Question("BF10 = 0.2. What is BF01?", answer=5, mistakes={0.8: "Divide."})
    >>> question.answer("0.8")
    >>> question.result.correct, question.result.feedback
    (False, 'Divide.')
    """

    response = Unicode()
    revealed = Bool(False)

    def __init__(
        self,
        prompt: str,
        options: Mapping[Any, str] | Iterable[Any] | None = None,
        *,
        answer: Any = None,
        explanation: str = "",
        mistakes: Mapping[Any, str] | None = None,
        hint: str = "",
        tolerance: float | None = None,
        predict: bool = False,
        task: str = "",
        widget: ipywidgets.DOMWidget | None = None,
        title: str | None = None,
        **settings: Any,
    ) -> None:
        if answer is None and (options is None or not predict):
            raise DataError("Give the answer: a number, or the right option or its letter.")
        if not predict and (task or widget is not None):
            raise DataError("A task and its widget belong to a prediction. Add predict=True.")
        if not isinstance(widget, ipywidgets.DOMWidget | None):
            raise DataError("widget is not a widget. Give one such as bf.EvidenceDecoder().")
        self.problem: Problem
        if options is None:
            self.problem = NumberProblem(
                prompt, answer, explanation, tolerance=tolerance, mistakes=mistakes, hint=hint
            )
        elif mistakes or hint or tolerance is not None:
            raise DataError(
                "mistakes, hint and tolerance are for a numeric answer. With options, give a dict "
                "from each option to its feedback."
            )
        else:
            self.problem = ChoiceProblem(prompt, options, answer, explanation)
        self.predict, self.widget = bool(predict), widget
        self.task = " ".join(str(task).split())
        self.title = title or ("Predict first" if predict else "Check yourself")  # type: ignore[misc]
        self._complaint = ""
        self._form = AnswerForm("Commit" if predict else "Check", self.answer)
        self._form.pose(self.problem)
        super().__init__(**settings)

    def controls(self) -> list[Control]:
        """None at the top: the form has to follow the question, so it is part of the view."""
        label = "Reveal the answer" if self.predict else "Show the answer"
        self._reveal = Buttons(self, "revealed", {label: self.reveal}).widget
        return []

    def answer(self, response: Any) -> None:
        """Hand in an option, its letter or a number, as the student would."""
        if self.predict and self.response:
            return  # A commitment stands.
        try:
            if not str(response).strip():
                is_choice = isinstance(self.problem, ChoiceProblem)
                raise DataError("Choose an option first." if is_choice else "Type a number first.")
            self.problem.judge(str(response))
        except DataError as error:
            self._complaint = str(error)
            self.refresh()
        else:
            self._complaint = ""
            self.set(response=str(response))

    def reveal(self) -> None:
        """Show the key, provided that the student has given an answer."""
        self.revealed = bool(self.response)

    def compute(self) -> Verdict | None:
        verdict = self.problem.judge(self.response) if self.response else None
        return verdict if self.revealed or not self.predict else None

    def view(self, verdict: Verdict | None) -> list[Item]:
        self._form.lock(self.predict and bool(self.response))
        asked: list[Item] = [*paragraphs(self.problem.prompt), self._form]
        if self._complaint:
            return [*asked, Text(self._complaint, "error")]
        if not self.response:
            return asked
        if self.predict:
            return [*asked, *self._trial(), self._reveal, *self._outcome_of_trial(verdict)]
        assert verdict is not None
        explanation = paragraphs(self.problem.explanation)
        if verdict.correct:
            return [*asked, marked(verdict), *explanation]
        key = self._spoken([*self.problem.answer_blocks(), *explanation]) if self.revealed else []
        return [*asked, marked(verdict), self._reveal, *key]

    def _trial(self) -> list[Item]:
        task = self.task or "Now try it out."
        said = _Announced(f"{task} Then reveal the answer.", "note", "Prediction made.")
        return [said] if self.widget is None else [said, self.widget]

    def _outcome_of_trial(self, verdict: Verdict | None) -> list[Block]:
        if verdict is None:
            return []
        explanation = paragraphs(self.problem.explanation)
        if verdict.correct:
            return [Text(verdict.feedback, "right", "✓ As you predicted."), *explanation]
        words = f"You predicted: {verdict.response.rstrip('.')}. {verdict.feedback}"
        if verdict.correct is None:
            return [_Announced(words, "note"), *explanation]
        missed = Text(words, "wrong", "✗ It went another way.")
        return [missed, *self.problem.answer_blocks(), *explanation]

    @staticmethod
    def _spoken(blocks: list[Block]) -> list[Block]:
        first, *others = blocks
        assert isinstance(first, Text)
        return [_Announced(first.words, "note", first.label), *others]

    def still_blocks(self) -> list[Block]:
        """The question as on paper, whatever has been answered: a saved notebook holds no key."""
        task = [Text(self.task, label="Then:")] if self.task else []
        trial = self.widget.still_blocks() if isinstance(self.widget, Explorer) else []
        return [Heading(self.title), *self.problem.paper_blocks(), *task, *trial]

    def __repr__(self) -> str:
        return f"Question({self.problem.prompt!r})"
