"""The search for the best fixed opening words. Read in this order:

query.py       `Query`: what is asked for.
metrics.py     `Metric`: each one's cost, and its bound. scorer.py has what they share.
casual.py      `CasualPlayer`, for the metric of that name and for par. habits.py has its habits.
leaders.py     `Leaders`: the best so far, which set the budget.
searcher.py    `Searcher`: extends a prefix by every last word at once.
screens.py     Quick first passes over the last two words. traps.py has the one by traps.
safe.py        The metrics for openers that have to win every allowed word.
units.py, ledger.py, exhaustive.py   Every prefix in turn, on threads or a cluster.
batches.py     In what order single words are played out.
local_search.py   A local search, for a first budget or where the rest cannot finish.
coverage.py    The search by letters, which needs no colours.
ranking.py     `search_openers`: all of it, with the ties. results.py fills in the table.
comparison.py  `compare_openers`: openers side by side. known.py keeps the best of each size.
totals.py      The recorded totals of all first words, which rank one without a search.
"""
