"""Users' files and typed words. Nothing here knows about searches.

games.py      `load_game`: from the options to a `Game`
wordfile.py   the one reader of word files, which uses the next five
text.py       `Reading`, and from bytes to text
layout.py     finding the `Fragment` of each word, in a plain list,
tables.py     in a table,
records.py    or in JSON and source code
entries.py    what those share
letters.py    which letters are one tile; `Speller` gives words their tiles
weights.py    words with weights; numbers.py reads the numbers
history.py    past answers, each a `Day`; history_tables.py and dates.py read their parts
past.py       what `--past` names: a file, a journal, an address or the bundled answers
journal.py    a player's games, one a line
reweighing.py a tree's game under other weights or past answers
overrides.py  overrides files
typed.py      words and colours on the command line
"""
