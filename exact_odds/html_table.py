"""Small tables for a notebook."""

from collections.abc import Iterable, Sequence
from html import escape

from exact_odds.text import printable


def html_table(caption: str, headings: Sequence[object], rows: Iterable[Sequence[object]]) -> str:
    """A table for `_repr_html_`. Without headings it has no header, and None is an empty cell.

    All text stays text. The classes keep a notebook from setting what stands between dollar signs as mathematics.
    """
    lines = [_row("th", headings)] if headings else []
    lines += [_row("td", row) for row in rows]
    return f'<table class="tex2jax_ignore mathjax_ignore"><caption>{_text(caption)}</caption>{"".join(lines)}</table>'


def _row(tag: str, cells: Sequence[object]) -> str:
    return "<tr>" + "".join(f"<{tag}>{_text(cell)}</{tag}>" for cell in cells) + "</tr>"


def _text(cell: object) -> str:
    return "" if cell is None else "<br>".join(escape(printable(line)) for line in str(cell).split("\n"))
