"""Results that are a list with a few facts beside it, as a script and a notebook want them."""

from collections.abc import Iterator
from html import escape
from typing import Any, Generic, TypeVar, overload

_Item = TypeVar("_Item")

_MOST_ROWS_SHOWN = 40


class Tabular(Generic[_Item]):
    """It can be iterated and indexed as its `results` can."""

    results: tuple[_Item, ...]

    @property
    def columns(self) -> list[str]:
        raise NotImplementedError

    def figures(self) -> list[dict[str, Any]]:
        """All that is known of each result. A figure that there was no time for is missing."""
        raise NotImplementedError

    def table(self) -> list[dict[str, Any]]:
        """The rows that `--csv` prints."""
        columns = self.columns
        return [{name: row.get(name) for name in columns} for row in self.figures()]

    def __iter__(self) -> Iterator[_Item]:
        return iter(self.results)

    def __len__(self) -> int:
        return len(self.results)

    @overload
    def __getitem__(self, index: int) -> _Item: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[_Item, ...]: ...
    def __getitem__(self, index: int | slice) -> _Item | tuple[_Item, ...]:
        return self.results[index]

    def _repr_html_(self) -> str:
        rows = self.table()
        lines = ["".join(f"<th>{escape(name)}</th>" for name in self.columns)]
        lines += ["".join(map(_cell, row.values())) for row in rows[:_MOST_ROWS_SHOWN]]
        more = f"<p>{len(rows):,} rows in all</p>" * (len(rows) > _MOST_ROWS_SHOWN)
        return f"<table>{''.join(f'<tr>{line}</tr>' for line in lines)}</table>{more}"


def _cell(value: object) -> str:
    text = f"{value:.4f}" if isinstance(value, float) else "" if value is None else str(value)
    return f"<td>{escape(text)}</td>"
