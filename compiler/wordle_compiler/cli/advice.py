"""The `advise` command."""

import time
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from solver_runtime.boards import format_turn
from solver_runtime.terminal import some_words, with_chances
from wordle_compiler.cli import options
from wordle_compiler.cli.option_groups import GameOptions, with_option_groups
from wordle_compiler.cli.output import say, say_json, say_table
from wordle_compiler.cli.watching import watch
from wordle_compiler.effort import Effort, parse_size
from wordle_compiler.reading.typed import parse_turns

if TYPE_CHECKING:
    from wordle_compiler.analysis.advice import Advice
    from wordle_compiler.analysis.boards import BoardsAdvice


@with_option_groups
def advise_command(
    game_options: GameOptions,
    rows: Annotated[
        list[str] | None, Argument(metavar="[GUESS:COLOURS ...]", help="The game so far.")
    ] = None,
    top: Annotated[int, Option(metavar="K", help="How many guesses to show.")] = 5,
    avoid: Annotated[str, Option(metavar="W1,W2,...", help="Words not to suggest.")] = "",
    boards: Annotated[
        int | None, Option(metavar="N", help="Boards at once. Write GUESS:ROW,ROW,... for them.")
    ] = None,
    tree: options.TreeForGame = None,
    jobs: options.Jobs = None,
    time_limit: options.TimeLimit = 10,
    memory: options.Memory = None,
    as_json: options.Json = False,
) -> None:
    """Find the best next guesses from any position.

    Example: wordle-tree advise salet:BBBBB
    """
    effort = Effort(jobs, time_limit, parse_size(memory))
    game = game_options.load_or_take(tree)
    boards, turns = parse_turns(game, rows or [], boards)
    played = list(map(format_turn, turns))

    def search() -> "Advice":
        from wordle_compiler.analysis.advice import advise

        # Starting the program has used up some of the time.
        effort.time_limit = max(0.0, effort.deadline - time.monotonic())
        return advise(game, played, top=top, avoid=avoid, effort=effort)

    def search_boards() -> "BoardsAdvice":
        from wordle_compiler.analysis.boards import advise_boards

        limit = game_options.max_guesses
        return advise_boards(
            game, played, boards=boards, max_guesses=limit, top=top, avoid=avoid, effort=effort
        )

    if as_json:
        say_json(asdict(watch(effort, search) if boards == 1 else watch(effort, search_boards)))
    elif boards == 1:
        _say_advice(watch(effort, search), game.weights is not None)
    else:
        _say_for_boards(watch(effort, search_boards))


def _say_advice(advice: "Advice", weighted: bool) -> None:
    left = len(advice.candidates)
    if advice.widened:
        say("No listed answer fits, so all the allowed words count.")
    shown = with_chances(advice.chances) if weighted and not advice.widened else advice.candidates
    say(f"{left:,} {'word' if left == 1 else 'words'} left: {some_words(shown, 30)}")
    if advice.others and not advice.widened:
        say(f"Not listed as answers, but allowed: {some_words(advice.others, 10)}")
    if advice.results[0].lost:
        sure = "is" if advice.proven else "was found that is"
        say(f"No guess {sure} sure to win in the turns left. These win most often.")
    if not advice.proven:
        say("The best found within --time-limit, not proven.")
    say_table(
        ("guess", "expected", "worst", "total", "wins"),
        (
            (
                r.word,
                f"{r.expected:.4f}",
                r.worst,
                f"{r.weighted_total:,}",
                f"{left - r.lost:,}/{left:,}",
            )
            for r in advice.results
        ),
    )


def _say_for_boards(advice: "BoardsAdvice") -> None:
    for number, words in enumerate(advice.boards, 1):
        say(
            f"Board {number}: "
            + (f"{len(words):,} left: {some_words(words, 10)}" if words else "won")
        )
    say("One guess for all the boards, by a rule of thumb, not proven:")
    say_table(
        ("guess", "wins a board", "words left"),
        ((r.word, f"{r.chance:.0%}", f"{r.words_left:.1f}") for r in advice.results),
    )
