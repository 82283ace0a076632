"""A tree under construction: the guesses played for each word, and the guesses that are forced."""

import copy
from collections.abc import Iterable, Iterator

import numpy as np

from solver_runtime.colours import Row, code_to_colours, colours_to_code
from solver_runtime.treefile import MAX_DEPTH
from wordle_compiler.formats.tree_writer import Paths
from wordle_compiler.game.likely import unfamiliarity
from wordle_compiler.game.problem import Override, Problem
from wordle_compiler.native.arrays import Array, zeros
from wordle_compiler.search.costs import Outcome, Standing
from wordle_compiler.search.engine import Engine
from wordle_compiler.search.position import History, Play, Position, depths_in
from wordle_compiler.search.threads import TOO_DEEP_MESSAGE
from wordle_compiler.system.errors import InputError


class Plan:
    """`paths[word, turn]` is the guess played then if the word is the answer.

    A path ends where it first holds its own word.
    """

    def __init__(self, engine: Engine, problem: Problem) -> None:
        self.engine, self.matrix, self.effort = engine, engine.matrix, engine.effort
        self.costs = engine.costs
        self.everything = engine.root._replace(
            words=np.arange(len(self.matrix.words), dtype=np.uint32)
        )
        self.paths = zeros((len(self.matrix.words), MAX_DEPTH), np.uint32, dense=True)
        self.is_answer = self.matrix.weights > 0
        self.is_covered = np.zeros_like(self.is_answer)
        self._histories: dict[tuple[Row, ...], History] = {}
        self.pose(problem)

    def pose(self, problem: Problem) -> None:
        """Follow another opener or other overrides from now on, in the same game."""
        self.problem = problem
        self.rules = {self.history(rule.position): rule for rule in problem.overrides}

    def draft(self, position: Position, problem: Problem | None = None) -> "Plan":
        """A plan for this position only, in which to try out another play of it."""
        draft = copy.copy(self)
        draft.paths = zeros(self.paths.shape, np.uint32)
        draft.put(position, position.blank_play())
        if problem is not None:
            draft.pose(problem)
        return draft

    def draft_with(self, position: Position, guess: int) -> "Plan":
        """A draft in which the position gets this guess, as if an override asked for it."""
        rule = Override(self.rows(position.history), self.matrix.words[guess])
        return self.draft(position, self.problem.with_overrides([*self.problem.overrides, rule]))

    def play_of(self, position: Position) -> Play:
        return self.paths[position.words]

    def put(self, position: Position, play: Play) -> None:
        self.paths[position.words] = play

    def history(self, rows: tuple[Row, ...]) -> History:
        if rows not in self._histories:
            number = self.matrix.number
            self._histories[rows] = tuple((number[guess], colours_to_code(c)) for guess, c in rows)
        return self._histories[rows]

    def rows(self, history: History) -> tuple[Row, ...]:
        words, length = self.matrix.words, self.matrix.length
        return tuple((words[guess], code_to_colours(code, length)) for guess, code in history)

    def forced(self, position: Position) -> int | None:
        """The guess that an override or the opener asks for here, if any."""
        if rule := self.rules.get(position.history):
            return self.matrix.number[rule.guess]
        if position.turn >= len(self.problem.opener):
            return None
        answers = int(np.count_nonzero(self.is_answer[position.words]))
        word = self.problem.opener_word(self.rows(position.history), answers)
        return None if word is None else self.matrix.number[word]

    def steering(self, position: Position) -> set[int]:
        """The guesses here that lead on to an override."""
        if not self.rules:
            return set()
        turn = position.turn
        below = (at for at in self.rules if len(at) > turn and at[:turn] == position.history)
        return {history[turn][0] for history in below}

    def play(self, position: Position, guess: int) -> list[Position]:
        """Put the guess in the plan, and return the positions that it leads to."""
        if position.turn == MAX_DEPTH:
            raise InputError(TOO_DEEP_MESSAGE)
        if len(position.words) == 1 and position.words[0] == guess:  # Most calls are these.
            self.paths[guess, position.turn] = guess
            return []
        self.paths[position.words, position.turn] = guess
        return position.split(self.matrix, guess)

    def play_in_turn(self, position: Position) -> None:
        """Guess the position's one or two words in their order."""
        first, last, turn = int(position.words[0]), int(position.words[-1]), position.turn
        if turn + len(position.words) > MAX_DEPTH:
            raise InputError(TOO_DEEP_MESSAGE)
        self.paths[first, turn] = self.paths[last, turn] = first
        if last != first:
            self.paths[last, turn + 1] = last

    def departures(self, position: Position) -> Iterator[Position]:
        """The first positions from this one on where the play ignores the opener or an override."""
        guess = self.guess_at(position)
        if self.forced(position) not in (None, guess):
            yield position
        elif position.turn + 1 < len(self.problem.opener) or guess in self.steering(position):
            for group in position.split(self.matrix, guess):
                yield from self.departures(group)

    def free_positions(self, positions: Iterable[Position]) -> Iterator[Position]:
        """Play the forced guesses, and give the positions where there is a choice."""
        for position in positions:
            guess = self.forced(position)
            if guess is None:
                yield position
            else:
                yield from self.free_positions(self.play(position, guess))

    def reaching(self, history: History, words: Array) -> Array:
        """Those of the words whose game starts with these guesses and colours."""
        for turn, (guess, code) in enumerate(history):
            words = words[self.paths[words, turn] == guess]
            words = words[self.matrix.codes(np.array([guess], np.uint32), words) == code]
        return words

    def in_order(self, position: Position, ranked: list[tuple[int, int]]) -> list[tuple[int, int]]:
        """Sort pairs of a cost and a guess. Of equals, possible answers lead, then common words."""
        own, words = set(position.words.tolist()), self.matrix.spell(guess for _, guess in ranked)
        ease = dict(zip(ranked, unfamiliarity(self.engine.whole, words), strict=True))
        return sorted(ranked, key=lambda each: (each[0], each[1] not in own, ease[each]))

    def guess_at(self, position: Position) -> int:
        return int(self.paths[position.words[0], position.turn])

    def depths(self, words: Array) -> Array:
        """How many guesses each word takes."""
        return depths_in(self.paths, words)

    def answers_of(self, position: Position) -> Position:
        """The position without its other words, ready for the exact search."""
        words = position.words[self.is_answer[position.words]]
        return position._replace(
            words=words[np.argsort(-self.matrix.weights[words], kind="stable")]
        )

    def counted_in(self, position: Position) -> Position:
        """The position's answers, heaviest first, and then its covered words, likeliest first."""
        words = position.words[self.is_covered[position.words]]
        words = words[np.argsort(self.engine.rarity[words], kind="stable")] if len(words) else words
        return position._replace(words=np.append(self.answers_of(position).words, words))

    def covered_lost(self, position: Position) -> int:
        """How many of the position's covered words are won past the limit."""
        words = position.words[self.is_covered[position.words]]
        return int(np.count_nonzero(self.depths(words) > position.limit))

    def standing(self, position: Position) -> Standing:
        lost, total = self.costs.outcome(cost := self.cost(position))
        return Standing(lost, self.covered_lost(position), self.costs.missed(cost), total)

    def cost(self, position: Position) -> int:
        """What the play of the position's answers costs from there on."""
        weights, depths = self.matrix.weights[position.words], self.depths(position.words)
        return self.costs.of_games(weights, depths, position.turn, position.limit)

    def outcome(self, position: Position) -> Outcome:
        return self.costs.outcome(self.cost(position))

    def worst(self, position: Position) -> int:
        """The length of the longest game through the position."""
        return int(self.depths(position.words).max())

    def lost_words(self, position: Position) -> Array:
        """The position's words that are won past the limit."""
        return position.words[self.depths(position.words) > position.limit]

    def paths_of(self, words: Array) -> Paths:
        """The game for each of the words."""
        depths = self.depths(words)
        guesses = self.paths[words, : depths.max()]
        codes = self.matrix.codes(guesses.ravel(), np.repeat(words, guesses.shape[1]))
        return Paths(self.matrix.words, guesses, codes.reshape(guesses.shape), depths)
