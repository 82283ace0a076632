"""A `Review`: its figures and its text. There, words and not signs say which way a figure goes."""

import datetime
from dataclasses import dataclass, field

from wordle_compiler.game.rules import Game
from wordle_compiler.player.rating import NOTICEABLE, Rating, in_guesses
from wordle_compiler.system.prose import brief_repr

_GRADES = ((0.05, "an excellent"), (0.15, "a good"), (0.35, "a fair"))
"""A guess gets the first grade whose cost it is below. After these comes "a costly"."""
_SOME_LUCK, _MUCH_LUCK = 0.1, 0.5
_LEVEL_WITH_PAR = 0.05


@dataclass(frozen=True)
class Turn:
    """Figures are in expected guesses from this turn on."""

    colours: str
    candidates: int
    played: Rating
    best: Rating
    luck: float
    """How many fewer guesses were to be expected once the colours were seen."""
    proven: bool
    everyday: Rating | None = None
    """The best word that everybody knows, if it is noticeably better than the one played."""
    fits: bool = True
    """Whether the guess agreed with all the earlier colours."""
    best_fits: bool = True
    reason: str | None = None
    """Why the guess is not charged, if another may be better: opener, safe, tree or solver."""
    safety: float = 0.0
    """How many more guesses were to be expected because the guess is safe from rare words."""

    @property
    def cost(self) -> float:
        """How many more guesses were to be expected than with the best guess."""
        return self.played.expected - self.best.expected

    @property
    def risked(self) -> int:
        """How many more of the candidates than after the best guess come too late."""
        return self.played.lost - self.best.lost


@dataclass(frozen=True)
class Review:
    """`expected` plus `cost` less `luck` is the number of guesses, plus those `still_needed`."""

    turns: tuple[Turn, ...]
    answer: str | None
    """None if the last guess was not it."""
    limit: int
    solution: str | None = None
    """The answer if it is known, whether or not it was guessed."""
    par: float | None = None
    """The guesses that an ordinary player takes for the solution, on average."""
    mode: str = "normal"
    solver_guesses: int | None = None
    """The guesses that `wordle-solve` takes for the solution, or in another game the best play."""
    game: Game | None = field(default=None, repr=False)
    """The game in which it was judged."""
    date: datetime.date | None = None
    is_old: bool = False
    """The answer is a past one, so it was judged without the past answers."""

    @property
    def won(self) -> bool:
        return self.answer is not None and len(self.turns) <= self.limit

    @property
    def expected(self) -> float:
        """What the best play takes on average, and this game's `safety` on top."""
        return self.turns[0].best.expected + self.safety

    @property
    def cost(self) -> float:
        return sum(turn.cost for turn in self.turns)

    @property
    def safety(self) -> float:
        return sum(turn.safety for turn in self.turns)

    @property
    def luck(self) -> float:
        return sum(turn.luck for turn in self.turns)

    @property
    def still_needed(self) -> float:
        """The guesses that the best play would still take, if the last one was not the answer."""
        last = self.turns[-1]
        return 0.0 if self.answer else last.played.expected - 1 - last.luck

    @property
    def proven(self) -> bool:
        return all(turn.proven for turn in self.turns)

    @property
    def text(self) -> str:
        """The review in plain words, as the `review` command prints it."""
        return "\n".join(_lines(self))

    __repr__ = brief_repr


def _lines(review: Review) -> list[str]:
    """A heading and a paragraph for each turn, and then the whole game's figures."""
    lines = []
    for number, turn in enumerate(review.turns, 1):
        sentences = [_words_left(turn), *_choice(turn, number), _luck(turn, number >= review.limit)]
        lines.append(f"Guess {number}: {turn.played.word} ({turn.colours})")
        lines.append("  " + " ".join(filter(None, sentences)))
    return [*lines, "", *_meanings(review), "", _sum(review), _score(review)]


def _words_left(turn: Turn) -> str:
    if turn.candidates == 1:
        return "Only 1 word was left."
    return f"{turn.candidates:,} words were left."


def _choice(turn: Turn, number: int) -> list[str]:
    played, best = turn.played, turn.best
    is_risky = played.lost_weight > best.lost_weight
    if turn.candidates == 1 and _is_win(turn):
        return ["You found it."]
    if turn.reason == "safe":
        price = f" That costs {in_guesses(turn.safety)} on average." * (turn.safety >= NOTICEABLE)
        return [f"The solver plays {played.word} here too, to be safe from rare words.{price}"]
    if turn.reason and number == 1:
        return [f"The solver opens with {played.word} too."]
    if turn.reason:
        return [f"The solver plays {played.word} here too."]
    if turn.candidates == 1:
        sentences = [f"It was {best.word}, so {played.word} cost you a whole guess."]
    elif is_risky:
        sentences = _risk(turn)
    elif turn.cost < NOTICEABLE:
        known = "No guess was better" if turn.proven else "No better guess was found"
        return [f"{known} than {played.word}."]
    else:
        grade = next((text for most, text in _GRADES if turn.cost < most), "a costly")
        rival = "the best one" if turn.proven else "the best one found"
        about = "about " * (not played.proven)
        sentences = [
            f"Playing {played.word} was {grade} choice: "
            f"it cost {about}{in_guesses(turn.cost)} against {rival}, {best.word}."
        ]
    if not turn.fits:
        sentences.append("Your word did not fit the earlier colours, so it could not win.")
    if (plain := turn.everyday) and plain.word != best.word:
        saving = played.expected - plain.expected
        gain = "been safer" if plain.lost_weight < played.lost_weight else None
        sentences.append(
            f"The everyday word {plain.word} would have {gain or f'saved {in_guesses(saving)}'}."
        )
    return sentences


