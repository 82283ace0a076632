"""The one question at a position: what does the solver play here?

`wordle-solve`, advice, hints, reviews and statistics all ask a `Playbook`, so they name one word.
A search is imported only when one is needed, so that a known answer comes at once.
"""

from collections.abc import Callable, Sequence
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
from wordle_compiler.game.rules import Game, game_of, split_by_colours
from wordle_compiler.player.defaults import daily_tree
from wordle_compiler.player.memory import Memory
from wordle_compiler.player.rating import Rating
from wordle_compiler.system import shares
from wordle_compiler.system.effort import Effort
from wordle_compiler.system.errors import NoWordFitsError

if TYPE_CHECKING:
    from wordle_compiler.player.adviser import Adviser

_MOST_TOLD_APART = 20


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

    def guess(self, rows: Sequence[Row], effort: Effort, avoided: Sequence[str] = ()) -> str:
        return self.guesses(rows, effort, avoided)[0]

    def guesses(
        self,
        rows: Sequence[Row],
        effort: Effort,
        avoided: Sequence[str] = (),
        adviser: "Adviser | None" = None,
        may_search: bool = True,
    ) -> list[str]:
        """The guess, and then any that the solver played here before it found that better one.

        An `adviser` of the same position saves time.
        """
        if (word := self.planned(rows)) and word not in avoided:
            return [word]
        game, (candidates, others) = self.game, words_left(self.game, rows, avoided)
        weights = {word: game.weight_of.get(word, 1) for word in candidates}
        covered = [word for word in others if word in self.covered and word not in weights]
        if not avoided and (word := _obvious(game, weights, covered, game.max_guesses - len(rows))):
            return [word]
        memory = Memory(game, "guess", effort)
        words, is_due = memory.get(key := memory.key(rows, weights, covered, sorted(avoided)))
        if is_due and may_search:
            from wordle_compiler.player.adviser import Adviser

            adviser = adviser or Adviser(game, candidates, effort, rows, avoided)
            with effort.part(shares.A_GUESS):
                finding = adviser.choose(rows, covered)
            effort.check_interrupt()
            words = memory.put(key, finding)
        return list(map(game.own, words))

    def reason(self, rows: Sequence[Row], own: Rating, best: Rating) -> str | None:
        """Why the solver plays its `own` word and not the `best` one: opener, tree or safe.

        There is no reason if its search was only cut short.
        """
        if own.word == self.opener_word(rows):
            return "opener"
        tree = self.tree if own.word == self.planned(rows) else None
        if tree and (
            len(rows) < len(tree.build["opener"]) or tree.build["overrides"] or tree.points
        ):
            return "tree"
        if rows and self.covered and own.lost_weight == best.lost_weight:
            return "safe"
        return "tree" if tree else None

    @property
    def is_sound(self) -> bool:
        """Whether it plays for the fewest guesses. A tree without a proof may be a poor one."""
        return self.is_solvers and (not self.tree or (self.tree.proven and not self.tree.points))


def _obvious(game: Game, weights: dict[str, int], covered: list[str], turns: int) -> str | None:
    """The guess that a search would find, where it is plain to see.

    Nothing beats a heaviest word that tells all the others apart, unless it loses a covered word.
    """
    if len(weights) > _MOST_TOLD_APART:
        return None
    heaviest = [word for word in weights if weights[word] == max(weights.values())]
    for *_, word in sorted(unfamiliarity(game, heaviest)):
        if len(split_by_colours(word, weights)) == len(weights):
            words = [word, *(other for other in weights if other != word), *covered]
            return word if plain_play_wins(words, turns) else None
    return None


def plain_play_wins(words: list[str], turns: int) -> bool:
    """Whether always playing the first word that is left wins them all in time."""
    if len(words) <= turns or turns <= 1:
        return len(words) <= turns
    groups = split_by_colours(words[0], words[1:])
    return all(plain_play_wins(group, turns - 1) for group in groups.values())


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
    if not rows:
        return words
    return words_that_fit(_by_first_row(words, alphabet_of(rows[0][0]))(rows[0]), rows[1:])


@lru_cache(4)
def _by_first_row(words: tuple[str, ...], _: Alphabet) -> Callable[[Row], tuple[str, ...]]:
    return lru_cache(1024)(lambda row: words_that_fit(words, [row]))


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
