"""The commands: options, printing and exit codes.

programs.py, app.py          where the programs start, and how errors end them
options.py, game_options.py  options that commands share; `GameOptions`
watching.py                  progress and Ctrl-C
output.py, summary.py        printing
the rest                     one or two commands each
"""

__all__: list[str] = []
