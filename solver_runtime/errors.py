"""What can go wrong. Each message names the cause, and is meant for the user."""


class WordleTreeError(Exception):
    """The base of all our errors. A program prints the message and ends with the exit code."""

    exit_code = 2


class InputError(WordleTreeError, ValueError):
    """An option, an argument or a file cannot be used."""


class TreeFileError(InputError):
    """The file is missing, damaged, of another kind or from a newer release."""


class ColoursError(InputError):
    """The text is not one row of colours."""


class WordError(InputError):
    """The text does not name exactly one word of the game, or is no word of the right length."""


class NoWordFitsError(WordleTreeError, LookupError):
    """The colours are well formed, but no allowed word gives them all."""

    exit_code = 1


class NoBranchError(NoWordFitsError):
    """No word in the tree does."""
