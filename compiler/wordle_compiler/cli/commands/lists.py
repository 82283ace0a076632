"""The `lists` command."""

from typing import Any, get_args

import wordle_compiler as wt
from solver_runtime.terminal import say, say_json
from solver_runtime.tree import bundled_trees
from wordle_compiler.cli import options
from wordle_compiler.cli.output import say_table


def lists_command(as_json: options.Json = False) -> None:
    """Show the bundled word lists and trees.

    Example: wordle-tree lists
    """
    games = {name: wt.load_game(name) for name in get_args(options.ListName)}
    lists = [
        {
            "name": name,
            "answers": len(game.answers),
            "answers_sha256": game.fingerprints["answers"][:16],
            "guesses": len(game.guesses),
            "guesses_sha256": game.fingerprints["guesses"][:16],
        }
        for name, game in games.items()
    ]
    trees = [_describe_tree(name) for name in bundled_trees()]
    if as_json:
        say_json({"lists": lists, "trees": trees})
        return
    say_table(["list", *list(lists[0])[1:]], (list(row.values()) for row in lists))
    say()
    say_table(["tree", *list(trees[0])[1:]], (list(row.values()) for row in trees), left=5)


def _describe_tree(name: str) -> dict[str, Any]:
    tree = wt.load(name)
    build = tree.build
    return {
        "name": name,
        "opener": ",".join(build["opener"]),
        "mode": tree.mode,
        "strategy": build["strategy"],
        "cover": build["cover"],
        "answers": len(tree.answers),
        "weighted": tree.weights is not None,
        "total": build["total"],
        "proven": tree.proven,
    }
