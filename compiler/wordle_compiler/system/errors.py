"""The compiler's errors. They are of one family with the runtime's."""

from solver_runtime.errors import (
    InputError as InputError,
    NoWordFitsError as NoWordFitsError,
    WordleTreeError as WordleTreeError,
)


class CompileError(WordleTreeError, RuntimeError):
    """Kernels could not be compiled."""


class FaultyTreeError(WordleTreeError, RuntimeError):
    """A new tree failed its verification, and was not saved."""

    exit_code = 1


class FalseClaimError(WordleTreeError, ValueError):
    """A tree makes no claim that can be certified, or its claim is false."""

    exit_code = 1
