"""Python's side of kernels/casual.py: a player for each thread, and the choice of anchors."""

import random
import threading
from functools import cached_property

import numpy as np

from wordle_compiler.native.arrays import CELL, Array, zeros
from wordle_compiler.native.vectors import LANES
from wordle_compiler.openers.kernels.casual import NO_LEAD, Player, casual_loss
from wordle_compiler.openers.kernels.picking import KNOWN_SET, Picker
from wordle_compiler.openers.scoring import Scorer, group_rows
from wordle_compiler.search.kernels.costs import NO_BUDGET
from wordle_compiler.search.kernels.workspace import Workspace
from wordle_compiler.search.position import check_running

_KNOWN_SETS = 1 << 22
_ANCHORS = 64
_MOST_BITS = 63
_SAMPLES = 100
_LARGEST_SAMPLED = 40


class CasualPlayer:
    """Works out what guessing any answer that fits loses. Threads may share it."""

    def __init__(self, scorer: Scorer) -> None:
        self._board, self._answers = scorer.board, scorer.answers
        # Far coarser than the errors of floating point, so that equal losses get equal costs.
        self.scale = 1 << 42 - scorer.weight.bit_length()
        self._local, self._lock = threading.local(), threading.Lock()
        self._anchors: Array | None = None

    @cached_property
    def _matrix(self) -> Array:
        cells = self._board.base.cells
        matrix = zeros((self._answers, self._answers), cells.dtype, dense=True)
        for start in range(0, self._answers, LANES):
            matrix[:, start : start + LANES] = cells[start : start + LANES, self._board.answers].T
        return matrix

    def loss(
        self, s: Workspace, words: Array, line: Array, turns: int, budget: int = NO_BUDGET
    ) -> int | None:
        """The cost of these words, with so many turns after the line, if it is below the budget."""
        cost = casual_loss(s, self._player(turns), words, line, budget)
        check_running(s)
        return cost if cost < budget else None

    def prepare(self, s: Workspace, size: int, turns: int) -> Player:
        """This thread's player, with anchors for openers of this size."""
        player = self._player(turns)
        if not len(player.anchors):
            with self._lock:
                if self._anchors is None:
                    self._anchors = self._find_anchors(s, size, turns)
            player.anchors, player.turns = self._anchors, turns
        return player

    def _find_anchors(self, s: Workspace, size: int, turns: int) -> Array:
        """Each in turn is the answer whose groups lose most, after some openers, of those left."""
        board, dice = self._board, random.Random(0)
        losing: list[tuple[Array, int]] = []
        for _ in range(min(_SAMPLES, self._answers // 10)):
            opener = dice.choices(range(len(board.words)), k=size)
            rows, starts, sizes = group_rows(board.base.cells[:, opener])
            sampled = (sizes > max(1, turns)) & (sizes <= _LARGEST_SAMPLED)
            for start, end in zip(starts[sampled], (starts + sizes)[sampled], strict=True):
                words = board.answers[rows[start:end]]
                losing.append((words, self.loss(s, words, words[:0], turns) or 0))
        losing.append((board.answers[:1], 1))  # So that there is at least one.
        words = np.concatenate([words for words, _ in losing])
        owner = np.repeat(np.arange(len(losing)), [len(words) for words, _ in losing])
        losses, anchors = np.array([loss for _, loss in losing], float), list[int]()
        while len(anchors) < _ANCHORS and losses.any():
            anchors.append(int(np.bincount(words, losses[owner]).argmax()))
            losses[owner[words == anchors[-1]]] = 0
        return np.array(anchors, np.uint32)

    def _player(self, turns: int) -> Player:
        """This thread's own."""
        if not hasattr(self._local, "player"):
            places, board = self._answers + 2, self._board
            sizes = {
                "places": places,
                "values": 3**board.length,
                "guesses": len(board.words),
                CELL: board.cell,
            }
            known = zeros((min(_KNOWN_SETS, 4 ** places.bit_length()),), KNOWN_SET, dense=True)
            picker = Picker(
                sizes, matrix=self._matrix, row_of=board.row_of, known=known, most_bits=_MOST_BITS
            )
            picker.starts[:, 0] = 1
            none = np.zeros(0, np.uint32)
            self._local.player = Player(sizes, picker=picker, scale=self.scale, anchors=none)
            self._local.player.lead_rank[:] = NO_LEAD
        player: Player = self._local.player
        player.turns = turns
        return player