def _risk(turn: Turn) -> list[str]:
    played, best = turn.played, turn.best
    if not best.lost:
        rival = f"With {best.word} you were sure to win."
    elif best.lost < played.lost:
        only = "only" if best.proven else "at most"
        rival = f"After {best.word} it would have lost to {only} {best.lost:,}."
    else:
        rival = f"With {best.word} you would have lost only to less likely words."
    verdict = "was risky: after it, even the best play"
    if not played.proven:
        verdict = "may have been risky: after it, the best play found in the time"
    lost = f"would have lost to {played.lost:,} of those words"
    sentences = [f"Playing {played.word} {verdict} {lost}.", rival]
    if turn.cost >= NOTICEABLE:
        sentences.append(f"Your choice also cost {in_guesses(turn.cost)}.")
    elif turn.cost <= -NOTICEABLE:
        sentences.append(f"On average, though, your choice saved {in_guesses(turn.cost)}.")
    return sentences


def _luck(turn: Turn, is_last: bool) -> str:
    if turn.candidates == 1:
        return ""
    if _is_win(turn):
        luck = f" That luck saved you {in_guesses(turn.luck)}." if turn.luck >= NOTICEABLE else ""
        return f"It was the answer.{luck}"
    if is_last:
        luck = f" That bad luck cost you {in_guesses(turn.luck)}."
        return f"It was not the answer.{luck if turn.luck <= -NOTICEABLE else ''}"
    if abs(turn.luck) < _SOME_LUCK:
        return "The colours were neither lucky nor unlucky."
    very = "very " if abs(turn.luck) >= _MUCH_LUCK else ""
    effect = "lucky: they saved" if turn.luck > 0 else "unlucky: they cost"
    return f"The colours were {very}{effect} you {in_guesses(turn.luck)}."


def _meanings(review: Review) -> list[str]:
    lines = [
        "A choice's cost is how many more guesses it takes than the best choice, on average.",
        "Luck is how much more, or less, the colours helped than they do on average.",
    ]
    if review.par is not None:
        lines.append("Par is how many guesses an ordinary player takes for a word, on average.")
    return lines


def _sum(review: Review) -> str:
    def change(amount: float) -> str:
        return f"{'added' if amount > 0 else 'saved'} {abs(amount):.2f}"

    choices = change(review.cost) if abs(review.cost) >= NOTICEABLE else "added nothing"
    luck = f"{'good' if review.luck > 0 else 'bad'} luck {change(-review.luck)}"
    luck = luck if abs(review.luck) >= NOTICEABLE else "luck played no part"
    safety = f"playing safe added {review.safety:.2f}, " * (review.safety >= NOTICEABLE)
    first = review.turns[0]
    is_proven = first.played.proven if first.reason else first.proven
    play = (
        "The best play"
        + " found" * (not is_proven)
        + f" after {first.played.word}" * bool(first.reason)
    )
    made, needed = len(review.turns), review.still_needed
    rest = (
        f" That makes {made + needed:.2f}: the {made} that you played, "
        f"and {needed:.2f} more to find the answer."
    )
    return (
        f"{play} takes {first.best.expected:.2f} guesses on average. "
        f"Your choices {choices}, {safety}and {luck}.{rest if needed else ''}"
    )


def _score(review: Review) -> str:
    taken = len(review.turns)
    if review.won:
        score = f"You won in {taken}."
    elif review.answer:
        score = f"The game was lost: {review.answer} came after the limit of {review.limit}."
    elif taken >= review.limit:
        score = "The game was lost: no guess was the answer."
    else:
        score = "The game is not over: no guess so far was the answer."
    if review.par is None:
        return score
    score += f" Par for {review.solution} is {review.par:.1f}"
    if not review.won:
        return f"{score}."
    gap = round(review.par, 1) - taken
    if abs(gap) < _LEVEL_WITH_PAR:
        return f"{score}, so you were level with par."
    return f"{score}, so you were {abs(gap):.1f} {'better' if gap > 0 else 'worse'} than par."


def _is_win(turn: Turn) -> bool:
    return set(turn.colours) == {"G"}
