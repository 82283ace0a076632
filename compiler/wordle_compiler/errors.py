"""The errors that the compiler reports to its users."""


class InputError(ValueError):
    """An option or a file cannot be used. The message names the cause. Exit code 2."""


class NoWordFitsError(LookupError):
    """The colours given contradict each other or every allowed word. Exit code 1."""


class FaultyTreeError(RuntimeError):
    """A new tree failed its verification, and was not saved. Exit code 1."""


class CompileError(RuntimeError):
    """Kernels could not be compiled. The message names the cause. Exit code 2."""


class FalseClaimError(ValueError):
    """A tree makes no claim that can be certified, or its claim is false. Exit code 1."""
