"""The solver in JavaScript, held to the compiler: the module that is exported, and its parts."""

import json
import random
from pathlib import Path

import pytest

from commands import ROOT
from naive import random_game
from node import run_node
from solver_runtime import load, score
from wordle_compiler import (
    Effort,
    advise,
    build_tree,
    difficulty,
    export_tree,
    game_of,
    hint,
    load_game,
    review,
    verify_tree,
)
from wordle_compiler.exchange import games_of
from wordle_compiler.formats.subtrees import subtree_of
from wordle_compiler.reading.journal import parse_journal
from wordle_compiler.web import solver_data

SOLVER = (Path(solver_data.__file__).parent / "solver").as_uri()
PLAY_OUT = """
import { advise, score } from "./solver.mjs";
const [advice, times] = [new Map(), []];
const taken = given.answers.map((answer) => {
  const rows = [];
  for (let guess = given.opener; guess !== answer; guess = advice.get(rows.join())) {
    rows.push(`${guess}:${score(guess, answer)}`);
    const start = performance.now();
    if (advice.has(rows.join())) continue;
    advice.set(rows.join(), advise(rows, { top: 1, past: given.past }).results[0].word);
    times.push(performance.now() - start);
  }
  return rows.length + 1;
});
console.log(JSON.stringify({ taken, times: times.sort((a, b) => a - b) }));
"""


def write_module(tree, folder):
    (folder / "solver.mjs").write_text(export_tree(tree, "js"), "utf-8")
    return folder


@pytest.fixture(scope="module")
def daily(tmp_path_factory):
    """A folder with the module of the bundled tree, and with its data for the solver's parts."""
    tree, folder = load("daily"), tmp_path_factory.mktemp("module")
    root = subtree_of(tree.root, games_of(verify_tree(tree), "all"))
    (folder / "solver.mjs").write_text(solver_data.write_module(tree, root), "utf-8")
    (folder / "data.json").write_text(json.dumps(solver_data.solver_data(tree, root)))
    return folder


def call(folder, expression, given=None):
    source = 'import { advise, hint, score } from "./solver.mjs";\n'
    return run_node(f"{source}console.log(JSON.stringify({expression}));", folder, given)


def call_part(folder, module, expression, given=None):
    source = f"""
        import {{ readFileSync }} from "node:fs";
        import {{ Game }} from "{SOLVER}/game.js";
        import * as part from "{SOLVER}/{module}.js";
        const game = new Game(JSON.parse(readFileSync(new URL("data.json", import.meta.url))));
        console.log(JSON.stringify({expression}));
    """
    return run_node(source, folder, given)


def test_the_module_stands_alone_and_colours_as_the_runtime_does(daily):
    assert "\nimport " not in (daily / "solver.mjs").read_text("utf-8")
    words = ["".join(random.Random(n).choices("abc", k=5)) for n in range(40)]
    pairs = [[guess, answer] for guess in words for answer in words]
    assert call(daily, "given.map((pair) => score(...pair))", pairs) == [score(*p) for p in pairs]


def test_any_history_gives_the_compilers_weights(daily):
    listed = load_game().answers
    histories = [[], ["gizmo", "crane"], *(listed[:n] for n in (700, 1300, 1900, 2309))]
    weights = "given.map((past) => Object.fromEntries(game.withPast(past).weights))"
    assert call_part(daily, "daily", weights, histories) == [
        load_game(weights="daily", past=past).weight_of for past in histories
    ]


@pytest.mark.parametrize("mode", ["normal", "hard", "ultra"])
def test_proven_advice_is_the_compilers(tmp_path, mode):
    for length in (3, 6):
        words = random_game(length, "abcdef", 25, 60)
        weights = {word: 1 + at % 3 * (length - 3) for at, word in enumerate(words.answers)}
        game = load_game(weights=weights, guesses=words.guesses, mode=mode, max_guesses=4)
        first = game.guesses[0]
        positions = [[], *([f"{first}:{score(first, w)}"] for w in game.answers[1:9])]
        write_module(build_tree(game, first).tree, tmp_path)
        ours = call(tmp_path, "given.map((rows) => advise(rows, { top: 1 }))", positions)
        for rows, advice in zip(positions, ours, strict=True):
            exact = advise(game, rows, top=1, effort=Effort(1))
            assert advice["proven"] and set(advice["candidates"]) == set(exact.candidates)
            assert advice["results"][0]["expected"] == pytest.approx(exact.results[0].expected)


def test_avoid_past_and_everyday(daily):
    options = [{}, {"avoid": ["oxbow"]}, {"past": ["oxbow", "elbow", "throb"]}]
    first = "given.map((options) => advise(['bacon:YBBGB'], options).results[0].word)"
    assert call(daily, first, options)[::2] == ["oxbow", "robot"]
    assert call(daily, first, options)[1] != "oxbow"
    rare, plain = call(
        daily, "[false, true].map((everyday) => advise(['crane:BBBYY'], { everyday }))"
    )
    assert (rare["results"][0]["everyday"], plain["results"][0]["everyday"]) == (False, True)
    assert 0 < plain["results"][0]["expected"] - rare["results"][0]["expected"] < 0.02


def test_a_familiar_word_is_always_among_the_choices(daily):
    ills = [f"{letter}ills:BGGGG" for letter in "bfghk"]
    early, last = call(
        daily, "given.map((rows) => advise(rows, { everyday: true }))", [["salet:BYBBY"], ills]
    )
    assert [result["everyday"] for result in early["results"]] == [False] * 4 + [True]
    assert last["results"][0]["everyday"]


