"""The bundled word lists."""

from functools import cache
from pathlib import Path

DEFAULT_LIST = "nyt"
BUNDLED_LISTS = {
    "nyt": ("nyt-answers", "nyt-guesses"),
    "nyt-2022": ("nyt-answers", "nyt-2022-guesses"),
    "original": ("original-answers", "original-guesses"),
}
"""The files of each list's answers and guesses."""
DATA = Path(__file__).parent / "data"


@cache
def bundled_words(name: str) -> tuple[str, ...]:
    return tuple((DATA / f"{name}.txt").read_text("ascii").split())
