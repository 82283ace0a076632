"""The ways to write a tree down. Nothing here imports the search.

assemble.py   from `Paths` to a tree file; saving.py has the `TreeFile` that checks it
exporting.py  `Layout`, and the choice of a writer; subtrees.py has the `Subtree` that they see
importing.py  the choice of a reader; each gives `WrittenGame`s, which checking.py checks
paths.py, selby.py, nested_json.py, dot.py   one format each
page.py, app.py   the web page, made from explorer/, and the folder that makes it an app
solver_data.py    the data for the JavaScript in solver/; bundling.py joins its modules
crib.py, certificate.py   `Crib` and `Certificate`, which are written beside a tree
"""

__all__: list[str] = []
