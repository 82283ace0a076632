"""The `advise` command."""

from dataclasses import asdict
from typing import Annotated, Any

from typer import Argument, Option

import wordle_compiler as wt
from solver_runtime.slurs import offered
from solver_runtime.terminal import say, say_json
from wordle_compiler.cli import days, options
from wordle_compiler.cli.options import EffortOptions, GameOptions
from wordle_compiler.cli.output import say_csv, say_table
from wordle_compiler.cli.past import note_missing
from wordle_compiler.cli.summary import a_game
from wordle_compiler.system.progress import watch
from wordle_compiler.system.prose import some_words, with_chances


def advise_command(
    game_options: GameOptions,
    effort_options: EffortOptions,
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
    opener: days.Opener = None,
    tree: options.TreeForGame = None,
    as_json: options.Json = False,
    as_csv: options.Csv = False,
) -> None:
    """Find the best next guesses from any position.

    It plays today's game, as wordle-solve does, unless an option names other words. It searches
    for up to ten seconds by default.

    Example: wordle-tree advise salet:BBBBB
    """
    effort, rows = effort_options.effort(), rows or []
    effort.pin()
    boards = wt.count_boards(rows) if boards is None else boards
    options.refuse_together({"--json": as_json, "--csv": as_csv})
    options.refuse_together({"--hint": hint is not None, "--try": tried})
    options.refuse_together(
        {"--hint": hint is not None, "--csv": as_csv, "several boards": boards != 1}
    )
    options.refuse_together({"--opener": opener, "several boards": boards != 1})
    diary = wt.open_diary(
        journal, tree=tree, opener=opener, boards=boards, **game_options.arguments()
    )
    given: dict[str, Any] = {"avoid": avoid, "effort": effort}
    if hint is not None:
        found = watch(effort, lambda: wt.hint(diary, rows, hint, **given))
        say_json(asdict(found)) if as_json else say(found.text)
    elif boards != 1:
        given |= {"top": top, "tried": tried or (), "max_guesses": game_options.max_guesses}
        game = diary.game()
        shared = watch(effort, lambda: wt.advise_boards(game, rows, boards=boards, **given))
        say_json(asdict(shared)) if as_json else _say_for_boards(shared, game)
    else:
        advice = watch(effort, lambda: wt.advise(diary, rows, top=top, tried=tried or (), **given))
        if as_json:
            say_json(asdict(advice))
        elif as_csv:
            say_csv(advice.columns, advice.table())
        else:
            say(days.counted_words(diary.game(), tree))
            _say_advice(advice, diary.game())
    note_missing(diary.missing())


def _say_advice(advice: "wt.Advice", game: "wt.Game") -> None:
    left, rows = len(advice.candidates), advice.table()
    if advice.widened:
        say("No listed answer fits, so all the allowed words count.")
    shown = offered(advice.candidates, game.never_suggested)
    if game.weights and not advice.widened:
        shown = tuple(with_chances({word: advice.chances[word] for word in shown}))
    say(f"{left:,} {'word' if left == 1 else 'words'} left: {some_words(shown, 30)}")
    if advice.others and not advice.widened:
        say(f"Not listed as answers, but allowed: {some_words(advice.others, 10)}")
    if advice.best.lost:
        sure = "is" if advice.proven else "was found that is"
        say(f"No guess {sure} sure to win in the turns left. These win most often.")
    if advice.remark:
        say(f"The solver plays {advice[0].word}. {advice.remark}")
    if not advice.proven:
        say("These are the best found, not proven; --time-limit inf waits for the proof.")
    header, lines = ["guess", "expected", "worst", "total", "wins"], []
    has_gaps = bool(advice.tried or advice.reason)
    for row in rows:
        wins, total = f"{left - row['lost']:,}/{left:,}", f"{row['weighted_total']:,}"
        marks = ["yours"] * row["tried"] + ["not proven"] * (not row["proven"])
        gap = [_gap(row, rows[0])] * has_gaps
        lines.append([row["word"], f"{row['expected']:.4f}", row["worst"], total, wins, *gap])
        lines[-1].append(", ".join(marks))
    say_table([*header, *["gap"] * has_gaps, ""], lines, left={0, 5 + has_gaps})
    say("expected: the guesses still needed on average, counting this one. worst: the most needed.")


def _gap(row: dict[str, Any], first: dict[str, Any]) -> str:
    """Averages can be compared only between guesses that lose as much."""
    if row["lost_weight"] != first["lost_weight"]:
        return "loses less" if row["lost_weight"] < first["lost_weight"] else "loses more"
    return a_game(row["expected"] - first["expected"])


def _say_for_boards(advice: "wt.BoardsAdvice", game: "wt.Game") -> None:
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
