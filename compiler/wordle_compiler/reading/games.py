"""The choice of a game's words and weights from the options."""

import os
import warnings
from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from itertools import chain

from solver_runtime.alphabet import tiles_of
from solver_runtime.treefile import MAX_DEPTH, MODES
from wordle_compiler.errors import InputError
from wordle_compiler.game.daily import daily_weights, discount_used
from wordle_compiler.game.lists import BUNDLED_LISTS, DEFAULT_LIST, bundled_words, everyday
from wordle_compiler.game.rules import Game
from wordle_compiler.reading.entries import Words, as_texts, is_path, name_of
from wordle_compiler.reading.history import Days, days_between, read_days
from wordle_compiler.reading.letters import speller_for
from wordle_compiler.reading.text import DEFAULT_READING, Reading, reading_for
from wordle_compiler.reading.weights import Weights, read_weights, whole_weights
from wordle_compiler.reading.wordfile import MAX_WORDS, read_words

MAX_LETTERS = 8192
_WEIGHTS_HINT = "if they say how likely each is, give the file to --weights instead"

_Words = tuple[str, ...]


def load_game(
    word_list: str | None = None,
    *,
    answers: Words | None = None,
    guesses: Words | None = None,
    mode: str = "normal",
    max_guesses: int = 6,
    weights: Weights | None = None,
    past: Days | None = None,
    as_of: str | date | None = None,
    same_letters: str | None = None,
    tiles: str | None = None,
    reading: Reading = DEFAULT_READING,
) -> Game:
    """The game that the options of the same names describe."""
    _check_options(word_list, mode, max_guesses)
    reading = replace(
        reading, same_letters=same_letters or reading.same_letters, tiles=tiles or reading.tiles
    )
    answers, guesses = _settled(answers), _settled(guesses)
    if answers == "all" and guesses == "answers":
        raise InputError("--answers all and --guesses answers define each other: drop one")
    if weights is not None and answers is not None:
        raise InputError("--weights brings its own answers: drop --answers")
    if as_of is not None and past is None:
        raise InputError("--as-of cuts a history short: add --past FILE")
    name = word_list or DEFAULT_LIST
    sources: dict[str, _Words] = {}  # Every list in use, the answers first, by its name in errors.
    table: dict[str, int] = {}

    if weights is not None and not _is_keyword(weights, "daily"):
        table = read_weights(weights, reading)
        sources[f"--weights {name_of(weights)}"] = tuple(sorted(table))
    elif answers is not None and answers != "all":
        sources[f"--answers {name_of(answers)}"] = read_words(answers, reading, _WEIGHTS_HINT)
    own_answers = bool(sources)
    if not own_answers and (answers is None or guesses is None or word_list):
        sources[f"the {name} answers"] = bundled_words(BUNDLED_LISTS[name][0])
    if _is_keyword(guesses, "common"):
        sources["the common guesses"] = everyday(bundled_words(BUNDLED_LISTS[name][1]))
    elif guesses is not None and guesses != "answers":
        sources[f"--guesses {name_of(guesses)}"] = read_words(guesses, reading)
    elif guesses is None and (word_list or not own_answers):
        sources[f"the {name} guesses"] = bundled_words(BUNDLED_LISTS[name][1])

    speller = speller_for(
        chain(*sources.values()) if own_answers or guesses else (),
        reading.same_letters,
        reading.tiles,
    )
    table, sources = speller.weights(table), {n: speller.words(w) for n, w in sources.items()}
    speller.note_merges()
    _check_lengths(sources, reading.length)
    allowed = tuple(dict.fromkeys(sorted(chain(*sources.values()))))
    _check_size(allowed)
    listed = allowed if answers == "all" else next(iter(sources.values()))
    game = Game(listed, allowed, mode, max_guesses, alphabet=speller.alphabet)
    if weights is None and past is None:
        return game
    if own_answers or answers == "all":
        used = _used_words(past, as_of, game, reading)
        table = whole_weights(discount_used(table or dict.fromkeys(listed, 1), used), "--past")
    else:
        every_word = speller.words(bundled_words(BUNDLED_LISTS[name][1]))
        used = _used_words(past, as_of, replace(game, guesses=every_word), reading)
        table = daily_weights(listed, every_word, used)
    likely = tuple(sorted(word for word, weight in table.items() if weight))
    allowed = likely if guesses == "answers" else tuple(sorted({*allowed, *likely}))
    return replace(
        game, answers=likely, guesses=allowed, weights=tuple(map(table.__getitem__, likely))
    )


