"""`--starts-with`, for games such as Lingo and Sutom that give the answer's first letter."""

from solver_runtime.alphabet import tiles_of
from solver_runtime.words import spellings
from wordle_compiler.game.rules import Game
from wordle_compiler.system.errors import InputError


def starting_with(game: Game, letters: str, language: str | None = None) -> Game:
    """The game with only the answers and guesses that begin with the tiles of these letters."""
    text = letters.strip().strip("\"'`“”‘’") if isinstance(letters, str) else ""
    if not 0 < len(game.alphabet.tiles(text)) <= game.length:
        raise InputError(f"`starts_with` takes 1 to {game.length} letters, not {letters!r:.40}")
    if language:
        text = text.replace("I", "ı" if language[:2].lower() in ("tr", "az") else "i")
    # Without a language, only the game's words tell whether a capital I stands for i or for ı.
    starts = sorted(
        start
        for start in set(map(game.alphabet.tiles, spellings(text)))
        if any(tiles_of(word).startswith(start) for word in game.answers)
    )
    if not starts:
        raise InputError(f"`starts_with`: no answer of this game begins with {text!r}")
    if len(starts) > 1:
        raise InputError(f"`starts_with` {text} may be {' or '.join(starts)}: use lower case")
    return game.keeping(lambda word: tiles_of(word).startswith(starts[0]))
