"""Print the words of Primel or of classic Nerdle, from their rules.

Example: scripts/run python scripts/make_list.py primel > primel.txt
"""

import argparse
import math
import re
from collections.abc import Iterator
from fractions import Fraction

NERDLE_TILES = 8


def primel() -> Iterator[str]:
    """The primes of five digits."""
    for number in range(10_001, 100_000, 2):
        if all(number % odd for odd in range(3, math.isqrt(number) + 1, 2)):
            yield str(number)


def nerdle() -> Iterator[str]:
    """True equations with a sum on the left and a whole number, 0 or more, on the right.

    No number on the left is 0, starts with 0 or has a sign.
    """
    for length in range(3, NERDLE_TILES - 1):
        for left in _sums(length):
            value = _value(left)
            equation = f"{left}={value}"
            if (
                not left.isdigit()
                and value >= 0
                and value.denominator == 1
                and len(equation) == NERDLE_TILES
            ):
                yield equation


def _sums(length: int) -> Iterator[str]:
    """Numbers with signs between them, of so many tiles in all."""
    for digits in range(1, min(length, 3) + 1):
        rests = (
            [""]
            if digits == length
            else [s + r for r in _sums(length - digits - 1) for s in "+-*/"]
        )
        yield from (f"{n}{rest}" for rest in rests for n in range(10 ** (digits - 1), 10**digits))


def _value(text: str) -> Fraction:
    """Products and quotients first, each from the left."""
    total = Fraction(0)
    for term in re.findall(r"[-+]?[^-+]+", text):
        product = Fraction(1)
        for sign, number in re.findall(r"([*/]?)([-+]?\d+)", term):
            product = product / int(number) if sign == "/" else product * int(number)
        total += product
    return total


def main() -> None:
    games = {"primel": primel, "nerdle": nerdle}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=games)
    print("\n".join(sorted(games[parser.parse_args().game]())))


if __name__ == "__main__":
    main()
