"""The figures of one guess at one position."""

from dataclasses import dataclass

NOTICEABLE = 0.005
"""A smaller difference in expected guesses is shown as 0.00, and is not worth a remark."""


@dataclass(frozen=True)
class Rating:
    """One guess, with the best play of the answers after it. Counts include the guess."""

    word: str
    total: int
    weighted_total: int
    expected: float
    """The weighted average."""
    worst: int
    lost: int
    """How many of the candidates it does not win within the limit."""
    lost_weight: int
    proven: bool

    @property
    def rank(self) -> tuple[int, int]:
        """Lower is better."""
        return self.lost_weight, self.weighted_total


def in_guesses(amount: float) -> str:
    """The size of the amount, as "0.25 of a guess" or "1.50 guesses"."""
    size = f"{abs(amount):.2f}"
    return f"{size} of a guess" if size.startswith("0") else f"{size} guesses"


def safety_in_words(price: float, can_win: bool) -> str:
    """Why a guess is played, and what that costs. For a hint's sake, no word has five letters."""
    kind = "" if can_win else "not a likely answer, and is "
    return (
        f"It is {kind}played to be safe if the answer is a rare word. "
        f"On average that adds {price:.2f} guesses."
    )
