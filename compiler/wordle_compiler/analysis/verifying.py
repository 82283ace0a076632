"""Reads the words that a user wants verified, and hands them to verify.py, which reads no file."""

from solver_runtime import Tree
from wordle_compiler.game.rules import game_of
from wordle_compiler.reading.entries import Words
from wordle_compiler.reading.text import DEFAULT_READING, Reading, reading_for
from wordle_compiler.reading.wordfile import read_words
from wordle_compiler.verify import Report, verify


def verify_tree(
    tree: Tree, answers: Words | None = None, *, reading: Reading = DEFAULT_READING
) -> Report:
    """Play the tree's answers through it, or else the given `answers`, or "all" its words."""
    if answers is None or (isinstance(answers, str) and answers == "all"):
        return verify(tree, answers and tree.answers + tree.others)
    reading = reading_for(game_of(tree), reading)
    is_empty = isinstance(answers, list | tuple | set) and not answers
    return verify(tree, () if is_empty else read_words(answers, reading))
