"""Kernels that let tests call the steps of the search one at a time."""

from wordle_compiler.native.arrays import IndexGrid, Indices, Ints
from wordle_compiler.native.kernels import kernel
from wordle_compiler.search.costs import UNLIMITED
from wordle_compiler.search.kernels.bundles import add_set, best_merit_of, empty_bundle, scan_bundle
from wordle_compiler.search.kernels.candidates import next_guess, open_group
from wordle_compiler.search.kernels.groups import enter
from wordle_compiler.search.kernels.probes import fewest_unfound
from wordle_compiler.search.kernels.scan import best_guess, best_inside, list_guesses
from wordle_compiler.search.kernels.table import recall, remember, set_key
from wordle_compiler.search.kernels.workspace import Workspace


@kernel
def find_best(s: Workspace, words: Indices, history: Indices, need: int, found: Ints) -> None:
    enter(s, words, history, UNLIMITED)
    group = s.stack.groups[0, 0]
    found[0], found[1] = best_guess(s, 0, group, need, group.weight + group.heaviest)
    found[2], found[3], found[4] = best_inside(s, 0, group)


@kernel
def narrow_and_list(s: Workspace, words: Indices, history: Indices, ranked: IndexGrid) -> int:
    """Narrow at once, and list the guesses of the new sheet as a scan of it finds them."""
    enter(s, words, history, UNLIMITED)
    group = s.stack.groups[0, 0]
    open_group(s, 0, group)
    next_guess(s, 0, group, 1 << 50)
    group.level = s.stack.plies[1].level
    return list_guesses(s, 0, group, group.heaviest + 1, ranked)[1]


@kernel
def find_best_of_each(s: Workspace, words: Indices, sets: IndexGrid, sizes: Ints) -> None:
    """Scan the start of each row of `sets` in one bundle. Each size becomes the best merit."""
    enter(s, words, words[:0], UNLIMITED)
    group = s.stack.groups[0, 0]
    open_group(s, 0, group)
    next_guess(s, 0, group, 1 << 50)  # It narrows, if the tuning says so.
    for index in range(len(sizes)):
        add_set(s.bundle, sets[index, : sizes[index]])
    scan_bundle(s, s.stack.plies[1].level, words)
    for index in range(len(sizes)):
        sizes[index] = best_merit_of(s.bundle, index)
    empty_bundle(s.bundle, words)


@kernel
def use_table(s: Workspace, words: Indices, history: Indices, turns: int, known: Ints) -> None:
    """Remember a bound and a state or, if they are 0, recall them."""
    enter(s, words, history, turns)
    group = s.stack.groups[0, 0]
    set_key(s, 0, group, turns)
    group.lower, group.state = known[0], known[1]
    if known[0]:
        remember(s, group)
    else:
        recall(s, group)
    known[0], known[1] = group.lower, group.state


@kernel
def forget_the_key(s: Workspace, words: Indices) -> None:
    enter(s, words, words[:0], UNLIMITED)
    remember(s, s.stack.groups[0, 0])


@kernel
def count_unfound(s: Workspace, words: Indices, probes: int, enough: int) -> int:
    return fewest_unfound(s, 0, words, probes, enough)