def read_pool(game: Game, pool: Words | None, reading: Reading) -> _Words | None:
    """The allowed guesses that `--pool` names; None stands for all."""
    pool = _settled(pool)
    if pool is None or pool == "answers":
        return None if pool is None else game.answers
    if _is_keyword(pool, "common"):
        if words := everyday(game.guesses):
            return words
        raise InputError("--pool common knows only English words of five letters: give a file")
    words = read_words(pool, reading_for(game, reading))
    if unknown := sorted(set(words) - set(game.guesses)):
        raise InputError(
            f"{name_of(pool)}: {len(unknown):,} words are not allowed guesses, such as "
            f"{unknown[0]}: remove them, or add them to --guesses"
        )
    return words


def _settled(words: Words | None) -> Words | None:
    """As a plain list, if they are given in some other collection."""
    is_plain = words is None or is_path(words) or isinstance(words, Mapping)
    return words if is_plain else as_texts(words, name_of(words))


def _is_keyword(given: object, keyword: str) -> bool:
    """A file of that name wins."""
    return isinstance(given, str) and given == keyword and not os.path.isfile(keyword)


def _used_words(
    past: Days | None,
    as_of: str | date | None,
    game: Game,
    reading: Reading,
) -> set[str]:
    days = [] if past is None else read_days(past, game.length, reading_for(game, reading))
    if not days and is_path(past):
        warnings.warn(f"{past}: holds no answers, so none is made unlikely", stacklevel=3)
    days = days_between(days, None, as_of, "--as-of")
    days, allowed = [day._replace(word=game.own(day.word)) for day in days], set(game.guesses)
    if unknown := [day for day in days if day.word not in allowed]:
        more = f" and {len(unknown) - 1:,} more" if len(unknown) > 1 else ""
        first = unknown[0]
        warnings.warn(
            f"{first.place}: skipped {first.word!r}{more}: not an allowed word", stacklevel=3
        )
    return allowed.intersection(day.word for day in days)


def _check_options(word_list: str | None, mode: str, max_guesses: int) -> None:
    if word_list not in (None, *BUNDLED_LISTS):
        raise InputError(
            f"unknown --list {word_list!r:.40}: choose from {', '.join(BUNDLED_LISTS)}"
        )
    if mode not in MODES:
        raise InputError(f"unknown --mode {mode!r}: choose from {', '.join(MODES)}")
    check_limit(max_guesses)


def check_limit(max_guesses: int) -> None:
    if max_guesses not in range(1, MAX_DEPTH + 1):
        raise InputError(f"--max-guesses must be 1 to {MAX_DEPTH}, not {max_guesses}")


def _check_lengths(sources: dict[str, _Words], wanted: int | None) -> None:
    lengths = {source: len(tiles_of(words[0])) for source, words in sources.items()}
    if len(set(lengths.values())) > 1:
        found = " but ".join(f"{length} letters in {source}" for source, length in lengths.items())
        raise InputError(f"words have {found}; give --answers and --guesses of one length")
    source, length = next(iter(lengths.items()))
    if wanted not in (None, length):
        raise InputError(f"--length {wanted} needs --answers FILE: {source} have {length} letters")


def _check_size(words: _Words) -> None:
    if len(words) > MAX_WORDS:
        raise InputError(f"the lists hold {len(words):,} words, and the limit is {MAX_WORDS:,}")
    letters = len(set("".join(words)))
    if letters > MAX_LETTERS:
        raise InputError(
            f"the lists use {letters:,} different letters, and the limit is {MAX_LETTERS:,}"
        )
