"""Draws docs/images/peers.svg from the ratios in docs/performance.md. Run it after changing them."""

import math
import re
from html import escape
from pathlib import Path

DOCS = Path(__file__).resolve().parent.parent / "docs"
COLOURS = {"HATE": "#2a78b8", "ModiBuff": "#d07a1c"}
FONT = "font-family: sans-serif; font-size: 13px"
WIDTH, LEFT, TOP, ROW, DECADE, DECADES = 900, 370, 56, 22, 115, 4


def ratios(page: str) -> list[tuple[str, str, float]]:
    """Each row of the peers' tables: the peer, the work and its first ratio."""
    rows = []
    for peer in COLOURS:
        section = page.split(f"### {peer}\n")[1].split("\n#")[0]
        for work, ratio in re.findall(r"^\| ([^|]+) \|.*?\*\*([\d,.]+)\*\*", section, re.MULTILINE):
            rows.append((peer, work.replace("`", ""), float(ratio.replace(",", ""))))
    return rows


def text(x: float, y: float, words: str, anchor: str = "start", colour: str = "#222") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}" fill="{colour}">{escape(words)}</text>'


def draw(rows: list[tuple[str, str, float]]) -> str:
    bottom = TOP + ROW * len(rows)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {bottom + 30}" style="{FONT}">',
        '<rect width="100%" height="100%" fill="#fff"/>',
        text(LEFT, 22, "Times better than the peer, on a logarithmic scale"),
    ]
    for place, (peer, colour) in enumerate(COLOURS.items()):
        parts.append(text(LEFT + 80 * place, 42, f"■ {peer}", colour=colour))
    for decade in range(DECADES + 1):
        x = LEFT + decade * DECADE
        parts += [f'<path d="M{x} {TOP}V{bottom}" stroke="#ddd"/>', text(x, bottom + 18, f"{10**decade:,}", "middle")]
    for place, (peer, work, ratio) in enumerate(rows):
        y, end = TOP + place * ROW, LEFT + min(math.log10(ratio), DECADES) * DECADE
        parts += [
            text(LEFT - 28, y + 15, work, "end"),
            f'<path d="M{LEFT} {y + ROW // 2}H{end:.0f}" stroke="{COLOURS[peer]}" stroke-width="15"/>',
            text(max(end, LEFT) + 5, y + 15, f"{ratio:,.{1 if ratio < 10 else 0}f}"),
        ]
    return "\n".join([*parts, "</svg>\n"])


if __name__ == "__main__":
    chart = draw(ratios((DOCS / "performance.md").read_text(encoding="utf-8")))
    (DOCS / "images" / "peers.svg").write_text(chart, encoding="utf-8")
