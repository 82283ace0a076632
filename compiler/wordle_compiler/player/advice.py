"""The best next guesses from any position, with the solver's own first."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from solver_runtime.colours import Row
from solver_runtime.modes import broken_rule, illegal_guesses
from solver_runtime.session import rows_of
from solver_runtime.terminal import warn
from solver_runtime.treefile import MAX_DEPTH
from wordle_compiler.game.likely import rarities
from wordle_compiler.game.rules import Game
from wordle_compiler.player.adviser import Adviser
from wordle_compiler.player.diary import GameLike, diary_of
from wordle_compiler.player.openings import known_first_words
from wordle_compiler.player.playbook import Playbook, words_left
from wordle_compiler.player.rating import NOTICEABLE, Rating, safety_in_words
from wordle_compiler.reading.typed import Rows, parse_turns, parse_words
from wordle_compiler.system import shares
from wordle_compiler.system.effort import Effort
from wordle_compiler.system.errors import InputError
from wordle_compiler.system.prose import brief_repr
from wordle_compiler.system.tabular import Tabular

MOST_RESULTS = 10_000


@dataclass(frozen=True)
class Advice(Tabular[Rating]):
    candidates: tuple[str, ...]
    """Likeliest first, and then in alphabetical order."""
    chances: dict[str, float]
    widened: bool
    """No listed answer fits, so the candidates are other allowed words."""
    others: tuple[str, ...]
    """The allowed words that fit but are not listed answers, if they may be suggested."""
    results: tuple[Rating, ...]
    proven: bool
    tried: tuple[Rating, ...]
    """The player's own words, in the order given."""
    best: Rating
    """The guess with the best figures. It need not be the solver's, which comes first."""
    reason: str | None
    """If it is not, why the solver's is played: opener, safe or tree."""
    price: float
    """How many more guesses the solver's then takes, on average."""

    __repr__ = brief_repr

    @property
    def remark(self) -> str:
        """The reason and the price, as sentences about the first guess."""
        if self.reason == "safe":
            return safety_in_words(self.price, self.results[0].word in self.chances)
        why = "belongs to the opener" if self.reason == "opener" else "is the tree's own choice"
        cost = f" On average that adds {self.price:.2f} guesses." * (self.price >= NOTICEABLE)
        if self.best.lost_weight < self.results[0].lost_weight:
            cost = f" The word {self.best.word} loses less."
        return f"It {why}.{cost}" if self.reason else ""

    @property
    def columns(self) -> list[str]:
        return [*Rating.__annotations__, "tried"]

    def figures(self) -> list[dict[str, Any]]:
        """The first guess, and then all the others by their figures."""
        first, *rest = {rating.word: rating for rating in self.results + self.tried}.values()
        ratings = [first, *sorted(rest, key=lambda rating: rating.rank)]
        return [vars(rating) | {"tried": rating in self.tried} for rating in ratings]


def advise(
    game: GameLike,
    rows: Rows = (),
    *,
    top: int = 5,
    avoid: str | Sequence[str] = (),
    tried: str | Sequence[str] = (),
    opener: str | Sequence[str] = (),
    effort: Effort | None = None,
) -> Advice:
    """The `top` best guesses after these rows but for the words to `avoid`, and the `tried` ones.

    An avoided word can still be the answer, unless no other listed answer fits. The search takes
    at most ten seconds unless the effort has a limit; with `math.inf` it ends in a proof.
    """
    check_top(top)
    effort, playbook = effort or Effort(), diary_of(game, opener).playbook()
    played, own = rows_so_far(playbook.game, rows), parse_words(playbook.game, tried)
    if tried and not own:
        raise InputError("`tried` names no word")
    for word in own:
        if rule := broken_rule(playbook.game.mode, word, played):
            raise InputError(f"`tried` {word} is illegal here in {playbook.game.mode} mode: {rule}")
    effort.restart()  # A bot may use one effort for every turn.
    with effort.search(shares.ADVICE):
        avoided = parse_words(playbook.game, avoid)
        return advice_at(playbook, played, effort, top, avoided, tuple(dict.fromkeys(own)))


