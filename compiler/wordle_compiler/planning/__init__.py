"""What fills in a plan: strategies, overrides, repair and cover.

plan.py        `Plan`: a tree under construction, for one `Problem`
building.py    `build_tree` and its `Build`; recipe.py checks its options
optimal.py     the optimal strategy; first_word.py when it has no opener
solving.py     `Solver`: one pass of it over some positions
keeping.py     `PlayKeeper`: its checkpoint and cluster
greedy.py      the frequency and entropy strategies
repair.py      computing overrides; endgames.py finds where they are needed
others.py      `--cover all`, with the `Rescuer` of rescue.py
safe.py        `--cover safe`
left_out.py    the slurs that the daily game leaves out; in other games slur_ties.py avoids them
"""

__all__: list[str] = []
