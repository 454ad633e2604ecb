"""Fonts for the characters that matplotlib's own lack, such as Chinese, Japanese and Korean."""

import functools
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path

from roc_core.charts.chart import Chart
from roc_core.problem import Problem

# Parts of file names. These are tried first, since one of them usually has all that is missing.
PREFERRED = ("notosanscjk-regular", "wqy", "sourcehansans", "pingfang", "msyh", "malgun", "arial unicode")


def with_fallbacks(families: Sequence[str], chart: Chart) -> tuple[list[str], str]:
    """These font families and the further ones that the chart needs; and the characters that no font has."""
    from matplotlib.font_manager import FontProperties, findfont

    missing = "".join(dict.fromkeys(c for text in _texts(chart) for c in text if not c.isascii() and c.isprintable()))
    found = list(families)
    if not missing:
        return found, missing
    for family in families:
        missing = _lacking(findfont(FontProperties(family=[family])), missing)
    if not missing:  # Listing the installed fonts is slow.
        return found, missing
    for path in installed_fonts():
        left = _lacking(path, missing)
        if left != missing and (name := _registered(path)):
            found.append(name)
            missing = left
        if not missing:
            break
    return found, missing


def refuse(missing: str) -> None:
    if missing:
        first = missing[0]
        raise Problem(
            f'No font here has the character "{first}" (U+{ord(first):04X} {unicodedata.name(first, "unnamed")}), so '
            "the figure would show a box. Install a font that has it (on Debian, fonts-wqy-microhei has Chinese, "
            "Japanese and Korean), give that name another label, or export SVG, which leaves text to the viewer.",
            "label",
        )


@functools.cache
def installed_fonts() -> tuple[str, ...]:
    """From the disk, since matplotlib's own list misses those installed after its first run."""
    from matplotlib.font_manager import findSystemFonts

    def rank(path: str) -> tuple[int, bool, str]:
        name = Path(path).name.lower()
        position = next((at for at, part in enumerate(PREFERRED) if part in name), len(PREFERRED))
        return position, any(look in name for look in ("bold", "italic", "oblique", "mono")), name

    # A last-resort font has every character, as a box.
    return tuple(sorted((path for path in findSystemFonts() if "lastresort" not in path.lower()), key=rank))


def _lacking(path: str, characters: str) -> str:
    from matplotlib.ft2font import FT2Font

    try:
        font = FT2Font(path)
    except (OSError, RuntimeError):
        return characters
    return "".join(c for c in characters if not font.get_char_index(ord(c)))


@functools.cache
def _registered(path: str) -> str:
    """The font's family. Empty for one that matplotlib cannot draw, such as coloured emoji."""
    from matplotlib.font_manager import fontManager
    from matplotlib.ft2font import FT2Font

    try:
        fontManager.addfont(path)
    except (OSError, RuntimeError):
        return ""
    return FT2Font(path).family_name


def _texts(chart: Chart) -> Iterator[str]:
    yield from (chart.title, chart.heading, chart.note, chart.legend_title, chart.x.title, chart.y.title)
    yield from (text for axis in (chart.x, chart.y) for _, text in axis.ticks or ())
    yield from (series.label for series in chart.series)
    yield from (cursor.label + cursor.legend for cursor in chart.cursors)
    yield from (row.label for row in chart.count_rows)
    for panel in chart.panels:
        yield from _texts(panel)
