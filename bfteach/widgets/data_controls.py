"""The controls that only DataExplorer needs."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

import ipywidgets

from bfteach.widgets.controls import Choice, Control

if TYPE_CHECKING:
    from bfteach.widgets.data_explorer import DataExplorer


class Tabs(Control):
    """A row of buttons, one of which is marked as the chosen one."""

    def __init__(self, owner: DataExplorer, name: str, options: Mapping[str, str]) -> None:
        self._options = options
        buttons = [ipywidgets.Button(layout=owner.shared_layout) for _ in options]
        for button, value in zip(buttons, options.values(), strict=True):
            button.on_click(lambda _, value=value: setattr(owner, name, value))
        super().__init__(owner, name, buttons, "bft-buttons bft-own-row")

    def display(self) -> None:
        for button, (label, value) in zip(self.parts, self._options.items(), strict=True):
            chosen = value == getattr(self.owner, self.name)
            button.description = f"▸ {label}" if chosen else label
            (button.add_class if chosen else button.remove_class)("bft-chosen")


class Menu(Choice):
    """A drop-down list whose options follow the data."""

    def __init__(
        self, owner: DataExplorer, name: str, label: str, options: Callable[[], Mapping[str, str]]
    ) -> None:
        super().__init__(owner, name, label, options())
        self._options = options

    def chosen(self) -> str:
        return getattr(self.owner, self.name)

    def display(self) -> None:
        options = self._options()
        if tuple(options.items()) != tuple(self.list.options):
            self.list.options = tuple(options.items())
        self.list.value = self.chosen() if self.chosen() in options.values() else None


class FactorMenu(Menu):
    """One place in the list of factors."""

    def __init__(
        self, owner: DataExplorer, place: int, label: str, options: Callable[[], Mapping[str, str]]
    ) -> None:
        self._place = place
        super().__init__(owner, "factors", label, options)

    def on_edit(self, part: ipywidgets.DOMWidget, convert: Any = None) -> None:
        def with_factor(name: str) -> tuple[str, ...]:
            factors = list(self.owner.factors)
            factors[self._place : self._place + 1] = [name]
            return tuple(filter(None, factors))

        super().on_edit(part, with_factor)

    def chosen(self) -> str:
        return "".join(self.owner.factors[self._place : self._place + 1])


class PathBox(Control):
    """A box for a file's path. It empties once the data come from somewhere else."""

    def __init__(self, owner: DataExplorer) -> None:
        box = ipywidgets.Text(
            description="Or a file's path",
            placeholder="Type, then Enter",
            continuous_update=False,
            layout=owner.shared_layout,
        )
        super().__init__(owner, "path", [box])
        box.observe(lambda _: owner.set(source=self._path) if self._path else None, "value")

    @property
    def _path(self) -> str:
        return self.parts[0].value.strip().strip("\"'")  # "Copy as path" adds quotation marks.

    def display(self) -> None:
        if self._path != self.owner.source:
            self.parts[0].value = ""


class Upload(Control):
    """The upload button, with a way to revive it after a file that was too large."""

    def __init__(self, owner: DataExplorer, receive: Callable[[str, bytes], None]) -> None:
        self._receive, self._layout = receive, owner.shared_layout
        reset = ipywidgets.Button(description="Reset upload", layout=self._layout)
        reset.on_click(lambda _: self._renew())
        limit = ipywidgets.HTML(
            '<span class="bft-aside">CSV, Excel or SPSS, up to 10 MB. If a larger file jams it, '
            "press Reset.</span>",
            layout=self._layout,
        )
        super().__init__(
            owner, "upload", [self._new_button(), reset, limit], "bft-buttons bft-upload"
        )

    def _new_button(self) -> ipywidgets.FileUpload:
        button = ipywidgets.FileUpload(description="Upload a file", layout=self._layout)
        button.observe(lambda change: self.take(change.new), "value")
        return button

    def _renew(self) -> None:
        old = self.parts[0]
        self.widget.children = self.parts = [self._new_button(), *self.parts[1:]]
        old.close()

    def take(self, value: Any) -> None:
        """Accept FileUpload.value: a dict by name in ipywidgets 7, a tuple of dicts in 8."""
        if not value:
            return
        if isinstance(value, Mapping):
            name, file = list(value.items())[-1]
        else:
            name, file = value[-1]["name"], value[-1]
        # Emptying the button frees its copy of the file, and lets the same file be sent again.
        if self.parts[0].traits()["value"].read_only:
            self._renew()
        else:
            self.parts[0].value = ()
        self._receive(name, bytes(file["content"]))

    def display(self) -> None:
        """The button has no state to show."""
