"""How hard each answer is for an ordinary player. docs/results.md describes that player."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from wordle_compiler.game.problem import Problem
from wordle_compiler.game.rules import Game
from wordle_compiler.openers.casual import CasualPlayer, Endings
from wordle_compiler.openers.habits import Habits, Vocabulary
from wordle_compiler.reading.typed import parse_words
from wordle_compiler.system import shares
from wordle_compiler.system.cache import RESULTS
from wordle_compiler.system.effort import Effort
from wordle_compiler.system.errors import InputError
from wordle_compiler.system.prose import BriefTuple

GAMES = 2000
"""How many games are played for each word."""
_LOOK_ALIKE_SHARE = 0.05


@dataclass(frozen=True)
class Difficulty:
    """How an ordinary player fares on a day when this word is the answer."""

    word: str
    par: float
    """The mean number of guesses. A lost game counts as the limit plus one."""
    lost: float
    """The share of games that are lost, from 0 to 1."""
    histogram: dict[int, float]
    """For each number of guesses up to the limit, the share of all games that are won with it."""
    look_alikes: tuple[str, ...]
    """The wrong words that 5% of games or more try because they fit, the likeliest first."""


def difficulty(
    game: Game, words: str | Sequence[str] | None = None, *, effort: Effort | None = None
) -> tuple[Difficulty, ...]:
    """Rate these allowed words, in the order given. Without words, rate all answers, hardest first.

    A word's figures are the same in every run, whichever other words are rated with it.
    """
    asked = game.answers if words is None else parse_words(game, words)
    if not asked:
        raise InputError("name the words to rate, or leave them out to rate every answer")
    with (effort := effort or Effort()).search(shares.UNTIMED):
        results = rate_words(game, asked, Habits(), effort)
    return BriefTuple(results if words is not None else sorted(results, key=lambda each: -each.par))


def rate_words(
    game: Game, words: Sequence[str], habits: Habits, effort: Effort, games: int = GAMES
) -> tuple[Difficulty, ...]:
    """The same for a player with any habits."""
    player = CasualPlayer.knowing(game, Vocabulary(game, habits), words, effort)
    rated: dict[str, Difficulty] = {}

    def rate(word: str) -> None:
        rated[word] = _summary(word, player.play(word, games, _LOOK_ALIKE_SHARE))

    distinct = list(dict.fromkeys(words))
    with effort.progress.showing(lambda: f"rated {len(rated):,} of {len(distinct):,} words"):
        player.threads.run(rate, distinct)
    return tuple(rated[word] for word in words)


def pars_of(game: Game, words: Iterable[str], effort: Effort) -> dict[str, float]:
    """The par of these words, and of any that were asked for in earlier runs."""
    terms = ["pars", Problem(game).terms()]
    pars: dict[str, float] = RESULTS.get_json(terms) or {}
    if new := sorted(set(words).difference(pars)):
        pars |= {each.word: each.par for each in rate_words(game, new, Habits(), effort)}
        RESULTS.put_json(terms, pars)
    return pars


def _summary(word: str, outcome: Endings) -> Difficulty:
    histogram = dict(enumerate(outcome.won, 1))
    par = sum(guesses * share for guesses, share in histogram.items())
    par += (len(histogram) + 1) * outcome.lost
    return Difficulty(word, par, outcome.lost, histogram, outcome.tried)
