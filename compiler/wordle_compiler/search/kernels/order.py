"""The order in which a search for losses tries its guesses in the hard modes.

There a family has to be broken up before its letters turn green, and merit says nothing about
that. A guess's *risk* is a sum over the large families, which grows steeply with the number of
words that the guess leaves together. Only the time and the choice among equal guesses depend on it.
"""

import math

from wordle_compiler.native.kernels import inline, step
from wordle_compiler.search.kernels.costs import is_careful, useful_merit
from wordle_compiler.search.kernels.families import list_families, members_of
from wordle_compiler.search.kernels.groups import cells_of, words_of
from wordle_compiler.search.kernels.scan import sort_found
from wordle_compiler.search.kernels.workspace import NORMAL, Group, Workspace

_RISK_OF_A_WORD = 2.5
"""Each further word that is left together multiplies the risk of a family by this."""
_RANKS = (1 << 16) - 1


@inline
def minds_families(s: Workspace, ply: int) -> bool:
    """With two turns left, merit is all that matters."""
    return s.lexicon.mode != NORMAL and is_careful(s.goal) and s.stack.plies[ply].turns >= 3


@step
def order_by_risk(s: Workspace, ply: int, group: Group) -> None:
    """Sort the ply's candidates, lowest risk first. Equal ones stay in order of merit."""
    here, risks, found = s.stack.plies[ply], s.scanner.risks, s.scanner.found
    ranked, column_of = s.stack.candidates[ply, : here.listed], s.sheets.column_of[group.level]
    families = list_families(s, ply + 1, words_of(s, ply, group), here.turns)
    if families == 0:
        return
    cells, least = cells_of(s, group.level), math.inf
    for at in range(len(ranked)):
        risks[at] = 0
    for family in range(families):
        words = members_of(s, ply + 1, family)
        starts = s.rows.starts[: len(words)]
        for at in range(len(words)):
            starts[at] = s.sheets.row_start[group.level, words[at]]
        for at in range(len(ranked)):
            column, seen, risk = cells[column_of[ranked[at, 0]] :], 0, 1.0
            for row in starts:
                bit = 1 << (column[row] & 63)
                risk *= _RISK_OF_A_WORD if seen & bit else 1.0
                seen |= bit
            risks[at] += risk
        s.most_work -= len(ranked) * len(words) // 4
    for at in range(len(ranked)):
        least = min(least, risks[at])
    # With three turns or more, this search needs no merit but that a guess is useful.
    for at in range(len(ranked)):
        found[at, 0], found[at, 1] = ranked[at, 0], int(_RANKS * math.sqrt(least / risks[at]))
        found[at, 1] += useful_merit(group)
    sort_found(s.scanner, ranked, _RANKS + useful_merit(group), _RANKS)
    here.lists_all = False
