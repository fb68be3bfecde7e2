"""Figures as Markdown tables and an SVG chart, and their sections in docs/performance.md."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path

TEXT_COLOR, GLSPV_COLOR, REFERENCE_COLOR = "#24292f", "#0969da", "#9aa4af"


@dataclass
class Comparison:
    """One measurement for several compilers, with glspv first."""

    title: str
    seconds: dict[str, float]


def format_significant(value: float) -> str:
    """Keeps three digits, and never an exponent."""
    return f"{value:,.0f}" if value >= 100 else f"{value:#.3g}"


def format_milliseconds(seconds: float) -> str:
    return f"{format_significant(seconds * 1e3)} ms"


def format_megabytes(size: float) -> str:
    return f"{size / 2**20:.1f} MB"


def format_table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def render_chart(comparisons: Sequence[Comparison]) -> str:
    """Horizontal bars, with a separate scale for each comparison."""
    left, span, width, step = 190, 430, 760, 19
    shapes, y = [], 6

    def add_text(x: float, label: str, style: str = "") -> None:
        shapes.append(f'<text x="{x:.0f}" y="{y}"{style}>{escape(label)}</text>')

    for comparison in comparisons:
        y += step
        add_text(12, comparison.title, ' font-weight="bold"')
        glspv_seconds = next(iter(comparison.seconds.values()))
        for index, (name, seconds) in enumerate(comparison.seconds.items()):
            y += step
            length = span * seconds / max(comparison.seconds.values())
            add_text(left - 8, name, ' text-anchor="end"')
            shapes.append(
                f'<rect x="{left}" y="{y - 12}" width="{length:.1f}" height="14"'
                f' fill="{REFERENCE_COLOR if index else GLSPV_COLOR}"/>'
            )
            ratio = f" ({seconds / glspv_seconds:.1f}×)" if index else ""
            add_text(left + length + 6, format_milliseconds(seconds) + ratio)
        y += step // 2
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {y + 6}" width="{width}"'
            f' font-family="sans-serif" font-size="13" fill="{TEXT_COLOR}">',
            '<rect width="100%" height="100%" fill="white"/>',
            *shapes,
            "</svg>\n",
        ]
    )


def replace_section(page: Path, name: str, content: str) -> None:
    """Replaces the text between <!-- name --> and <!-- end -->."""
    pattern = re.compile(rf"<!-- {name} -->\n.*?(?=<!-- end -->)", re.DOTALL)
    updated, count = pattern.subn(lambda _: f"<!-- {name} -->\n\n{content}\n",
                                  page.read_text("utf-8"))
    if count != 1:
        raise RuntimeError(f"{page} has no section {name}")
    page.write_text(updated, "utf-8")
