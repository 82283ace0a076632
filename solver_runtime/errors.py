"""What can go wrong when a tree is loaded or walked."""


class TreeFileError(ValueError):
    """The file is missing, damaged, of another kind or from a newer release."""


class ColoursError(ValueError):
    """The text is not one row of colours."""


class NoBranchError(LookupError):
    """The colours are well formed, but no word in the tree gives them."""


class WordError(ValueError):
    """The text does not name exactly one word of the game, or is no word of the right length."""


class JournalError(ValueError):
    """The journal cannot be read or written at all. One bad line is not such an error."""
