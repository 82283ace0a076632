"""A player's day: advice, hints, the journal, the review and statistics.

diary.py       `Diary`: a journal, past answers and an opener, which give each day's game
playbook.py    `Playbook`: what the solver plays at a position; memory.py keeps what it has solved
adviser.py     `Adviser`: the searches behind that, and behind each `Rating` of rating.py
openings.py    the first turn, which is too large to search again for each game
advice.py      the best guesses from any position: `Advice`
boards.py      one guess for several boards: `BoardsAdvice`
hints.py       a `Hint`, which tells less than that
review.py      a `Review`, `Turn` by turn; reviewer.py works it out
stats.py       a journal's `Stats`
session.py     one game of `wordle-solve`; prompt.py talks about it; ahead.py prepares it
defaults.py    the bundled trees for play, and what the environment sets
journal.py     the journal's file; recorder.py adds a session's game to it
played.py      a finished game as a player gives it; grids.py reads a pasted `Grid`
difficulty.py  how hard each answer is for an ordinary player: `Difficulty`
crib.py        a `Crib` of what to play where guessing freely can lose; risks.py finds those places
backtest.py    trees on real days: `Backtest`
"""
