"""The ways to write a tree down. Nothing here imports the search.

assemble.py   from `Paths` to a tree file
exporting.py  `Layout`, and the choice of a writer; subtrees.py has the `Subtree` that they see
importing.py  the choice of a reader; each gives `WrittenGame`s, which checking.py checks
paths.py, selby.py, nested_json.py, dot.py, page.py   one format each
"""

__all__: list[str] = []
