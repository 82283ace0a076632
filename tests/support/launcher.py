"""Runs each command in a copy of one warm process, which spares it the imports and the kernels.

It reads a request from each line of its input, and answers with the command's exit code.
"""

import gc
import json
import os
import sys
import traceback
from contextlib import suppress

import wordle_compiler as wt
from wordle_compiler.cli import app, programs


def warm_up():
    """Do once what most commands do before their own work."""
    for name in wt.__all__:
        getattr(wt, name)
    game = wt.load_game(answers=["bat", "cat", "hat"])
    wt.compare_openers(game, ["bat"], rank_by="groups")
    wt.build_tree(game, strategy="entropy")
    wt.difficulty(game)
    wt.game_of_day()
    assert wt.verify_tree("tarse").likely.count
    with suppress(wt.InputError):  # Typer imports more when it first parses options.
        app.app_called("wordle-tree")(["build", "--jobs", "0"])
    gc.freeze()


def serve(line, folder, environment, files):
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    for descriptor, file in enumerate(files):
        os.dup2(os.open(file, os.O_WRONLY if descriptor else os.O_RDONLY), descriptor)
    sys.argv = line
    try:
        getattr(programs, line[0].replace("-", "_"))()
    except SystemExit as ending:
        return ending.code or 0
    except BaseException:
        traceback.print_exc()
    return 1


if __name__ == "__main__":
    warm_up()
    with open(os.dup(0)) as requests:
        for request in requests:
            if not (child := os.fork()):
                code = serve(*json.loads(request))
                sys.stdout.flush()
                os._exit(code)
            print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)