def test_hints_are_the_compilers(daily):
    game = game_of(load("daily"))
    rows = ["crane:BYBBG", "might:BGGGG", "crony:BYYBB throb:YBYGY"]
    asked = [(text, level) for text in rows for level in (1, 2)] + [(rows[0], 3), (rows[0], 4)]
    ours = call(daily, "given.map(([rows, level]) => hint(rows.split(' '), level))", asked)
    assert ours == [vars(hint(game, *each)) for each in asked]


def test_bad_input_throws_an_error_that_names_the_cause(daily):
    causes = {
        "advise(['crnae:BBBBB'])": "did you mean",
        "advise(['crane:BBB'])": "expected 5 colours",
        "advise(['crane:GGGGG'])": "already won",
        "advise(['salet:BBBBY', 'north:YGBBB'])": "row 1 as salet:BBBBB",
        "advise([], { top: 0 })": "top must be",
        "advise([], { pest: [] })": "unknown option",
        "advise([], { past: 'crane' })": "array of words",
        "hint([], 5)": "1 to 4",
        "score('cat', 'crane')": "differ in length",
        "score(null, 'crane')": "as text",
    }
    tries = ", ".join(f"() => {each}" for each in causes)
    caught = "(run) => { try { run(); } catch (e) { return e instanceof Error && e.message; } }"
    for cause, message in zip(
        causes.values(), call(daily, f"[{tries}].map({caught})"), strict=True
    ):
        assert cause in message


def test_par_and_the_review_are_the_compilers(daily):
    asked = [("normal", "jolly"), ("hard", "crane"), ("ultra", "guano")]
    pars = call_part(
        daily, "par", "given.map(([m, word]) => part.par(game.withMode(m), word))", asked
    )
    assert pars == pytest.approx([difficulty(load_game(mode=m), w)[0].par for m, w in asked])
    rows = [[word, score(word, "rogue")] for word in ("crane", "horse", "rouge", "rogue")]
    ours = call_part(daily, "review", "part.review(game, given)", rows)
    exact = review(game_of(load("daily")), rows)
    for key in ("cost", "luck"):
        figures = [getattr(turn, key) for turn in exact.turns]
        assert [turn[key] for turn in ours["turns"]] == pytest.approx(figures, abs=0.02)
    assert ours["turns"][2]["text"] in exact.text


def test_the_journal_is_read_as_the_terminal_reads_it(daily):
    text = (ROOT / "tests/golden/journal-1.txt").read_text("utf-8")
    text += (
        "2026-04-01;HARD;Crane:🟩🟩🟩🟩🟩\r\n2026-02-30 crane:GGGGG\n2026-04-02 crane:BBBBB crane\n"
    )
    ours = call_part(daily, "journal", "part.parseJournal(game, given)", text)
    games, faults = parse_journal(text, "", load_game().guesses)
    assert [(g["date"], g["mode"], g["answer"], g["line"]) for g in ours["games"]] == [
        (str(game.date), game.mode, game.answer, game.line) for game in games
    ]
    assert len(ours["faults"]) == len(faults) == 2


@pytest.mark.parametrize(
    "text",
    [
        "2026-03-10 crane\nWordle #1,726 (March 11, 2026): ROBOT\n",
        "Date,Editor,Answer\r\n2026-03-10,staff,crane\r\n11-Mar-26,Tracy,robot\r\n",
        '[{"date": "2026-03-10", "word": "crane"}, {"date": "2026-03-11", "word": "robot"}]',
        '{"crane": ["2026-03-10"], "robot": ["2026-03-11"]}',
    ],
)
def test_pasted_histories(daily, text):
    days = call_part(daily, "history", "part.readPast(game, given).days", text)
    assert days == [
        {"word": "crane", "date": "2026-03-10"},
        {"word": "robot", "date": "2026-03-11"},
    ]


def play_out(tree, game, opener, folder):
    given = {"answers": game.answers, "opener": opener, "past": game.daily and game.daily.used}
    played = run_node(PLAY_OUT, write_module(load(tree), folder), given)
    times = played["times"]
    print(
        f"\n{len(times):,} positions; ms: median {times[len(times) // 2]:.0f}, most {times[-1]:.0f}"
    )
    return dict(zip(game.answers, played["taken"], strict=True))


@pytest.mark.slow
@pytest.mark.parametrize("opener", ["adieu", "crane", "qajaq"])
def test_with_a_history_the_advice_is_within_a_fiftieth_of_a_guess(tmp_path, opener):
    game = load_game(past=[*load_game(past="bundled").daily.used, *load_game().answers[::15]])
    taken = play_out("daily", game, opener, tmp_path)
    ours = sum(game.weight_of[word] * taken[word] for word in taken) / sum(game.weights)
    exact = build_tree(game, opener, cover="answers").report.answers.weighted_average
    print(f"{opener}: {ours:.4f} against {exact:.4f}")
    assert max(taken.values()) <= 6 and exact - 1e-9 <= ours <= exact + 0.02


@pytest.mark.slow
@pytest.mark.parametrize("opener", ["adieu", "audio"])
def test_in_hard_mode_the_advice_loses_no_more_than_the_exact_search(tmp_path, opener):
    game = load_game(mode="hard")
    taken = play_out("salet-hard", game, opener, tmp_path)
    exact = build_tree(game, opener, cover="answers").report.answers
    print(f"{opener}: {sum(taken.values()):,} against {exact.total:,}")
    assert sum(guesses > 6 for guesses in taken.values()) == len(exact.failures)
