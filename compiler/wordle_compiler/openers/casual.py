"""The casual player, who guesses words that fit the colours and never plans ahead.

`loss` gives the exact losses of such a player who picks evenly, which is how openers are ranked.
`play` samples the games of one who has the habits of real people, which gives a word's par.
"""

import random
import threading
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from wordle_compiler.game.rules import Game
from wordle_compiler.native.arrays import CELL, Array, zeros
from wordle_compiler.native.vectors import LANES
from wordle_compiler.openers.habits import Vocabulary
from wordle_compiler.openers.kernels.casual import NO_LEAD, Player, casual_loss
from wordle_compiler.openers.kernels.even_picks import KNOWN_SET, Picker
from wordle_compiler.openers.kernels.games import Games, play
from wordle_compiler.openers.scorer import Scorer, group_rows
from wordle_compiler.search.costs import NO_BUDGET
from wordle_compiler.search.engine import Engine
from wordle_compiler.search.matrix import row_stride
from wordle_compiler.search.threads import PerThread, check_running
from wordle_compiler.system.effort import Effort

_KNOWN_SETS = 1 << 22
_ANCHORS = 64
_MOST_BITS = 63
_SAMPLES = 100
_LARGEST_SAMPLED = 40
_UNUSED_TABLE = 1 << 20


class Endings(NamedTuple):
    """How the games against one answer end, as shares of all of them."""

    won: tuple[float, ...]
    """For each turn up to the limit."""
    lost: float
    tried: tuple[str, ...]
    """The wrong words that are often tried because they fit, the most often first."""


class CasualPlayer:
    """Threads may share it. It needs a vocabulary only to `play`."""

    def __init__(self, scorer: Scorer, vocabulary: Vocabulary | None = None) -> None:
        self._engine, self._matrix, self._answers = scorer.engine, scorer.matrix, scorer.answers
        # Far coarser than the errors of floating point, so that equal losses get equal costs.
        self.scale = 1 << 42 - scorer.weight.bit_length()
        self._players, self._lock = PerThread(self._new_player), threading.Lock()
        self._anchors: Array | None = None
        self.threads, self._vocabulary = scorer.engine.threads, vocabulary
        self._games = PerThread(self._new_games)

    @classmethod
    def knowing(
        cls, game: Game, vocabulary: Vocabulary, answers: Iterable[str], effort: Effort
    ) -> Self:
        """A player who can `play` against each of these answers, even one that it does not know."""
        words = tuple(sorted(vocabulary.known.union(answers)))
        own = Game(words, words, game.mode, game.max_guesses, alphabet=game.alphabet)
        return cls(Scorer(Engine(own, effort, _UNUSED_TABLE, [play])), vocabulary)

    @cached_property
    def _answer_cells(self) -> Array:
        cells = self._matrix.cells
        square = zeros((self._answers, row_stride(self._answers)), cells.dtype, dense=True)
        for start in range(0, self._answers, LANES):
            block = cells[start : start + LANES, self._matrix.answers].T
            square[:, start : start + block.shape[1]] = block
        return square

    def loss(self, words: Array, line: Array, turns: int, budget: int = NO_BUDGET) -> int | None:
        """The cost of these words, with so many turns after the line, if it is below the budget."""
        cost = casual_loss(self._engine.workspaces.get(), self._player(turns), words, line, budget)
        check_running()
        return cost if cost < budget else None

    def play(self, answer: str, count: int, often: float) -> Endings:
        """Play so many games. A word is `tried` if at least the share `often` of them try it."""
        matrix, games = self._matrix, self._games.get()
        row = int(matrix.row_of[matrix.number[answer]])
        play(self._engine.workspaces.get(), self._players.get().picker, games, row, count)
        lost, *won = (games.won / count).tolist()
        rows = sorted(np.flatnonzero(games.tried >= often * count), key=lambda at: -games.tried[at])
        return Endings(tuple(won), lost, tuple(matrix.spell(matrix.answers[rows])))

    def prepare(self, size: int, turns: int) -> Player:
        """This thread's player, with anchors for openers of this size."""
        player = self._player(turns)
        if not len(player.anchors):
            with self._lock:
                if self._anchors is None:
                    self._anchors = self._find_anchors(size, turns)
            player.anchors, player.turns = self._anchors, turns
        return player

    def _find_anchors(self, size: int, turns: int) -> Array:
        """Pick the *anchors*, whose groups are scored first so that a poor opener fails early.

        It plays some random openers. The first anchor is the answer whose groups lose most there,
        and each later one does the same among the groups that hold no anchor yet.
        """
        matrix, dice = self._matrix, random.Random(0)
        losing: list[tuple[Array, int]] = []
        for _ in range(min(_SAMPLES, self._answers // 10)):
            opener = dice.choices(range(len(matrix.words)), k=size)
            rows, starts, sizes = group_rows(matrix.cells[:, opener])
            sampled = (sizes > max(1, turns)) & (sizes <= _LARGEST_SAMPLED)
            for start, end in zip(starts[sampled], (starts + sizes)[sampled], strict=True):
                words = matrix.answers[rows[start:end]]
                losing.append((words, self.loss(words, words[:0], turns) or 0))
        losing.append((matrix.answers[:1], 1))  # So that there is at least one.
        words = np.concatenate([words for words, _ in losing])
        owner = np.repeat(np.arange(len(losing)), [len(words) for words, _ in losing])
        losses, anchors = np.array([loss for _, loss in losing], float), list[int]()
        while len(anchors) < _ANCHORS and losses.any():
            anchors.append(int(np.bincount(words, losses[owner]).argmax()))
            losses[owner[words == anchors[-1]]] = 0
        return np.array(anchors, np.uint32)

    def _player(self, turns: int) -> Player:
        """This thread's own."""
        player = self._players.get()
        player.turns = turns
        return player

    def _new_player(self) -> Player:
        places, matrix = self._answers + 2, self._matrix
        sizes = {
            "places": places,
            "values": 3**matrix.length,
            "guesses": len(matrix.words),
            CELL: matrix.cell,
        }
        known = zeros((min(_KNOWN_SETS, 4 ** places.bit_length()),), KNOWN_SET, dense=True)
        picker = Picker(
            sizes,
            matrix=self._answer_cells,
            row_of=matrix.row_of,
            known=known,
            most_bits=_MOST_BITS,
        )
        picker.starts[:, 0] = 1
        player = Player(sizes, picker=picker, scale=self.scale, anchors=np.zeros(0, np.uint32))
        player.lead_rank[:] = NO_LEAD
        return player

    def _new_games(self) -> Games:
        assert self._vocabulary is not None
        vocabulary, habits, game = self._vocabulary, self._vocabulary.habits, self._engine.game
        words = self._matrix.spell(self._matrix.answers)
        appeal = np.array([vocabulary.appeal(word) for word in words])
        return Games(
            {"places": len(words) + 1, "turns": game.max_guesses + 1},
            word_of=self._matrix.answers,
            is_known=np.array([word in vocabulary.known for word in words], np.uint8),
            appeal=appeal,
            opening_appeal=appeal**habits.opening,
            straying=habits.straying / 2.0 ** np.arange(game.length + 1),
        )
