"""What judges play.

advice.py      the best guesses from any position: `Advice` and `Rating`
boards.py      one guess for several boards: `BoardsAdvice`
hints.py       a `Hint`, which tells less than that
review.py      a finished game, `Turn` by turn: `Review`; wording.py puts it in sentences
day.py         `Diary`: a journal and past answers, which give each day's game
stats.py       a journal's `Stats`
difficulty.py  how hard each answer is for an ordinary player: `Difficulty`
crib.py        what to play where guessing freely can lose
backtest.py    trees on real days: `Backtest`
verifying.py   the verifier, for words as users give them
audit.py       a tree against the optimum and against its own claim: `Audit` and `Slip`
certifying.py  a certificate of that claim; proving.py has the `Prover` that finds its steps
"""

__all__: list[str] = []
