"""One guess for several boards at once, by a rule of thumb.

Every board takes a guess that wins it, so only the guesses that win nothing can be saved. A word
that is known is played at once. Otherwise a guess is judged by the chance that it wins nothing,
the chance that the next one will not either, and the doubt that it leaves on each board.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain

import numpy as np

from solver_runtime.colours import is_won
from solver_runtime.session import rows_of
from wordle_compiler.game.boards import SPARE_GUESSES
from wordle_compiler.game.likely import unfamiliarity
from wordle_compiler.game.rules import Game
from wordle_compiler.native.arrays import Array
from wordle_compiler.player.advice import check_top
from wordle_compiler.player.playbook import words_left
from wordle_compiler.reading.typed import Rows, parse_turns, parse_words
from wordle_compiler.search.engine import Engine
from wordle_compiler.search.position import Position
from wordle_compiler.system.effort import Effort
from wordle_compiler.system.errors import InputError, NoWordFitsError
from wordle_compiler.system.prose import brief_repr

_SHORTLIST = 150
_TABLE_BYTES = 1 << 16
_NEXT_MISS, _MISS_ON_A_BOARD, _BIT = 0.8, 0.3, 0.07
"""What each counts for, in guesses. scripts/play_boards.py measures the result."""
_LAST_CHANCES = (100.0, 0.8)
"""What a miss now counts for with no guess to spare, and with one."""


@dataclass(frozen=True)
class BoardsRating:
    word: str
    chance: float
    """That it wins a board."""
    words_left: float
    """On all boards together, on average."""


@dataclass(frozen=True)
class BoardsAdvice:
    boards: tuple[tuple[str, ...], ...]
    """The words left on each; none on one that is won."""
    results: tuple[BoardsRating, ...]
    max_guesses: int
    proven: bool = False
    tried: tuple[BoardsRating, ...] = ()
    """The player's own words, in the order given."""

    __repr__ = brief_repr


def advise_boards(
    game: Game,
    rows: Rows = (),
    *,
    boards: int | None = None,
    max_guesses: int | None = None,
    top: int = 5,
    avoid: str | Sequence[str] = (),
    tried: str | Sequence[str] = (),
    effort: Effort | None = None,
) -> BoardsAdvice:
    """The `top` guesses for all the boards. The limit is by default five more than the boards."""
    check_top(top)
    if game.mode != "normal":
        raise InputError(f"several boards have no {game.mode} mode")
    (boards, turns), avoided = parse_turns(game, rows, boards), parse_words(game, avoid)
    left: list[tuple[str, ...]] = []
    known = {}
    for board in range(boards):
        played = rows_of(turns, board)
        try:
            if played not in known:
                known[played] = words_left(game, played, () if is_won(played) else avoided)[0]
        except NoWordFitsError as error:
            raise NoWordFitsError(f"board {board + 1}: {error}") from None
        left.append(() if is_won(played) else known[played])
    if not any(left):
        raise InputError(f"the game is already won with {turns[-1][0]}")
    own = list(dict.fromkeys(parse_words(game, tried)))
    limit = max_guesses or boards + SPARE_GUESSES
    engine = Engine(
        game.with_answers(set(chain(*left))).admitting(own).playable(),
        effort or Effort(),
        _TABLE_BYTES,
    )
    hidden = game.never_suggested
    avoided += tuple(hidden.difference(*(words for words in left if hidden.issuperset(words))))
    avoided = tuple(filter(engine.game.allows, avoided))
    rate = partial(BoardsAdviser(engine, game).rate, list(filter(None, left)), limit - len(turns))
    rated = tuple(rate(among=[word])[0] for word in own)
    return BoardsAdvice(tuple(left), tuple(rate(avoided)[:top]), limit, tried=rated)


class BoardsAdviser:
    """For the engine's answers, which may be only some of those of `game`."""

    def __init__(self, engine: Engine, game: Game) -> None:
        self._game, self._matrix, self._engine = game, engine.matrix, engine

    def rate(
        self,
        left: Sequence[Sequence[str]],
        turns: int,
        avoided: Sequence[str] = (),
        among: Sequence[str] = (),
    ) -> list[BoardsRating]:
        """The likeliest guesses, or those of `among`, for boards with these words, best first."""
        matrix = self._matrix
        rows = {words: np.sort(matrix.row_of[matrix.numbers(words)]) for words in map(tuple, left)}
        known = {words[0] for words in left if len(words) == 1} - set(avoided)
        guesses = matrix.numbers(among or known)
        if not len(guesses):
            guesses = self._shortlist(list(rows.values()), avoided)
        outlooks = {words: self._outlook(own, guesses) for words, own in rows.items()}
        wins, miss, bits, sizes = np.stack([outlooks[tuple(words)] for words in left], axis=1)
        wasted, spare = (1 - wins).prod(axis=0), turns - len(left)
        cost = wasted * (_LAST_CHANCES[spare] if spare in range(len(_LAST_CHANCES)) else 1)
        cost += _NEXT_MISS * (miss + wins).prod(axis=0) * (len(left) > 1)
        cost += (_MISS_ON_A_BOARD if len(left) > 1 else 1) * miss.sum(axis=0)
        cost += _BIT * bits.sum(axis=0)
        words = matrix.spell(guesses.tolist())
        keys = list(zip(cost.round(9).tolist(), unfamiliarity(self._game, words), strict=True))
        return [
            BoardsRating(words[at], float(1 - wasted[at]), float(sizes[:, at].sum()))
            for at in sorted(range(len(words)), key=keys.__getitem__)
        ]

    def _shortlist(self, boards: list[Array], avoided: Sequence[str]) -> Array:
        """The best by their merits on these different boards, and the best that can win."""
        matrix, (merits, chances) = self._matrix, np.zeros((2, len(self._matrix.words)))
        for rows in boards:
            words = matrix.answers[rows]
            weights = matrix.weights[words]
            guesses, own_merits = self._engine.merits(Position(words, (), 1)).T
            merits[guesses] += own_merits / weights.sum()
            chances[words] += weights / weights.sum()
        merits[matrix.numbers(avoided)] = 0
        keys = merits, (merits + 10 * chances) * (chances > 0) * (merits > 0)
        best = [
            np.argsort(-key, kind="stable")[: min(_SHORTLIST, np.count_nonzero(key))]
            for key in keys
        ]
        return np.union1d(*best)

    def _outlook(self, rows: Array, guesses: Array) -> Array:
        """[4, guess]: on one board, the chance to win, and then on average the chance that its
        likeliest word is wrong, the bits of doubt and the words left."""
        matrix, words = self._matrix, self._matrix.answers[rows]
        chances = matrix.weights[words] / matrix.weights[words].sum()
        cells = matrix.cells[rows[:, None], guesses].astype(np.int64)
        cells += np.arange(len(guesses)) * (cells.max() + 1)
        shares = np.bincount(cells.ravel(), np.repeat(chances, len(guesses)))[cells]
        heaviest = np.zeros(cells.max() + 1)
        np.maximum.at(heaviest, cells.ravel(), np.repeat(chances, len(guesses)))
        is_won = words[:, None] == guesses
        doubt = np.log2(shares / chances[:, None])
        sizes = np.bincount(cells.ravel())[cells] - is_won
        return np.stack(
            [chances @ each for each in (is_won, 1 - heaviest[cells] / shares, doubt, sizes)]
        )
