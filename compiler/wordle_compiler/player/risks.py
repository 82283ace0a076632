"""The positions after an opener where guessing freely can lose, and what to play there."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from solver_runtime.colours import Row, code_to_colours
from wordle_compiler.game.lists import everyday, is_english
from wordle_compiler.game.rules import Game
from wordle_compiler.native.arrays import Array
from wordle_compiler.openers.kernels.casual import casual_loss
from wordle_compiler.openers.metrics import Casual
from wordle_compiler.openers.query import check_opener_size
from wordle_compiler.openers.scorer import Scorer
from wordle_compiler.player.crib import Crib, CribEntry
from wordle_compiler.reading.entries import Words
from wordle_compiler.reading.games import read_pool
from wordle_compiler.reading.text import DEFAULT_READING, Reading
from wordle_compiler.reading.typed import parse_words
from wordle_compiler.search.costs import NO_BUDGET
from wordle_compiler.search.engine import Engine
from wordle_compiler.search.matrix import Matrix
from wordle_compiler.search.position import Position
from wordle_compiler.search.threads import StoppedError
from wordle_compiler.system import shares
from wordle_compiler.system.effort import Effort
from wordle_compiler.system.errors import InputError

_GUESSES_AT_A_TIME = 100

_Rows = tuple[Row, ...]


def make_crib(
    game: Game,
    opener: str | Sequence[str],
    *,
    pool: Words | None = None,
    reading: Reading = DEFAULT_READING,
    effort: Effort | None = None,
) -> Crib:
    """For each risky position, the guess that loses least if the player then guesses freely again.

    It is one of the words left or a word of the pool. That is by default the everyday words, or in
    a list that has few of those, the answers.
    """
    effort, words = effort or Effort(), parse_words(game, opener)
    if not words:
        raise InputError("`opener` names no word")
    check_opener_size(game, len(words))
    if len(words) == game.max_guesses:
        raise InputError("the opener uses every guess, so there is nothing to play after it")
    if pool is None:
        pool = "common" if 2 * len(everyday(game.answers)) > len(game.answers) else "answers"
    choices = read_pool(game, pool, reading) or ()
    game, hidden = game.admitting(words).playable(), game.never_suggested
    with effort.search(gives_best_so_far=True):
        engine = Engine(game, effort, kernels=[casual_loss])
        with effort.part(shares.CRIB):
            return _crib_for(engine, words, set(choices) - hidden)


def _crib_for(engine: Engine, words: tuple[str, ...], pool: set[str]) -> Crib:
    casual, matrix, positions = Casual(Scorer(engine)), engine.matrix, _after(engine, words)
    game, effort, rarity = engine.game, engine.effort, engine.rarity
    in_pool = np.isin(np.arange(len(rarity)), matrix.numbers(pool))
    risks: list[_Risk] = []

    def assess(position: Position) -> None:
        if lost := casual.player.loss(
            position.words, position.words[:0], position.turns, NO_BUDGET
        ):
            guesses, merits = engine.merits(position).astype(np.int64).T
            fits = np.isin(guesses, position.words)
            order = np.lexsort((matrix.alphabetical_rank[guesses], rarity[guesses], ~fits, -merits))
            wanted = order[(fits | in_pool[guesses])[order]]
            risks.append(risk := _Risk(casual, position, lost, guesses[wanted].tolist()))
            risk.try_guesses(1)

    with effort.progress.showing(lambda: f"choosing guesses for {len(risks):,} positions"):
        try:
            engine.threads.run(assess, positions)
        except StoppedError:
            effort.check_interrupt()
            raise InputError(
                "the opener leaves too many words to work out within `time_limit`"
            ) from None
        with suppress(StoppedError):
            while open_risks := [risk for risk in risks if risk.guesses]:
                engine.threads.run(lambda risk: risk.try_guesses(_GUESSES_AT_A_TIME), open_risks)
    entries = sorted(
        (risk.entry() for risk in risks), key=lambda e: (e.lost_with_guess - e.lost, e.rows)
    )
    proven = not any(risk.guesses for risk in risks)
    crib = Crib(words, tuple(entries), game.weight, proven)
    with suppress(StoppedError, KeyboardInterrupt):
        return _with_everyday_figures(crib, game, effort)
    return crib


def _after(engine: Engine, opener: Sequence[str]) -> list[Position]:
    positions, matrix = [engine.root], engine.matrix
    for word in opener:
        positions = [group for p in positions for group in p.split(matrix, matrix.number[word])]
    return positions


def _with_everyday_figures(crib: Crib, game: Game, effort: Effort) -> Crib:
    """Add what a player loses who also picks everyday words that are never the answer.

    The kernel picks only among answers, and each must have a weight. But losses add up by weight.
    So it plays all these words twice, once with a weight of 1 and once with the true weight added,
    and the difference is the loss of the true answers.
    """
    words = {*game.answers, *everyday(game.guesses)}
    if not is_english(game.answers) or len(words) == len(game.answers):
        return crib
    guesses = {entry.rows: entry.guess for entry in crib.positions}
    even, weighted = (
        _losses(Engine(game.with_weights(table), effort), crib.opener, guesses)
        for table in (dict.fromkeys(words, 1), {w: 1 + game.weight_of.get(w, 0) for w in words})
    )
    lost = {rows: weighted[rows] - even[rows] for rows in even}
    entries = (replace(e, everyday_saved=float(-np.diff(lost[e.rows])[0])) for e in crib.positions)
    total = float(sum(free for free, _ in lost.values()))
    return replace(crib, positions=tuple(entries), everyday_lost=total)


def _losses(
    engine: Engine, opener: Sequence[str], guesses: Mapping[_Rows, str]
) -> dict[_Rows, Array]:
    """For each position after the opener, the weight that is lost without and with its guess."""
    casual, matrix, losses = Casual(Scorer(engine)), engine.matrix, {}

    def assess(position: Position) -> None:
        rows = _rows_of(matrix, position)
        lines = [[], [guesses[rows]] if rows in guesses else []]
        costs = (
            casual.player.loss(position.words, matrix.numbers(line), position.turns - len(line))
            for line in lines
        )
        losses[rows] = np.array([casual.score(cost or 0) for cost in costs])

    engine.threads.run(assess, _after(engine, opener))
    return losses


def _rows_of(matrix: Matrix, position: Position) -> _Rows:
    return tuple((matrix.words[g], code_to_colours(c, matrix.length)) for g, c in position.history)


class _Risk:
    """One position. Of its guesses that lose least, the first is taken."""

    def __init__(self, casual: Casual, position: Position, lost: int, guesses: list[int]) -> None:
        self._casual, self._position, self._lost = casual, position, lost
        self.guesses = guesses[::-1]
        """Those still to try, from the end."""
        self._least, self._best = NO_BUDGET, guesses[0]

    def try_guesses(self, count: int) -> None:
        words, turns = self._position.words, self._position.turns - 1
        for guess in self.guesses[: -count - 1 : -1]:
            lost = self._casual.player.loss(words, np.array([guess], np.uint32), turns, self._least)
            self.guesses.pop()
            if lost is not None:
                self._least, self._best = lost, guess
            if lost == 0:
                self.guesses.clear()
                break

    def entry(self) -> CribEntry:
        casual, matrix = self._casual, self._casual.scorer.matrix
        words = tuple(sorted(matrix.spell(self._position.words.tolist())))
        rows = _rows_of(matrix, self._position)
        lost = casual.score(self._lost), casual.score(self._least)
        return CribEntry(rows, words, matrix.words[self._best], *lost)
