"""The matrix and the exact search.

board.py       `Board`: a game's words as arrays; `Sheet`: rows of the matrix
filling.py     `Filler`: working the matrix out
position.py    `Position`, and the calls that search one on one thread
engine.py      `Engine`: threads that share a board and a table, and stop on time
ranking.py     costs and best guesses, found on all threads
workspaces.py  making one thread's memory
checkpoint.py  `Checkpoint`: the file of a long search
cluster.py     units of work on Dask workers
kernels/       the compiled search
"""

__all__: list[str] = []
