"""A player's day: advice, hints, the journal, the review and statistics.

session.py     `Session`: one game of `wordle-solve`; prompt.py has the `Conversation` about it
defaults.py    the bundled trees for play, and the environment's journal and past answers
diary.py       `Diary`: a journal and past answers, which give each day's game
day_tree.py    the tree that is built for that game
journal.py     the journal's file; recorder.py adds a session's game to it
played.py      a finished game as a player gives it; grids.py reads a pasted `Grid`
advice.py      the best guesses from any position: `Advice` and `Rating`
boards.py      one guess for several boards: `BoardsAdvice`
hints.py       a `Hint`, which tells less than that
review.py      a `Review`, `Turn` by turn; reviewer.py works it out
stats.py       a journal's `Stats`
difficulty.py  how hard each answer is for an ordinary player: `Difficulty`
crib.py        a `Crib` of what to play where guessing freely can lose; risks.py finds those places
backtest.py    trees on real days: `Backtest`
"""
