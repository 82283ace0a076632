"""A crib, and its one printed page."""

from dataclasses import dataclass
from html import escape
from pathlib import Path
from string import Template

from solver_runtime.alphabet import faces_of
from solver_runtime.colours import Row, format_position
from wordle_compiler.game.problem import Override
from wordle_compiler.system.prose import brief_repr, some_words, win_rate

_ROWS_IN_A_COLUMN = 50
"""Rows of tiles, with two more for each position's words."""
_LONGEST_IN_THREE_COLUMNS = 8
_MOST_LETTERS = 70
_FEW = 12


@dataclass(frozen=True)
class CribEntry:
    """A position after the opener where guessing any word that fits can lose."""

    rows: tuple[Row, ...]
    words: tuple[str, ...]
    guess: str
    lost: float
    """The weight that guessing freely loses here, on average."""
    lost_with_guess: float
    """The same after `guess`."""
    everyday_saved: float = 0
    """The weight that `guess` saves a player who also picks everyday words that are not answers."""

    __repr__ = brief_repr


@dataclass(frozen=True)
class Crib:
    opener: tuple[str, ...]
    positions: tuple[CribEntry, ...]
    """Those where the guess saves most come first."""
    weight: int
    """Of all answers."""
    proven: bool
    """Whether every word of the pool was tried at every position."""
    everyday_lost: float | None = None
    """What that player loses without the crib. None if there are no such words, or time ran out."""

    __repr__ = brief_repr

    def win_rate(self, learned: int | None = None) -> float:
        """For a player who knows so many of the positions; by default, all."""
        known = self.positions[:learned]
        lost = sum(entry.lost_with_guess for entry in known)
        return 1 - (lost + sum(entry.lost for entry in self.positions[len(known) :])) / self.weight

    def everyday_win_rate(self, learned: int | None = None) -> float | None:
        """The same for a player who picks among all the everyday words that fit."""
        if self.everyday_lost is None:
            return None
        lost = self.everyday_lost - sum(entry.everyday_saved for entry in self.positions[:learned])
        return 1 - max(0, round(lost, 6)) / self.weight

    def caveat(self, learned: int | None = None) -> str:
        """Sentences on what the win rates assume."""
        text = "These figures hold only if every guess after the opener is on the list of answers."
        without, with_crib = self.everyday_win_rate(0), self.everyday_win_rate(learned)
        if without is None or with_crib is None:
            return text
        helped = f", or {win_rate(with_crib)} with the crib" if self.positions else ""
        return (
            f"{text} If you pick any everyday word that fits, you win {win_rate(without)}{helped}."
        )

    def table(self) -> list[dict[str, object]]:
        """The rows that `--csv` prints."""
        return [
            {"position": format_position(e.rows), "guess": e.guess, "lost": e.lost}
            | {"lost_with_guess": e.lost_with_guess, "words": " ".join(e.words)}
            for e in self.positions
        ]

    def overrides(self) -> list[Override]:
        return [Override(e.rows, e.guess, _some(e.words)) for e in self.positions]

    def page(self) -> str:
        """One sheet of HTML. If not all positions fit, it has those that save most."""
        tiles = len(faces_of(self.opener[0]))
        rows = _ROWS_IN_A_COLUMN * (3 if tiles <= _LONGEST_IN_THREE_COLUMNS else 2)
        shown = self.positions[: rows // (len(self.opener) + 2)]
        left_out = len(self.positions) - len(shown)
        template = Template((Path(__file__).parent / "crib.html").read_text("utf-8"))
        return template.substitute(
            title=escape(", ".join(self.opener)),
            opener=", ".join(f"<bdi>{escape(word)}</bdi>" for word in self.opener),
            tiles=tiles,
            caveat=self.caveat(len(shown)),
            size="few" if len(shown) * (len(self.opener) + 2) <= 3 * _FEW else "many",
            without=win_rate(self.win_rate(0)),
            with_page=win_rate(self.win_rate(len(shown))),
            left_out=f" It leaves out the {left_out:,} positions that matter least."
            * bool(left_out),
            entries="\n".join(map(_entry, sorted(shown, key=lambda entry: entry.rows))),
        )


def _entry(entry: CribEntry) -> str:
    rows = "".join(f'<div dir="auto">{_tiles(*row)}</div>' for row in entry.rows)
    words = escape(_some(entry.words))
    guess = escape(entry.guess)
    return f'<section><nav>{rows}</nav><b>{guess}</b><p dir="auto">{words}</p></section>'


def _tiles(guess: str, colours: str) -> str:
    faces = zip(faces_of(guess), colours, strict=True)
    return "".join(f'<i class="{colour}">{escape(face)}</i>' for face, colour in faces)


def _some(words: tuple[str, ...]) -> str:
    return some_words(words, _MOST_LETTERS // (len(words[0]) + 1))
