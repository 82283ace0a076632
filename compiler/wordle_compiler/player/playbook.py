"""The one question at a position: what does the solver play here?

`wordle-solve`, advice, hints, reviews and statistics all ask a `Playbook`, so they name one word.
A search is imported only when one is needed, so that a known answer comes at once.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from typing import TYPE_CHECKING

from solver_runtime import Tree, load
from solver_runtime.alphabet import Alphabet, alphabet_of
from solver_runtime.colours import Row, words_that_fit
from wordle_compiler.game.conflicts import conflict_message
from wordle_compiler.game.covers import covered_words
from wordle_compiler.game.likely import unfamiliarity
from wordle_compiler.game.problem import Problem
from wordle_compiler.game.rules import Game, game_of
from wordle_compiler.player.defaults import daily_tree
from wordle_compiler.player.memory import Memory
from wordle_compiler.system import shares
from wordle_compiler.system.effort import Effort
from wordle_compiler.system.errors import NoWordFitsError

if TYPE_CHECKING:
    from wordle_compiler.player.adviser import Adviser


@dataclass(frozen=True)
class Playbook:
    """How a game is played: by the opener, then by the tree, and elsewhere by a search."""

    game: Game
    opener: tuple[str, ...] = ()
    cover: str = "answers"
    tree: Tree | None = None
    is_solvers: bool = False
    """Whether `wordle-solve` plays this game. If not, the best guess is all that matters."""

    @cached_property
    def covered(self) -> frozenset[str]:
        return frozenset(covered_words(self.game, self.cover))

    def in_mode(self, mode: str) -> "Playbook":
        if mode == self.game.mode:
            return self
        return playbook_for(replace(self.game, mode=mode), self.opener)

    def opener_word(self, rows: Sequence[Row]) -> str | None:
        """The word that the opener asks for after these rows, if it still holds there."""
        return Problem(self.game, self.opener).opener_word(tuple(rows), 0)

    def planned(self, rows: Sequence[Row]) -> str | None:
        """The word that needs no search, if there is one."""
        node = self.tree.node_at(rows) if self.tree else None
        return self.opener_word(rows) or (node.guess if node else None)

    def guess(
        self,
        rows: Sequence[Row],
        effort: Effort,
        avoided: Sequence[str] = (),
        adviser: "Adviser | None" = None,
    ) -> str:
        """An `adviser` of the same position saves time."""
        if (word := self.planned(rows)) and word not in avoided:
            return word
        game, (candidates, others) = self.game, words_left(self.game, rows, avoided)
        weights = {word: game.weight_of.get(word, 1) for word in candidates}
        covered = [word for word in others if word in self.covered and word not in weights]
        if len(candidates) + len(covered) <= min(2, game.max_guesses - len(rows)) and not avoided:
            ease = dict(zip(candidates, unfamiliarity(game, candidates), strict=True))
            return min(candidates, key=lambda word: (-weights[word], ease[word]))
        memory = Memory(game, "guess", effort)
        key = memory.key(rows, weights, covered, sorted(avoided))
        if (known := memory.get(key)) is None:
            from wordle_compiler.player.adviser import Adviser

            adviser = adviser or Adviser(game, candidates, effort, rows, avoided)
            with effort.part(shares.A_GUESS):
                word, proven = adviser.choose(rows, covered)
            effort.check_interrupt()
            memory.put(key, known := {"guess": word, "proven": proven})
        return game.own(known["guess"])


def playbook_for(game: Game, opener: tuple[str, ...] = (), tree: Tree | None = None) -> Playbook:
    """The tree gives the cover, and its guesses if it is for this very game.

    Today's game has a bundled tree, whose first word stays whatever the history and the mode are.
    """
    if tree is None and game.daily:
        usual, theirs = bundled(daily_tree(game.mode))
        if (game.guesses, game.left_out) == (theirs.guesses, theirs.left_out):
            tree = usual
            opener = opener or (usual.root.guess,) * (game.max_guesses == usual.max_guesses)
    else:
        theirs = game_of(tree) if tree else game
    if tree is None:
        return Playbook(game, opener, is_solvers=bool(game.daily or opener))
    return Playbook(game, opener, tree.build["cover"], tree if game == theirs else None, True)


@cache
def bundled(name: str) -> tuple[Tree, Game]:
    return (tree := load(name)), game_of(tree)


def fitting(words: tuple[str, ...], rows: Sequence[Row]) -> tuple[str, ...]:
    """`words_that_fit`, for a long list that is asked again and again after one first row."""
    return (
        words_that_fit(_after(words, rows[0], alphabet_of(rows[0][0])), rows[1:]) if rows else words
    )


@lru_cache(256)
def _after(words: tuple[str, ...], row: Row, _: Alphabet) -> tuple[str, ...]:
    return words_that_fit(words, [row])


def words_left(
    game: Game, rows: Sequence[Row], avoided: Sequence[str] = ()
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The words to play for, and the words that fit but are not listed answers."""
    listed, others = fitting(game.answers, rows), fitting(game.others, rows)
    if not (listed or others):
        raise NoWordFitsError(conflict_message(rows, game.guesses))
    decent = tuple(word for word in others if word not in game.never_suggested)
    for words, unlisted in ((listed, decent), (decent, decent), (others, others)):
        if set(words).difference(avoided):
            return words, unlisted
    raise NoWordFitsError(f"no word fits but {', '.join(listed + others)}, which is to be avoided")
