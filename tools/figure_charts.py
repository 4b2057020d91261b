"""The manual's two charts, as SVG."""

from math import log10
from operator import itemgetter
from statistics import geometric_mean, median

from figure_kinds import Query
from figure_runs import Row, times


def picture(width: int, height: int, parts: list[str]) -> str:
    start = (
        f"<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' "
        "font-family='sans-serif' font-size='13'><rect width='100%' height='100%' fill='#fff'/>"
    )
    return "\n".join([start, *parts, "</svg>\n"])


def text(x: float, y: float, words: str, anchor: str = "start", weight: str = "normal") -> str:
    style = f"text-anchor='{anchor}' font-weight='{weight}'"
    return f"<text x='{x:.0f}' y='{y:.0f}' {style}>{words}</text>"


def gains(queries: list[Query]) -> str:
    """A bar for each mean, with a dark part up to the worst case."""
    left = 280
    scale = 300 / max(1, *(median(query.gain()) for query in queries))
    height = len(queries) * 28 + 44
    parts = [text(left, 22, "Times faster than the baseline", weight="bold")]
    for index, query in enumerate(queries):
        y = 36 + 28 * index
        mean = median(query.gain())
        worst = query.worst().gain
        parts += [
            text(left - 8, y + 15, query.label, "end"),
            f"<rect x='{left}' y='{y}' width='{scale * mean:.0f}' height='20' fill='#9dbbf0'/>",
            f"<rect x='{left}' y='{y}' width='{scale * worst:.0f}' height='20' fill='#3b74d9'/>",
            text(
                left + 6 + scale * max(mean, 1), y + 15, f"{times(mean)}, at worst {times(worst)}"
            ),
        ]
    parts.append(f"<path d='M{left + scale:.0f} 30V{height - 8}' stroke='#000'/>")
    return picture(740, height, parts)


# Each panel spans 1 to 100,000 units of work, and 10 ns to 100 µs.
WIDE, HIGH, TOP = 160, 200, 50


def panel(left: int, method: str, rows: list[Row]) -> list[str]:
    def across(work: float) -> float:
        return left + log10(work) / 5 * WIDE

    def up(ns: float) -> float:
        return TOP + HIGH - log10(ns / 10) / 4 * HIGH

    most = max(row["predicted_work"] for row in rows)
    # Small cases are mostly the call itself, so the larger half gives the price of a unit.
    larger = sorted(rows, key=itemgetter("predicted_work"))[len(rows) // 2 :]
    unit = geometric_mean(median(row["ns"]) / row["predicted_work"] for row in larger)
    first = max(1, 10 / unit)
    parts = [
        text(left + WIDE / 2, 20, method, "middle", "bold"),
        text(left + WIDE / 2, 38, f"{unit:.2g} ns a unit", "middle"),
        *(f"<path d='M{left} {up(10**n):.0f}h{WIDE}' stroke='#ddd'/>" for n in range(1, 6)),
        *(text(across(10**n), TOP + HIGH + 16, f"{10**n:,}", "middle") for n in (0, 2, 4)),
        f"<path d='M{across(first):.0f} {up(first * unit):.0f}L{across(most):.0f} "
        f"{up(most * unit):.0f}' stroke='#000'/>",
    ]
    for row in rows:
        x = across(row["predicted_work"])
        parts.append(
            f"<path d='M{x:.0f} {up(min(row['ns'])):.1f}V{up(max(row['ns'])) - 0.1:.1f}' "
            "stroke='#3b74d9' stroke-opacity='.7' stroke-width='7' stroke-linecap='round'/>"
        )
    return parts


def cost_model(rows: list[Row]) -> str:
    """For each method, measured time against predicted work."""
    methods = ["reference", "row-masks", "row-shifts", "dilation", "spans"]
    labels = ["100 µs", "10 µs", "1 µs", "100 ns", "10 ns"]
    parts = [text(56, TOP + 4 + i * HIGH / 4, label, "end") for i, label in enumerate(labels)]
    for index, method in enumerate(methods):
        own = [row for row in rows if row["method"] == method]
        parts += panel(64 + index * (WIDE + 16), method, own)
    parts.append(text(500, TOP + HIGH + 40, "Predicted work, in each method's own units", "middle"))
    return picture(950, TOP + HIGH + 52, parts)