def advice_at(
    playbook: Playbook,
    rows: tuple[Row, ...],
    effort: Effort,
    top: int,
    avoided: Sequence[str] = (),
    tried: Sequence[str] = (),
) -> Advice:
    """`advise`, for arguments that have been read."""
    game, (candidates, others) = playbook.game, words_left(playbook.game, rows, avoided)
    adviser, rated = Adviser(game, candidates, effort, rows, avoided), dict[str, Rating]()
    with effort.part(shares.HALF):
        own = playbook.guesses(rows, effort, avoided, adviser)[:1] if playbook.is_solvers else []
    with effort.part(shares.HALF):
        for done, word in enumerate(asked := list(dict.fromkeys([*own, *tried]))):
            # A word that is left out must not become one that the other guesses go on with.
            words, rater = (word, *playbook.opener), adviser
            if not adviser.engine.matrix.number.keys() >= set(words):
                rater = Adviser(game.admitting(words), candidates, effort, rows)
            with effort.part(shares.ALL, among=len(asked) - done):
                rated[word] = rater.rate(rater.position(rows), word, playbook.opener)

    position = adviser.position(rows)
    if known := [] if rows else known_first_words(game, effort)[:1]:
        # A search for the first word takes long. Beside the known one go those that split best.
        rivals = adviser.engine.matrix.spell(adviser.most_telling(position, top))
        firsts = list(dict.fromkeys([*own, *(w for w in known if w not in avoided), *rivals]))
        with effort.part(shares.OTHER_FIRST_WORDS):
            others_rated = adviser.rate_each(position, firsts[len(own) : top])
        ranked = sorted([*map(rated.__getitem__, own), *others_rated], key=lambda r: r.rank)
        proven = False
    else:
        ranked, proven = adviser.rate_best(position, top)
    again = {rating.word: rating for rating in ranked if rating.word not in playbook.opener}
    rated = {word: min(r, again.get(word, r), key=lambda r: r.rank) for word, r in rated.items()}
    ranked = [rated.get(rating.word, rating) for rating in ranked]
    results = list(dict.fromkeys([*map(rated.__getitem__, own), *ranked]))[:top]

    first, best = results[0], min([*results, *ranked, *rated.values()], key=lambda r: r.rank)
    reason = playbook.reason(rows, first, best) if own and first is not best else None
    rarity = dict(zip(candidates + others, rarities(game, candidates + others), strict=True))
    weights, weight = adviser.engine.game.weight_of, adviser.engine.game.weight
    likeliest = sorted(weights, key=lambda word: (-weights[word], rarity[word]))
    return Advice(
        candidates=tuple(likeliest),
        chances={word: weights[word] / weight for word in likeliest},
        widened=candidates[0] not in game.weight_of,
        others=tuple(sorted(others, key=rarity.__getitem__)),
        results=tuple(results),
        proven=proven and first.proven,
        tried=tuple(rated[word] for word in tried),
        best=best,
        reason=reason,
        price=first.expected - best.expected if reason else 0.0,
    )


def rows_so_far(game: Game, rows: Rows) -> tuple[Row, ...]:
    """The rows of a game that is still open. A guess that the mode forbids gets a warning."""
    played = rows_of(parse_turns(game, rows, 1)[1], 0)
    if len(played) >= MAX_DEPTH // 2:
        raise InputError(f"{len(played)} rows are more than the limit of {MAX_DEPTH // 2 - 1}")
    for guess, colours in played:
        if set(colours) == {"G"}:
            raise InputError(f"the game is already won with {guess}")
    for warning in illegal_guesses(game.mode, played):
        warn(warning)
    return played


def check_top(top: int) -> None:
    if top not in range(1, MOST_RESULTS + 1):
        raise InputError(f"`top` must be from 1 to {MOST_RESULTS:,}, not {top}")
