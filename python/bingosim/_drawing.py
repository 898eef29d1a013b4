"""Draws a chart with matplotlib, on one set of axes, and changes none of its settings."""

import math
from typing import Any

import pandas as pd
from matplotlib import rcParams
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator, NullLocator, StrMethodFormatter

from ._charts import GREY, Chart, Series

INK = "#222222"
INTERVAL = "95% interval"
MARKERS = "os^Dv<>P"
# Numbers that span this factor are put on a logarithmic axis.
WIDE = 30
# A legend that needs more lines than this goes beside the axes.
MOST_LEGEND_LINES = 3

# What each name in the legend looks like.
Legend = dict[str, Artist]


def draw(chart: Chart, ax: Axes | None) -> Axes:
    if ax is None:
        return _in_a_new_figure(chart)
    marks = {"bars": _bars, "stack": _stack, "trend": _lines, "curves": _lines}[chart.style]
    legend = marks(ax, chart)
    _x_axis(ax, chart)
    _frame(ax, chart, legend)
    return ax


def _in_a_new_figure(chart: Chart) -> Axes:
    # Only this needs pyplot, which a server or a thread may want to avoid.
    from matplotlib import pyplot

    figure, ax = pyplot.subplots(figsize=(6.4, 4.0), layout="constrained")
    draw(chart, ax)
    if legend := ax.get_legend():
        beyond_the_axes = max(legend.get_window_extent().x1 - ax.bbox.x1, 0)
        figure.set_figwidth(figure.get_figwidth() + beyond_the_axes / figure.dpi)
    return ax


def _bars(ax: Axes, chart: Chart) -> Legend:
    figures = pd.concat(
        series.figures.assign(series=place) for place, series in enumerate(chart.series)
    )
    # Series that share a name on the axis stand side by side.
    beside = figures.groupby("x")
    width = 0.8 / beside.size().max()
    figures["x"] += width * (beside.cumcount() - (beside["x"].transform("size") - 1) / 2)

    legend: Legend = {}
    shapes: Legend = {}
    for place, series in enumerate(chart.series):
        own = figures[figures["series"] == place].dropna(subset="value")
        look: dict[str, Any] = {"edgecolor": "white", "hatch": "//" * series.shape}
        # Snapped to pixels, bars that are all but equal could differ by a whole one.
        ax.bar(own["x"], own["value"], width, facecolor=series.colour, lw=0.5, snap=False, **look)
        legend.setdefault(series.name, Patch(facecolor=series.colour, **look))
        shapes[series.shape_name] = Patch(facecolor=GREY, **look)
    legend |= shapes | _whiskers(ax, figures, INK)

    has_values = _write_values(ax, figures, width / len(chart.names), "%" in chart.y_label)
    checked = figures.dropna(subset=["played", "exact"])
    if len(checked):
        ends = checked["x"] - width / 2, checked["x"] + width / 2
        ax.hlines(checked["exact"], *ends, color=INK, lw=1, zorder=3)
        name = "exact (line and number)" if has_values else "exact"
        legend[name] = Line2D([], [], color=INK, lw=1)
    return legend


def _write_values(ax: Axes, figures: pd.DataFrame, share: float, is_percent: bool) -> bool:
    """Writes over the bars, each of which has this `share` of the width. False if they lack room.

    Noise would make equal values read differently, so a simulated one is written only where its
    bar is too short to see, and then roughly.
    """
    too_short = 0.005 * figures["value"].abs().max()
    texts = []
    for value, exact in zip(figures["value"], figures["exact"], strict=True):
        if not math.isnan(exact):
            texts.append(_rounded(exact, is_percent))
        else:
            texts.append(f"≈{value:.1g}" if 0 < value < too_short else "")
    if max(map(len, texts)) > 1.4 * share * _letters_across(ax):
        return False
    tops = figures[["value", "ci_high", "exact"]].max(axis="columns").clip(lower=0)
    look: dict[str, Any] = {"size": "small", "bbox": {"color": "white", "pad": 0.5}}
    for text, x, top in zip(texts, figures["x"], tops, strict=True):
        if text:
            ax.annotate(text, (x, top), (0, 4), textcoords="offset points", ha="center", **look)
    return True


