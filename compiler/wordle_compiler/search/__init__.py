"""The exact search. Other packages use only the first five of these modules.

engine.py      `Engine`: the cost of a position, its best guesses, its play and its merits
costs.py       what a cost is; `Goal`, which says what to minimise
position.py    `Position` and `Play`
matrix.py      `Matrix`: a game's words and colours as arrays; filler.py works it out
threads.py     `Threads`: tasks that run side by side and stop on time

plays.py       many positions at once, with threads sharing the large ones
calls.py       calling the kernels on one workspace
workspaces.py  each thread's memory
kernels/       the compiled search

Long searches also use checkpoint.py, and cluster.py with worker.py for Dask.
"""
