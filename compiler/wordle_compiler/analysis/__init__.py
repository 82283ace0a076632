"""What judges play.

advice.py    the best guesses from any position: `Advice` and `Rating`
review.py    a finished game, `Turn` by turn
backtest.py  trees on real days: `Backtest`
audit.py     a tree against the optimum and against its own claim: `Audit` and `Slip`
"""

__all__: list[str] = []
