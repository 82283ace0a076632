"""The positions after an opener where guessing freely can lose, and what to play there."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from solver_runtime.colours import colours_of
from solver_runtime.slurs import held_back
from wordle_compiler.effort import Effort
from wordle_compiler.errors import InputError
from wordle_compiler.formats.crib import Crib, CribEntry
from wordle_compiler.game.lists import everyday
from wordle_compiler.game.rules import Game
from wordle_compiler.openers.kernels.casual import casual_loss
from wordle_compiler.openers.metrics import Casual
from wordle_compiler.openers.query import check_opener_size
from wordle_compiler.openers.scoring import Scorer
from wordle_compiler.reading.entries import Words
from wordle_compiler.reading.games import read_pool
from wordle_compiler.reading.text import DEFAULT_READING, Reading
from wordle_compiler.reading.typed import parse_words
from wordle_compiler.search.costs import NO_BUDGET
from wordle_compiler.search.engine import Engine
from wordle_compiler.search.position import Position
from wordle_compiler.search.threads import StoppedError

_DEFAULT_SECONDS = 60.0
_GUESSES_AT_A_TIME = 100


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
        raise InputError("--opener names no word")
    check_opener_size(game, len(words))
    if len(words) == game.max_guesses:
        raise InputError("the opener uses every guess, so there is nothing to play after it")
    if pool is None:
        pool = "common" if 2 * len(everyday(game.answers)) > len(game.answers) else "answers"
    choices = read_pool(game, pool, reading) or ()
    game, slurs = game.admitting(words).playable(), held_back(game.answers)
    engine = Engine(game, effort, kernels=[casual_loss])
    casual, matrix, positions = Casual(Scorer(engine)), engine.matrix, [engine.root]
    for word in words:
        positions = [
            group for each in positions for group in each.split(matrix, matrix.number[word])
        ]
    rarity = engine.rarity
    in_pool = np.isin(np.arange(len(rarity)), matrix.numbers(set(choices) - slurs))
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

    deadline = effort.with_grace(effort.started + effort.seconds(_DEFAULT_SECONDS))
    with effort.progress.showing(lambda: f"choosing guesses for {len(risks):,} positions"):
        try:
            engine.threads.run(assess, positions, deadline)
        except StoppedError:
            effort.check_interrupt()
            raise InputError(
                "the opener leaves too many words to work out within --time-limit"
            ) from None
        with suppress(StoppedError):
            while open_risks := [risk for risk in risks if risk.guesses]:
                engine.threads.run(
                    lambda risk: risk.try_guesses(_GUESSES_AT_A_TIME), open_risks, deadline
                )
    entries = sorted(
        (risk.entry() for risk in risks), key=lambda e: (e.lost_with_guess - e.lost, e.rows)
    )
    proven = not any(risk.guesses for risk in risks)
    return Crib(words, tuple(entries), sum(game.weight_of.values()), proven)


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
        played = matrix.spell(guess for guess, _ in self._position.history)
        rows = tuple((guess, colours_of(guess, words[0])) for guess in played)
        lost = casual.score(self._lost), casual.score(self._least)
        return CribEntry(rows, words, matrix.words[self._best], *lost)
