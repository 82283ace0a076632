"""A whole build: from a game and its options to a verified tree.

build.py  `build_tree` and its result
"""
