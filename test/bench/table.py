"""Collects rows and prints them as a Markdown table, aligned so that a terminal shows it well."""

from .workspace import note


class Table:
    def __init__(self, title: str, *columns: str) -> None:
        self.title = title
        self.rows = [list(columns)]
        self.footnotes: list[str] = []

    def add(self, *cells: object) -> None:
        """Cells that are None, or left off the end, stay empty."""
        texts = ["" if cell is None else f"{cell:,}" if isinstance(cell, int) else str(cell)
                 for cell in cells]
        self.rows.append(texts + [""] * (len(self.rows[0]) - len(texts)))
        note(" | ".join(texts))  # The whole table may be an hour away.

    def print(self) -> None:
        if len(self.rows) == 1:
            return
        widths = [max(map(len, column)) for column in zip(*self.rows)]
        header, *body = ("| " + " | ".join(map(str.ljust, row, widths)) + " |" for row in self.rows)
        rule = "|" + "|".join("-" * (width + 2) for width in widths) + "|"
        lines = ["", f"### {self.title}", "", header, rule, *body, "", *self.footnotes]
        print("\n".join(lines), flush=True)


def in_seconds(value: float | None) -> str | None:
    return None if value is None else f"{value:.2f} s"


def in_megabytes(value: float) -> str:
    return f"{value:,.0f} MB"


def yes_or_no(value: bool) -> str:
    return "yes" if value else "no"
