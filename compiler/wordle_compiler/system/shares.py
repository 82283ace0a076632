"""How the steps of a search divide its time and work. Every such figure stands in this file.

A step opens with `effort.part(SHARE)`, and then only asks whether it may go on. Steps nest, and
each takes its share of what the step around it has left.
"""

from math import inf
from typing import NamedTuple


class Share(NamedTuple):
    fraction: float = 1
    """Of the time that is left. With `inf`, no time limit holds for the step."""
    reserve: float = 0
    """Seconds that it leaves for each word or result, if it gets its fraction all the same."""
    most_seconds: float = inf
    default_seconds: float = inf
    """The most that it takes if the user gave no time limit."""
    default_work: float = inf
    """The same in the work that kernels count, which is equal on every machine."""
    has_grace: bool = False
    """It is quick and makes the result far better, so it gets a moment even if time is up."""
    patience: float = 0
    """For how many seconds it goes on after Ctrl-C."""


LEAST_GRACE, MOST_GRACE, GRACE_FRACTION = 0.12, 1.0, 0.04
"""A grace is that fraction of the time limit, kept between the two numbers of seconds.

A search grants at most three in a row, so it ends close to its limit.
"""
SECONDS_TO_FINISH = 30.0
"""How long a command waits after Ctrl-C for the best so far."""
FIRST_PORTION, PORTION_GROWTH = 2e7, 4
"""Positions that compete for work get so much each, and then so many times more in each round."""

ALL = Share()
HALF = Share(0.5)
NO_TIME = Share(0)
UNTIMED = Share(inf)
AT_LEAST_A_MOMENT = Share(has_grace=True)
WRAPPING_UP = Share(has_grace=True, patience=MOST_GRACE)
UNSTOPPABLE = Share(inf, patience=inf)

# A build, in the order of its steps. Saving includes verifying.
COLOURS = Share(0.7, has_grace=True)
BEFORE_SAVING = Share(0.5, reserve=1e-5)
BEFORE_OTHER_WORDS = Share(0.8, reserve=1e-5)
BEFORE_A_COVER = Share(0.7)
COVER = Share(default_work=2.5e9)  # That is about fifteen seconds of one core.
FINDING_TRAPS = Share(0.5, most_seconds=3, has_grace=True)
SUGGESTING_MENDS = Share(most_seconds=3)

# Choosing a tree's first word. The rest of the time is for that word's tree.
FIRST_WORD_OF_A_SMALL_TREE = Share(0.95)
FIRST_WORD_OF_A_LARGE_TREE = Share(0.7)
TREE_AFTER_CTRL_C = Share(most_seconds=0.8 * SECONDS_TO_FINISH, patience=SECONDS_TO_FINISH)

# The passes of the optimal strategy under a time limit.
FIRST_PROOF = Share(0.1)
ANY_PLAY = Share(0.8, has_grace=True, patience=MOST_GRACE)
NARROW_PASS = Share(0.3)
LOOKING_FOR_A_WIN = Share(0.7)

# Openers.
BEFORE_LISTING = Share(0.75, reserve=1.5e-5)
LONG_SEARCH = Share(default_seconds=60)
CLIMBING = Share(0.9)
OTHER_SCORES = Share(default_seconds=20)
CASUAL_BESIDE_RECORDS = Share(default_seconds=2)
QUICK_SCORES = Share(patience=MOST_GRACE)
FIRST_TWENTIETH = Share(0.1)
BEST_OF_A_SIZE = Share(default_seconds=10)
BEFORE_SCORING_THE_BEST = Share(0.9)
CRIB = Share(default_seconds=60, has_grace=True)
WORK_FOR_A_LOST_GROUP, WORK_FOR_A_PART_OF_IT = 3e7, 3e6
"""The most that is spent on finding a group that loses, and on each step to its hardest part."""

# A player's questions.
A_GUESS = Share(default_seconds=3)
ADVICE = Share(default_seconds=10)
COVER_FOR_A_PLAYER = Share(default_work=2e8)
OTHER_FIRST_WORDS = Share(default_seconds=1.5)
EXACT_RANKING = Share(0.6)
REVIEW_OF_A_TURN = Share(default_seconds=4)
