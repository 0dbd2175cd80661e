"""Run a notebook's code cells without a kernel, and keep what each shows as HTML."""

from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryDirectory
from typing import Any

import ipywidgets
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from markupsafe import Markup
from traitlets.config import Config

from bfteach.errors import DataError
from bfteach.explain.blocks import Code, Text
from bfteach.explain.page import fragment
from bfteach.widgets.base import Explorer
from bfteach.widgets.quiz import Quiz

_STILL = Text("In Jupyter this has controls. Here it is shown as it first appears.", "aside")


def _printed(widget: ipywidgets.Widget) -> str:
    if isinstance(widget, Quiz):
        return f'<div class="widget">{fragment(widget.printed_blocks())}</div>'
    if isinstance(widget, Explorer):
        return f'<div class="widget">{fragment([*widget.still_blocks(), _STILL])}</div>'
    if isinstance(widget, ipywidgets.Box):
        return "".join(map(_printed, widget.children))
    return fragment([Text(f"In Jupyter there is a {type(widget).__name__} here.", "aside")])


def _as_html(data: dict[str, Any]) -> str:
    if "text/html" in data:
        return data["text/html"]
    if image := data.get("image/png"):
        encoded = image if isinstance(image, str) else b64encode(image).decode()
        tag = Markup(
            '<img alt="The plot that the code above draws" src="data:image/png;base64,{}">'
        )
        return str(tag.format(encoded))
    text = data.get("text/plain", "")
    return "" if not text or text.startswith("<Axes") else str(Code(text).html())


class Shell(InteractiveShell):
    """One process serves all the notebooks, so NumPy and matplotlib are imported just once."""

    def enable_gui(self, gui: str | None = None) -> None:
        """Inline plots need no event loop."""

    def html_of(self, source: str) -> str:
        """Run a cell. Raises DataError if it fails."""
        with capture_output() as shown:
            outcome = self.run_cell(source, store_history=True)
        if not outcome.success:
            error = outcome.error_before_exec or outcome.error_in_exec
            if isinstance(error, KeyboardInterrupt):
                raise error
            raise DataError(f"{type(error).__name__}: {error}")
        printed = str(Code(shown.stdout.rstrip()).html()) if shown.stdout.strip() else ""
        return printed + "".join(_as_html(output.data) for output in shown.outputs)


@contextmanager
def notebook_shell() -> Iterator[Shell]:
    """The process's IPython shell, which is why the export is a command and not a function."""
    with TemporaryDirectory() as profile:
        config = Config(HistoryManager={"enabled": False})
        shell = Shell.instance(config=config, ipython_dir=profile)
        formatters: Any = shell.display_formatter
        formatters.active_types = formatters.format_types
        formatters.ipython_display_formatter.enabled = False
        formatters.mimebundle_formatter.for_type(
            ipywidgets.Widget, lambda widget: {"text/html": _printed(widget)}
        )
        shell.enable_matplotlib("inline")
        yield shell
