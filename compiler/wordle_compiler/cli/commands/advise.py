"""The `advise` command."""

import time
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from solver_runtime.slurs import offered
from solver_runtime.terminal import say, say_json
from wordle_compiler.cli import days, options
from wordle_compiler.cli.options import GameOptions, with_option_groups
from wordle_compiler.cli.output import say_table
from wordle_compiler.cli.summary import a_game
from wordle_compiler.game.boards import count_boards, format_turn
from wordle_compiler.game.rules import Game
from wordle_compiler.player.defaults import note_missing
from wordle_compiler.reading.typed import parse_turns, parse_words
from wordle_compiler.system.effort import Effort, parse_size
from wordle_compiler.system.errors import InputError
from wordle_compiler.system.progress import watch
from wordle_compiler.system.prose import some_words, with_chances

if TYPE_CHECKING:
    from wordle_compiler.player.advice import Advice
    from wordle_compiler.player.boards import BoardsAdvice
    from wordle_compiler.player.hints import Hint


@with_option_groups
def advise_command(
    game_options: GameOptions,
    rows: Annotated[
        list[str] | None, Argument(metavar="[GUESS:COLOURS ...]", help="The game so far.")
    ] = None,
    top: Annotated[int, Option(metavar="K", help="How many guesses to show.")] = 5,
    avoid: Annotated[str, Option(metavar="W1,W2,...", help="Words not to suggest.")] = "",
    tried: Annotated[
        list[str] | None,
        Option("--try", metavar="W1,W2,...", help="Rate these words too, beside the best ones."),
    ] = None,
    boards: Annotated[
        int | None, Option(metavar="N", help="Boards at once. Write GUESS:ROW,ROW,... for them.")
    ] = None,
    hint: Annotated[
        int | None,
        Option(metavar="LEVEL", help="Give only a hint, from 1 (slight) to 4 (the word)."),
    ] = None,
    journal: days.Journal = None,
    tree: options.TreeForGame = None,
    jobs: options.Jobs = None,
    time_limit: Annotated[
        float | None,
        Option(metavar="SECONDS", help="Stop then with the best found, not proven.  [default: 10]"),
    ] = None,
    memory: options.Memory = None,
    as_json: options.Json = False,
) -> None:
    """Find the best next guesses from any position.

    It plays today's game, as wordle-solve does, unless an option names other words.

    Example: wordle-tree advise salet:BBBBB
    """
    effort = Effort(jobs, time_limit, parse_size(memory))
    has_boards = boards not in (None, 1) or any(map(_has_several_rows, rows or []))
    game_options, journal = days.with_defaults(game_options, journal, bool(tree) or has_boards)
    if has_boards and journal is None:  # Such games have no past answers in common with Wordle.
        game, missing = game_options.load_or_take(tree), 0
    else:
        diary, day = days.diary_of(game_options, journal, tree), days.as_of(game_options)
        game, missing = diary.game(day), diary.missing(day)
    boards, turns = parse_turns(game, rows or [], boards)
    played = list(map(format_turn, turns))
    if hint is not None and boards > 1:
        raise InputError("--hint is for a game of one board")
    if hint is not None and tried:
        raise InputError("--try shows the best words, which --hint keeps back: drop one")
    own = parse_words(game, tried or ())
    if tried and not own:
        raise InputError("--try names no word")

    def search() -> "Advice":
        from wordle_compiler.player.advice import DEFAULT_SECONDS, advise

        # Starting the program has used up some of the time.
        spent = time.monotonic() - effort.started
        effort.time_limit = max(0.0, effort.seconds(DEFAULT_SECONDS) - spent)
        return advise(game, played, top=top, avoid=avoid, tried=own, effort=effort)

    def search_hint() -> "Hint":
        from wordle_compiler.player import hints

        return hints.hint(game, played, hint or 0, avoid=avoid, effort=effort)

    def search_boards() -> "BoardsAdvice":
        from wordle_compiler.player.boards import advise_boards

        limit = game_options.max_guesses
        return advise_boards(
            game,
            played,
            boards=boards,
            max_guesses=limit,
            top=top,
            avoid=avoid,
            tried=own,
            effort=effort,
        )

    if hint is not None:
        found = watch(effort, search_hint)
        if as_json:
            say_json(asdict(found))
        else:
            say(found.text)
    elif as_json:
        say_json(asdict(watch(effort, search) if boards == 1 else watch(effort, search_boards)))
    elif boards == 1:
        advice = watch(effort, search)
        say(days.counted_words(game, tree))
        _say_advice(advice, game)
    else:
        _say_for_boards(watch(effort, search_boards), game)
    note_missing(missing)


def _has_several_rows(turn: str) -> bool:
    first, comma, _ = turn.partition(":")[2].partition(",")
    return count_boards(turn, len(first)) > 1 if comma else False


def _say_advice(advice: "Advice", game: Game) -> None:
    left = len(advice.candidates)
    if advice.widened:
        say("No listed answer fits, so all the allowed words count.")
    shown = offered(advice.candidates, game.never_suggested)
    if game.weights and not advice.widened:
        shown = tuple(with_chances({word: advice.chances[word] for word in shown}))
    say(f"{left:,} {'word' if left == 1 else 'words'} left: {some_words(shown, 30)}")
    if advice.others and not advice.widened:
        say(f"Not listed as answers, but allowed: {some_words(advice.others, 10)}")
    if advice.results[0].lost:
        sure = "is" if advice.proven else "was found that is"
        say(f"No guess {sure} sure to win in the turns left. These win most often.")
    if not advice.proven:
        say("The best found within --time-limit, not proven.")
    header, best = ["guess", "expected", "worst", "total", "wins"], advice.results[0]
    ratings = list(dict.fromkeys(advice.results + advice.tried))
    ratings.sort(key=lambda rating: rating.rank)
    lines = []
    for r in ratings:
        wins = f"{left - r.lost:,}/{left:,}"
        lines.append([r.word, f"{r.expected:.4f}", r.worst, f"{r.weighted_total:,}", wins])
        if advice.tried:
            mark = f"yours{', not proven' * (not r.proven)}" * (r in advice.tried)
            lines[-1] += [a_game(r.expected - best.expected), mark]
    say_table(header + ["gap", ""] * bool(advice.tried), lines, left={0, 6})
    say("expected: the guesses still needed on average, counting this one. worst: the most needed.")


def _say_for_boards(advice: "BoardsAdvice", game: Game) -> None:
    for number, words in enumerate(advice.boards, 1):
        shown = some_words(offered(words, game.never_suggested), 10)
        say(f"Board {number}: " + (f"{len(words):,} left: {shown}" if words else "won"))
    say("One guess for all the boards, by a rule of thumb, not proven:")
    say_table(
        ("guess", "wins a board", "words left", ""),
        (
            (r.word, f"{r.chance:.0%}", f"{r.words_left:.1f}", "yours" * (r in advice.tried))
            for r in {r.word: r for r in advice.results + advice.tried}.values()
        ),
    )
