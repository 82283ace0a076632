"""The programs: options, printing and exit codes.

programs.py, app.py    where the programs start, and their table of commands
commands/              the commands
options.py             options that commands share: `GameOptions`, `BuildOptions`
days.py, past.py       what the daily commands share
wording.py             options in place of arguments, in errors and warnings
output.py, summary.py  columns, and the summary of a tree
tables.py              a table in all its forms; charts.py has its chart, which figures.py draws
pictures.py            boxes, lines and text as SVG; position_pictures.py lays them out
opener_tables.py       the tables of openers
"""
