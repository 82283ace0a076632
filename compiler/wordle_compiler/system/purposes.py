"""What each module of kernels is for, in the words that a user reads while it is compiled.

The table is kept outside `native/`, which knows nothing of Wordle.
"""

from collections.abc import Sequence

PURPOSES = {
    "wordle_compiler.search.kernels.entries": "the tree search",
    "wordle_compiler.search.kernels.cells": "the colouring of guesses",
    "wordle_compiler.planning.kernels.greedy": "the entropy and frequency strategies",
    "wordle_compiler.openers.kernels.partners": "the opener search",
    "wordle_compiler.openers.kernels.casual": "the model of a casual player",
    "wordle_compiler.openers.kernels.games": "the games that set par",
    "wordle_compiler.openers.kernels.coverage": "the search for letter coverage",
    "wordle_compiler.openers.kernels.look_alikes": "the look-alike filter for long openers",
    "wordle_compiler.openers.kernels.traps": "the trap filter for long openers",
}


def describe_kernels(files: Sequence[tuple[str, str]]) -> str:
    """The purposes of these modules, each given with its type of cell, as one phrase."""
    *others, last = (PURPOSES.get(module, module) for module, _ in files)
    phrase = f"{', '.join(others)} and {last}" if others else last
    is_for_long_words = any(cell == "uint16" for _, cell in files)
    return f"{phrase} for words of six letters or more" if is_for_long_words else phrase
