"""Pictures to SVG and PNG. A frame is drawn once and kept; marks are drawn alone, in a layer."""

import io
import pickle
import re
import secrets
import threading
import warnings
from collections import OrderedDict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from matplotlib import rc_context
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.figure import Figure

from bfteach.plots.picture import WIDTH, Picture
from bfteach.plots.style import INK, RC

_FRAMES_KEPT = 32
_POINTS_PER_INCH = 72
_NO_METADATA = dict.fromkeys(["Creator", "Date", "Format", "Type"])
_UNWANTED = re.compile(r'<style.*?</style>| id="\w+_\d+"| id="matplotlib\.\w+"|\n *(?=<)', re.S)
_ID = re.compile(r'(<(?:path|clipPath|pattern|image) id="|xlink:href="#|: url\(#|="url\(#)')
_INK = re.compile(rf"((?:fill|stroke): ){INK}")


@dataclass(frozen=True)
class _Frame:
    figure: Figure
    ax: Axes
    shapes: str


_frames: OrderedDict[bytes, _Frame] = OrderedDict()
# JupyterLab answers widgets on one thread while cells run on another, and both may draw.
_lock = threading.RLock()


@contextmanager
def _drawing() -> Iterator[None]:
    with _lock, rc_context(RC), warnings.catch_warnings():
        # The browser draws the text, and it has the glyphs that matplotlib's font lacks.
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        yield


def _shapes(artists: Iterable[Artist], height: float) -> str:
    """The inside of an <svg> element, with nothing in it that could affect the rest of a page."""
    out = io.StringIO()
    size = WIDTH * _POINTS_PER_INCH, height * _POINTS_PER_INCH
    renderer = RendererSVG(*size, out, metadata=_NO_METADATA)
    for artist in artists:
        artist.draw(renderer)
    renderer.finalize()
    svg = out.getvalue()
    inside = svg[svg.index("<defs>") : svg.rindex("</svg>")]
    return _ID.sub(rf"\1bft{secrets.token_hex(4)}", _UNWANTED.sub("", inside))


def _svg(shapes: str, height: float, attributes: str) -> str:
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'viewBox="0 0 {WIDTH * _POINTS_PER_INCH:g} {height * _POINTS_PER_INCH:g}" '
        f'stroke-linejoin="round" {attributes}>{shapes}</svg>'
    )


def _frame(picture: Picture) -> _Frame:
    # A pickle makes a key of any arguments, arrays included.
    key = pickle.dumps((picture.frame, picture.height, picture.margins))
    if key not in _frames:
        figure = Figure((WIDTH, picture.height), dpi=_POINTS_PER_INCH, frameon=False)
        ax = figure.add_axes(picture.axes_box)
        picture.frame(ax)
        _frames[key] = _Frame(figure, ax, _shapes([figure], picture.height))
        ax.set_autoscale_on(False)
        if len(_frames) > _FRAMES_KEPT:
            _frames.popitem(last=False)
    _frames.move_to_end(key)
    return _frames[key]


@contextmanager
def _marks(picture: Picture, ax: Axes) -> Iterator[list[Artist]]:
    """The picture's marks, on the kept Axes for as long as it takes to draw them."""
    still = set(ax.get_children())

    def added() -> list[Artist]:
        return [artist for artist in ax.get_children() if artist not in still]

    try:
        if picture.marks:
            picture.marks(ax)
        yield sorted(added(), key=Artist.get_zorder)
    finally:
        for artist in added():
            artist.remove()
        ax.containers.clear()


def _layers(picture: Picture) -> tuple[str, str]:
    with _drawing():
        frame = _frame(picture)
        with _marks(picture, frame.ax) as marks:
            return frame.shapes, _shapes(marks, picture.height) if marks else ""


def themed_layers(picture: Picture) -> tuple[str, str]:
    """The still and the moving layer, to be stacked in a page whose text colour they take."""
    still, moving = (
        _svg(_INK.sub(r"\1currentColor", shapes), picture.height, 'aria-hidden="true"')
        for shapes in _layers(picture)
    )
    return still, moving


def whole_svg(picture: Picture) -> str:
    size = f'width="{WIDTH}in" height="{picture.height}in"'
    return _svg("".join(_layers(picture)), picture.height, size)


def png(picture: Picture) -> bytes:
    """The picture on white, for viewers that show nothing but images."""
    out = io.BytesIO()
    with _drawing():
        frame = _frame(picture)
        with _marks(picture, frame.ax):
            frame.figure.set_frameon(True)
            frame.figure.savefig(out, format="png", dpi=100, facecolor="white")
    return out.getvalue()