def _stack(ax: Axes, chart: Chart) -> Legend:
    legend: Legend = {}
    below = pd.Series(dtype=float)
    for series in chart.series:
        heights = series.figures.set_index("x")["value"]
        bottom = below.reindex(heights.index, fill_value=0.0)
        ax.bar(heights.index, heights, 1, bottom, color=series.colour, edgecolor="white", lw=0.4)
        below = below.add(heights, fill_value=0.0)
        legend[series.name] = Patch(color=series.colour)
    if chart.total is not None:
        (legend["exact"],) = ax.plot(chart.total["turn"], chart.total["exact"], color=INK, lw=1)
    return legend


def _lines(ax: Axes, chart: Chart) -> Legend:
    """Dots are what was found. Lines go through the exact values, where there are any."""
    legend: Legend = {}
    notes: Legend = {}
    intervals: Legend = {}
    has_shapes = any(series.shape for series in chart.series)
    for series in chart.series:
        figures = series.figures
        line, dot = _looks(series, size=5 if chart.style == "trend" or has_shapes else 2.5)
        best = figures["exact"].fillna(figures["value"])
        if chart.style == "trend":
            ax.plot(figures["x"], best, **line)
            ax.plot(figures["x"], figures["value"], ls="", color=series.colour, **dot)
            intervals |= _whiskers(ax, figures, series.colour)
        elif has_shapes:
            # A dot on every turn would hide the lines, so a few only tell them apart.
            ax.plot(figures["x"], best, markevery=max(len(figures) // 3, 1), **line, **dot)
            intervals |= _band(ax, figures, series.colour)
        else:
            ax.plot(figures["x"], best, **line)
            # Without an exact value, the line itself is what was found, unless it has no length.
            seen = figures.dropna(subset=["played", "exact"]) if len(figures) > 1 else figures
            ax.plot(seen["x"], seen["value"], ls="", color=series.colour, **dot)
            intervals |= _band(ax, figures, series.colour)

        shows_dot = not series.shape_name and (chart.style == "trend" or has_shapes)
        legend[series.name] = Line2D([], [], **line, **dot if shows_dot else {})
        notes[series.shape_name] = Line2D([], [], color=INK, ls="", marker=dot["marker"], ms=5)
    figures = pd.concat(series.figures for series in chart.series)
    if figures["played"].notna().any() and figures["exact"].notna().all():
        notes["exact"] = Line2D([], [], color=INK, lw=1.4)
        if not has_shapes:
            notes["simulated"] = Line2D([], [], color=INK, ls="", marker="o", ms=3)
    return legend | notes | intervals


def _looks(series: Series, size: float) -> tuple[dict[str, Any], dict[str, Any]]:
    """The properties of a series' line and of its dots."""
    line: dict[str, Any] = {"color": series.colour, "lw": 1.4}
    dot: dict[str, Any] = {"marker": MARKERS[series.shape % len(MARKERS)], "ms": size}
    # A dot at zero stays whole.
    dot["clip_on"] = False
    if series.is_open:
        line |= {"ls": (0, (3, 3)), "zorder": 2.1}
        dot |= {"ms": size + 3, "mfc": "none"}
    return line, dot


def _whiskers(ax: Axes, figures: pd.DataFrame, colour: str) -> Legend:
    known = figures[figures["ci_low"] < figures["ci_high"]]
    if known.empty:
        return {}
    # An interval need not be centred on its value, and bounds come with no value.
    half = (known["ci_high"] - known["ci_low"]) / 2
    middle = known["ci_low"] + half
    ax.errorbar(known["x"], middle, half, fmt="none", color=colour, lw=1, capsize=2, zorder=4)
    return {INTERVAL: Line2D([], [], color=INK, marker="|", ms=9, ls="")}


def _band(ax: Axes, figures: pd.DataFrame, colour: str) -> Legend:
    known = figures[figures["ci_low"] < figures["ci_high"]]
    if known.empty:
        return {}
    ax.fill_between(known["x"], known["ci_low"], known["ci_high"], color=colour, alpha=0.15, lw=0)
    return {INTERVAL: Patch(color=INK, alpha=0.15, lw=0)}


def _x_axis(ax: Axes, chart: Chart) -> None:
    ax.set_xlabel(chart.x_label)
    if chart.names:
        _name_the_places(ax, chart.names)
        return
    places = pd.concat(series.figures["x"] for series in chart.series)
    if chart.style == "trend" and places.max() >= WIDE * places.min():
        ax.set(xscale="log", xlabel=f"{chart.x_label} (log scale)")
        ax.xaxis.set_minor_locator(NullLocator())
    else:
        ax.xaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
    ax.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))


