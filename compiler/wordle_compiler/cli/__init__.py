"""The commands: options, printing and exit codes.

programs.py, app.py           where the programs start; keeping.py serves `wordle-solve`
reporting.py                  how errors end them
options.py, option_groups.py  options that commands share; `GameOptions`, `BuildOptions`
watching.py                   progress and Ctrl-C
output.py, summary.py         printing
tables.py                     a table in all its forms; charts.py and drawing.py make its chart
the rest                      one or two commands each
"""

__all__: list[str] = []
