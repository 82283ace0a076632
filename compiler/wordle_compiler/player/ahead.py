"""Solving the likeliest positions while the player types the first row."""

from collections import Counter
from concurrent.futures import wait
from contextlib import suppress

from solver_runtime.colours import Row, colours_of
from wordle_compiler.player.playbook import Playbook
from wordle_compiler.system.effort import Effort, in_the_background

_POSITIONS = 10
"""They are the largest, so any other takes only a moment."""


class WorkAhead:
    """It works in the background, silently. The playbook remembers what it finds."""

    def __init__(self, playbook: Playbook, first: str) -> None:
        weights = Counter[str]()
        for answer, weight in playbook.game.weight_of.items():
            weights[colours_of(first, answer)] += weight
        likeliest = [
            colours for colours, _ in weights.most_common(_POSITIONS) if set(colours) != {"G"}
        ]
        self._efforts = {((first, colours),): Effort() for colours in likeliest}
        self.job = in_the_background(lambda: self._work(playbook))

    def stop(self, rows: tuple[Row, ...]) -> None:
        """Wait for the position after these rows, if it is among them, and drop the others."""
        for other, effort in self._efforts.items():
            if other != rows:
                effort.interrupt()
        wait([self.job])

    def _work(self, playbook: Playbook) -> None:
        """Any error is left for the player's own question to meet again."""
        from wordle_compiler.search.engine import compile_silently

        compile_silently(playbook.game)
        for rows, effort in self._efforts.items():
            with suppress(KeyboardInterrupt):
                effort.check_interrupt()
                playbook.guess(rows, effort)
