"""A whole build: from a game and its options to a verified tree.

build.py    `build_tree`: its arguments, and their checks
builder.py  its steps, and the `Build` that they give
"""
