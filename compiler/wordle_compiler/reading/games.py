"""The choice of a game's words and weights from the options."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from itertools import chain
from typing import Any

from solver_runtime.alphabet import tiles_of
from solver_runtime.terminal import warn
from solver_runtime.treefile import MAX_DEPTH, MODES
from wordle_compiler.game.daily import daily_game, discount_used
from wordle_compiler.game.first_letters import starting_with
from wordle_compiler.game.lists import BUNDLED_LISTS, DEFAULT_LIST, bundled_words, everyday
from wordle_compiler.game.past_days import Day
from wordle_compiler.game.rules import DailyModel, Game, TreeLike, game_of
from wordle_compiler.reading.dates import parse_date
from wordle_compiler.reading.entries import MAX_WORDS, Words, as_texts, is_path, name_of
from wordle_compiler.reading.history import Days, date_of
from wordle_compiler.reading.letters import Speller
from wordle_compiler.reading.past import is_keyword, names_sources, read_past
from wordle_compiler.reading.text import DEFAULT_READING, Reading, reading_for
from wordle_compiler.reading.weights import Weights, read_weights, whole_weights
from wordle_compiler.reading.wordfile import read_words
from wordle_compiler.system.errors import InputError

MAX_LETTERS = 8192
_NAMED = 5
_DAYS_UNTIL_STALE = 7
_IF_WEIGHTS = "if they say how likely each is, give the file to `weights` instead"

_Words = tuple[str, ...]
_Lists = dict[str, _Words]
"""Word lists, each under the name that messages give it."""


def load_game(
    word_list: str | None = None,
    *,
    answers: Words | None = None,
    guesses: Words | None = None,
    mode: str | None = None,
    max_guesses: int | None = None,
    weights: Weights | None = None,
    past: Days | None = None,
    as_of: str | date | None = None,
    same_letters: str | None = None,
    tiles: str | None = None,
    starts_with: str | None = None,
    only_allowed: bool = False,
    tree: TreeLike | None = None,
    reading: Reading = DEFAULT_READING,
) -> Game:
    """The game that the options of the same names describe."""
    _check_rules(word_list, mode, max_guesses)
    same_letters, tiles = same_letters or reading.same_letters, tiles or reading.tiles
    if tree is not None:
        lists = {"word_list": word_list, "answers": answers, "guesses": guesses}
        history = {"weights": weights, "past": past, "as_of": as_of}
        rules = {"mode": mode, "same_letters": same_letters, "tiles": tiles}
        given = lists | history | rules | {"only_allowed": only_allowed or None}
        for name, value in given.items():
            if value is not None:
                raise InputError(f"`tree` brings its own words and rules: drop `{name}`")
        game = game_of(tree)
        game = replace(game, max_guesses=max_guesses or game.max_guesses)
        return game if starts_with is None else starting_with(game, starts_with)
    reading = replace(reading, same_letters=same_letters, tiles=tiles)
    answers, guesses = _settled(answers), _settled(guesses)
    if answers == "all" and guesses == "answers":
        raise InputError('`answers="all"` and `guesses="answers"` define each other: drop one')
    if weights is not None and answers is not None:
        raise InputError("`weights` brings its own answers: drop `answers`")
    if as_of is not None and past is None:
        raise InputError("`as_of` cuts a history short: add `past`")
    name = word_list or DEFAULT_LIST
    has_table = weights is not None and not is_keyword(weights, "daily")
    own_answers = has_table or answers not in (None, "all")
    guess_lists = _guess_lists(name, guesses, word_list or only_allowed or not own_answers, reading)
    sources: _Lists = {}  # Every list in use, the answers first.
    table: dict[str, int] = {}

    if own_answers:
        # The list that says which words exist: the user's guesses, or else the chosen bundled one.
        is_file = guesses not in (None, "answers") and not is_keyword(guesses, "common")
        judge = guess_lists if is_file else _guess_lists(name, None, word_list or only_allowed)
        is_strict = only_allowed or bool(word_list and has_table and not is_file)
        source, table = _own_answers(answers, weights, judge, is_strict, only_allowed, reading)
        sources[source] = tuple(sorted(table))
    elif answers is None or guesses is None or word_list:
        sources[f"the {name} answers"] = bundled_words(BUNDLED_LISTS[name][0])
    sources |= guess_lists

    own_words = chain(*sources.values()) if own_answers or guesses else ()
    speller = Speller(own_words, same_letters, tiles)
    table = speller.weights(table if has_table else {})
    sources = {source: speller.words(words) for source, words in sources.items()}
    speller.note_merges()
    _check_lengths(sources, reading.length)
    allowed = tuple(dict.fromkeys(sorted(chain(*sources.values()))))
    _check_size(allowed)
    listed = allowed if answers == "all" else next(iter(sources.values()))
    game = Game(listed, allowed, mode or "normal", max_guesses or 6, alphabet=speller.alphabet)

    follows_model = not own_answers and answers != "all"
    if follows_model and (weights is not None or past is not None):
        every_word = speller.words(bundled_words(BUNDLED_LISTS[name][1]))
        days = _past_days(past, as_of, replace(game, guesses=every_word), reading, not starts_with)
        until = max((day.date for day in days if day.date), default=None)
        used = {day.word for day in days}
        model = DailyModel(name, tuple(sorted(used)), until, is_dated=as_of is not None)
        game = daily_game(game, model, every_word, guesses == "answers")
    elif (used := {day.word for day in _past_days(past, as_of, game, reading)}) or has_table:
        table = whole_weights(discount_used(table or dict.fromkeys(listed, 1), used), "`past`")
        game = game.with_weights(table, guesses == "answers")
    if is_keyword(guesses, "common"):
        game = game.leaving_out(map(game.own, bundled_words(BUNDLED_LISTS[name][1])))
    return game if starts_with is None else starting_with(game, starts_with, reading.language)


def _guess_lists(
    name: str, guesses: Words | None, is_wanted: object, reading: Reading = DEFAULT_READING
) -> _Lists:
    """The list that `--guesses` names. Without that option it is the bundled one, if wanted."""
    bundled = BUNDLED_LISTS[name][1]
    if is_keyword(guesses, "common"):
        return {"the common guesses": everyday(bundled_words(bundled))}
    if guesses is None:
        return {f"the {name} guesses": bundled_words(bundled)} if is_wanted else {}
    if guesses == "answers":
        return {}
    return {f"`guesses` {name_of(guesses)}": read_words(guesses, reading)}


def _own_answers(
    answers: Any,
    weights: Weights | None,
    judge: _Lists,
    is_strict: bool,
    only_allowed: bool,
    reading: Reading,
) -> tuple[str, dict[str, int]]:
    """The name of the user's answers, and their weights.

    `judge` has the list that says which words exist, if there is one. If `is_strict`, answers that
    it lacks are left out. That gets a warning, unless the user asked for it with `only_allowed`.
    """
    list_name, allowed = next(iter(judge.items()), ("", ()))
    known = set(map(reading.alphabet.tiles, allowed))
    if is_strict and reading.length is None:
        reading = replace(reading, length=len(next(iter(known))))
    if weights is None:
        source = f"`answers` {name_of(answers)}"
        table = dict.fromkeys(read_words(answers, reading, _IF_WEIGHTS), 1)
    else:
        source, table = f"`weights` {name_of(weights)}", read_weights(weights, reading)
    strangers = [word for word in table if known and reading.alphabet.tiles(word) not in known]
    more = f" and {len(strangers) - _NAMED:,} more" * (len(strangers) > _NAMED)
    named = f"words that are not among {list_name}: {', '.join(strangers[:_NAMED])}{more}"
    if is_strict:
        for word in strangers:
            del table[word]
        if not any(table.values()):
            option = "`only_allowed`" if only_allowed else "`word_list`"
            raise InputError(f"{source} has no answer among {list_name}: drop {option}")
        if strangers and not only_allowed:
            warn(f"{source}: left out {named}")
    elif weights is not None and 0 < len(strangers) < len(table):
        # If no answer is among the guesses, the lists are meant to be joined, with no warning.
        warn(f"{source} brings in {named}; `only_allowed` leaves them out")
    return source, table


def read_pool(game: Game, pool: Words | None, reading: Reading) -> _Words | None:
    """The allowed guesses that `--pool` names; None stands for all."""
    pool = _settled(pool)
    if pool is None or pool == "answers":
        return None if pool is None else game.answers
    if is_keyword(pool, "common"):
        if words := everyday(game.guesses):
            return words
        raise InputError('`pool="common"` knows only English words of five letters: give a file')
    words = read_words(pool, reading_for(game, reading))
    if unknown := sorted(set(words) - set(game.guesses)):
        raise InputError(
            f"{name_of(pool)}: {len(unknown):,} words are not allowed guesses, such as "
            f"{unknown[0]}: remove them, or add them to `guesses`"
        )
    return words


def _settled(words: Words | None) -> Words | None:
    """As a plain list, if they are given in some other collection."""
    is_plain = words is None or is_path(words) or isinstance(words, Mapping)
    return words if is_plain else as_texts(words, name_of(words))


def _past_days(
    past: Days | None,
    as_of: str | date | None,
    game: Game,
    reading: Reading,
    is_daily: bool = False,
) -> list[Day]:
    """The days before `as_of` whose answer the game allows. The others get a warning."""
    if past is None:
        return []
    history = read_past(past, game.length, reading_for(game, reading), is_daily)
    end = min(parse_date(as_of or date.max, "`as_of`"), date.today())
    days = [day for day in history.days if as_of is None or date_of(day, "`as_of`") < end]
    if history.has_bundled and not days:
        warn(f"the bundled answers have no dates, so none counts on {end}: give `past` a file")
    elif (
        history.own
        and (history.has_bundled or names_sources(past, game.length))
        and (missing := history.missing(end)) > _DAYS_UNTIL_STALE
    ):
        warn(f"`past` lacks some answers: {missing:,} days are missing")
    days, allowed = [day._replace(word=game.own(day.word)) for day in days], set(game.guesses)
    if unknown := [day for day in days if day.word not in allowed]:
        first, more = unknown[0], f" and {len(unknown) - 1:,} more" * (len(unknown) > 1)
        word = repr(first.word) if first.date else "a word"  # Without a date it may be today's.
        warn(f"{first.place}: skipped {word}{more}: not an allowed word")
    return [day for day in days if day.word in allowed]


def _check_rules(word_list: str | None, mode: str | None, max_guesses: int | None) -> None:
    if word_list not in (None, *BUNDLED_LISTS):
        raise InputError(
            f"unknown `word_list` {word_list!r:.40}: choose from {', '.join(BUNDLED_LISTS)}"
        )
    if mode and mode not in MODES:
        raise InputError(f"unknown `mode` {mode!r}: choose from {', '.join(MODES)}")
    if max_guesses is not None and max_guesses not in range(1, MAX_DEPTH + 1):
        raise InputError(f"`max_guesses` must be 1 to {MAX_DEPTH}, not {max_guesses}")


def _check_lengths(sources: _Lists, wanted: int | None) -> None:
    lengths = {source: len(tiles_of(words[0])) for source, words in sources.items()}
    if len(set(lengths.values())) > 1:
        found = " but ".join(f"{length} letters in {source}" for source, length in lengths.items())
        raise InputError(f"words have {found}; give `answers` and `guesses` of one length")
    source, length = next(iter(lengths.items()))
    if wanted not in (None, length):
        raise InputError(
            f"`length` {wanted} needs a file for `answers`: {source} have {length} letters"
        )


def _check_size(words: _Words) -> None:
    if len(words) > MAX_WORDS:
        raise InputError(f"the lists hold {len(words):,} words, and the limit is {MAX_WORDS:,}")
    letters = len(set("".join(words)))
    if letters > MAX_LETTERS:
        raise InputError(
            f"the lists use {letters:,} different letters, and the limit is {MAX_LETTERS:,}"
        )