def _name_the_places(ax: Axes, names: list[str]) -> None:
    letters = _letters_across(ax) / len(names)
    places = range(len(names))
    look: dict[str, Any] = {}
    if max(map(len, names)) + 1 > letters:
        # A slanted name is as wide as two or three letters, and with less room some are left out.
        look = {"rotation": 45, "ha": "right", "rotation_mode": "anchor"}
        places = places[:: math.ceil(2.3 / letters)]
    ax.set_xticks(places, [_text(names[place]) for place in places], **look)
    margin = 1.5 if len(names) == 1 else 0.6
    ax.set_xlim(-margin, len(names) - 1 + margin)


def _frame(ax: Axes, chart: Chart, legend: Legend) -> None:
    ax.set(title=chart.title, ylabel=chart.y_label)
    ax.spines[["top", "right"]].set_visible(False)
    ax.grid(axis="y", color="#e4e4e4")
    ax.set_axisbelow(True)

    # The axis includes zero, so that no difference looks larger than it is.
    low = min(ax.dataLim.ymin, 0.0)
    high = max(ax.dataLim.ymax, 0.0)
    span = (high - low) or 1.0
    if low < 0:
        low -= 0.05 * span
        ax.axhline(0, color=INK, lw=0.8)
    high += 0.1 * span
    # The legend gets a strip of its own above the data.
    ax.set_ylim(low, low + (high - low) / (1 - _add_legend(ax, legend)))
    if "%" in chart.y_label and ax.dataLim.ymax <= 100 < ax.get_ylim()[1]:
        ax.set_yticks(range(0, 101, 20))


def _add_legend(ax: Axes, legend: Legend) -> float:
    """Gives the share of the axes' height that it takes."""
    legend.pop("", None)
    if not legend:
        return 0.0
    entries = list(legend.values()), [_text(name) for name in legend]
    look: dict[str, Any] = {"edgecolor": "none", "framealpha": 1, "fontsize": "small"}
    for lines in range(1, MOST_LEGEND_LINES + 1):
        columns = math.ceil(len(legend) / lines)
        box = ax.legend(*entries, loc="upper center", ncols=columns, borderaxespad=0, **look)
        size = box.get_window_extent()
        if size.width <= ax.bbox.width and size.height < ax.bbox.height / 3:
            return size.height / ax.bbox.height
    columns = math.ceil(len(legend) / 16)
    ax.legend(*entries, loc="upper left", bbox_to_anchor=(1, 1), ncols=columns, **look)
    return 0.0


def _letters_across(ax: Axes) -> float:
    """A letter is a little over half as wide as its font is high."""
    points = 72 * ax.bbox.width / ax.figure.dpi
    return points / (0.6 * float(rcParams["font.size"]))


def _rounded(number: float, is_percent: bool) -> str:
    if is_percent and 99.95 <= number < 100:
        return ">99.9"
    return f"{number:,.0f}" if abs(number) >= 99.95 or number == 0 else f"{number:#.3g}"


def _text(text: str) -> str:
    """A prize may be called `$5 or $10`, which is no formula."""
    return text.replace("$", r"\$")
