"""What a game is, and what is asked of it. Plain Python that reads no user's file.

rules.py    `Game`: the words, their weights, the mode and the limit
problem.py  `Problem`: a game with its opener and `Override`s; `Claim`
lists.py    the bundled lists
first_letters.py  `--starts-with`
daily.py    the model of the daily game
covers.py   which other words a tree should win
likely.py   which other words the game may choose one day
past_days.py  `Day`, and which days a history lacks
boards.py   the turns of a game with several boards
conflicts.py  which rows are to blame when no word fits
"""
