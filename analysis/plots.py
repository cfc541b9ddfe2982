"""The look of every figure, and figures as files. Nothing here touches pyplot's global state."""

import io
import math
import re
import textwrap
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler
from matplotlib.ticker import MaxNLocator, NullFormatter, StrMethodFormatter

# Okabe and Ito's palette, which stays distinct under the common kinds of colour blindness.
COLORS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000", "#999999")
MARKERS = ("o", "s", "^", "D", "v", "P", "X", "<")
INK = "#22272e"
GREY = "#6b7480"
PALE = "#e3e7ec"

THEORY: dict[str, Any] = {"color": INK, "linestyle": (0, (4, 3)), "linewidth": 1.0}
"""How a line that theory predicts is drawn: `axes.axhline(value, **THEORY)`."""

WIDTH_INCHES = 8.4
TITLE_CHARACTERS_PER_INCH = 10
LEGEND_CHARACTERS, LEGEND_KEY_CHARACTERS = 125, 9

STYLE: dict[Any, Any] = {
    "axes.axisbelow": True,
    "axes.edgecolor": GREY,
    "axes.formatter.useoffset": False,
    "axes.grid": True,
    "axes.grid.axis": "y",
    "axes.labelcolor": INK,
    "axes.prop_cycle": cycler(color=COLORS),
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlelocation": "left",
    "axes.titlesize": 9.5,
    "axes.titleweight": "bold",
    "figure.constrained_layout.h_pad": 0.07,
    "font.size": 9,
    "grid.color": PALE,
    "image.cmap": "cividis",
    "legend.frameon": False,
    "lines.linewidth": 1.6,
    "lines.markersize": 4.5,
    "pdf.fonttype": 42,  # journals refuse Type 3 fonts
    "svg.fonttype": "none",
    "svg.hashsalt": "nashlab",  # the same ids, and so the same file, on every run
    "text.color": INK,
    "text.parse_math": False,  # a dollar sign in a user's label is money
    "xtick.color": GREY,
    "xtick.labelcolor": INK,
    "ytick.color": GREY,
    "ytick.labelcolor": INK,
}

_UNLABELLED = re.compile(r"(_child\d+|_container\d+|_nolegend_)?")
_UNDATED: dict[str, dict[str, None]] = {"pdf": {"CreationDate": None}, "svg": {"Date": None}}


def color(index: int) -> str:
    """Give the colour of the index-th series."""
    return COLORS[index % len(COLORS)]


def marker(index: int) -> str:
    """Give the marker of the index-th series, so that colour is never the only cue."""
    return MARKERS[(index + index // len(COLORS)) % len(MARKERS)]


def theory_in(shade: str) -> dict[str, Any]:
    """Give `THEORY` in the colour of the one series that it holds for."""
    return {**THEORY, "color": shade}


def plain_log_ticks(axis: Axis) -> None:
    """Label a logarithmic axis with plain numbers, since its default labels need mathtext."""
    axis.set_major_formatter(StrMethodFormatter("{x:,g}"))
    axis.set_minor_formatter(NullFormatter())


def whole_ticks(axis: Axis) -> None:
    """Mark an axis of rounds, ranks or counts at whole numbers only."""
    axis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))


@dataclass(frozen=True)
class Chart:
    """A figure that is drawn only when it is rendered, always in the house style.

    Whatever `draw` gives a `label` goes into one legend under the panels, once.
    """

    name: str
    """The stem of its file name."""
    caption: str
    """What it shows and how to read it."""
    alt: str
    """A sentence for those who cannot see it."""
    draw: Callable[[Sequence[Axes]], None]
    """Draws on the panels, which come row by row."""
    panels: int = 1
    columns: int = 3
    """The most panels in a row."""
    height: float = 2.7
    """Inches for each row of panels."""
    share_y: bool = False

    def render(self, *formats: str) -> list[bytes]:
        """Draw the figure once, and give it in each format: "svg", "pdf" or "png"."""
        with mpl.rc_context(), warnings.catch_warnings():
            mpl.rcdefaults()
            mpl.rcParams.update(STYLE)
            # A browser draws an SVG's text with its own fonts, which cover more scripts.
            warnings.filterwarnings("ignore", "Glyph .* missing from font")
            figure = self._figure()
            return [_as_file(figure, kind) for kind in formats]

    def _figure(self) -> Figure:
        rows = math.ceil(self.panels / self.columns)
        columns = math.ceil(self.panels / rows)
        figure = Figure((WIDTH_INCHES, self.height * rows + 0.3), dpi=72, layout="constrained")
        grid = list(figure.subplots(rows, columns, squeeze=False, sharey=self.share_y).flat)
        for unused in grid[self.panels :]:
            unused.remove()
        panels = grid[: self.panels]
        self.draw(panels)
        for axes in panels:
            _wrap_title(axes, int(WIDTH_INCHES / columns * TITLE_CHARACTERS_PER_INCH))
        _add_legend(figure, panels)
        # Laying out is the slow part, so it is done once for all formats.
        if engine := figure.get_layout_engine():
            engine.execute(figure)
        figure.set_layout_engine(None)
        return figure


def _wrap_title(axes: Axes, width: int) -> None:
    lines = axes.get_title("left").splitlines()
    axes.set_title("\n".join(textwrap.fill(line, width, max_lines=3) for line in lines))


def _add_legend(figure: Figure, panels: Sequence[Axes]) -> None:
    entries: dict[str, Any] = {}
    for axes in panels:
        if axes.get_legend() is None:
            # Matplotlib's own search would leave out a treatment such as "_pilot".
            drawn: list[Any] = [*axes.lines, *axes.patches, *axes.collections, *axes.containers]
            for handle in drawn:
                if not _UNLABELLED.fullmatch(label := str(handle.get_label() or "")):
                    entries.setdefault(textwrap.fill(label, 100, max_lines=2), handle)
    if entries:
        widths = [len(label) + LEGEND_KEY_CHARACTERS for label in entries]
        fits_a_row = sum(widths) <= LEGEND_CHARACTERS
        columns = len(entries) if fits_a_row else max(1, LEGEND_CHARACTERS // max(widths))
        figure.legend(entries.values(), entries.keys(), loc="outside lower center", ncols=columns)
        figure.set_figheight(figure.get_figheight() + 0.2 * ((len(entries) - 1) // columns))


def _as_file(figure: Figure, kind: str) -> bytes:
    file = io.BytesIO()
    figure.savefig(file, format=kind, dpi=150, metadata=_UNDATED.get(kind))
    return file.getvalue()
