"""The ways to write a tree down. Nothing here imports the search.

tree_writer.py  from `Paths` to a tree file
lines.py, nested_json.py, dot.py   the text formats
overrides_writer.py  an overrides file
subtrees.py     the `Subtree` that their writers see
written.py      the `WrittenGame`s that their readers give; strategy.py checks those
"""
