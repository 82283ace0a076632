"""What fills in a plan: strategies, overrides, repair and cover.

plan.py        `Plan`: a tree under construction, for one `Problem`
optimal.py     the optimal strategy; first_word.py when it has no opener
solver.py      `Solver`: one pass of it over some positions
keeper.py      `PlayKeeper`: its checkpoint and cluster
greedy.py      the strategies that do not look ahead, and a user's own
repair.py      computing overrides; endgames.py finds where they are needed
traps.py       sets of answers that show how much every tree has to lose
prices.py      what each override costs and saves: its `Price`
others.py      `--cover all`, with the `Rescuer` of rescue.py
cover.py       `--cover likely` and `safe`, with the `CoverSearch` of cover_search.py
left_out.py    the words that the daily game leaves out; in other games ties.py avoids them
"""
