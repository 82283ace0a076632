"""The compiled search. docs/search.md has the glossary, the named steps and a traced example.

Read in this order:

    workspace.py  what one thread reads and writes, part by part
    costs.py      the cost model, applied to a group
    exact.py      the branch and bound
    candidates.py the guesses that it tries, and their order
    bounds.py     raising bounds without search
    groups.py     splitting a group by a guess
    scan.py       the merit of every guess on one group; counts.py is its inner loop
    cull.py       dropping many guesses at once; bundles.py scans their groups together
    table.py      costs and bounds that threads share; keys.py has its random numbers
    clues.py      legal guesses in the hard modes
    sheets.py     narrowed and shared sheets
    families.py   look-alike words, and the bounds that they need
    probes.py     what a family must lose, worked out with bits
    traps.py      sets that must lose, and the guesses that they refute
    two_turns.py  the traps of a group with two turns left
    kept_traps.py the traps that earlier groups have left
    cover.py      the search for sets with words whose loss counts, but not their guesses
    trace.py      from costs to a tree
    rescue.py     play for words that have no rows yet
    entries.py    where Python comes in
    cells.py      filling a matrix
"""
