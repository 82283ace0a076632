"""The picture of a tree's position: an endgame down to its words, or else an overview."""

import math
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from unicodedata import bidirectional

import wordle_compiler as wt
from solver_runtime.alphabet import faces_of
from solver_runtime.colours import Row
from solver_runtime.slurs import offered
from wordle_compiler.cli.opener_tables import game_in_words
from wordle_compiler.cli.pictures import INK, Box, Line, Picture, Text

MOST_WORDS = 30
"""A position with more gets an overview."""

_WHITE, _GREY, _RED, _PALE_RED, _PURPLE = "#ffffff", "#6a7077", "#c62f3b", "#fdeeee", "#8a3fd1"
_TILES = {
    "G": ("#3a8346", _WHITE),
    "Y": ("#e6c04b", INK),
    "B": ("#6f757a", _WHITE),
    " ": ("#e3e6e9", INK),
}
"""The colours of a tile and its letter. A blank stands for a guess that has no colours yet."""
_BLUES = ("#e9f2fb", "#d0e4f5", "#a9ceea", "#6ba8d7", "#2f73b3", "#123a6b")
_MARGIN, _TILE, _ROW, _GAP, _LEAST_WIDTH = 28, 28, 38, 40, 760
_MAP_WIDTH, _MAP_HEIGHT = 1144, 640

_Area = tuple[float, float, float, float]
"""Left, top, width and height."""


@dataclass
class _Sheet(Picture):
    in_capitals: bool = True
    """How its tiles are lettered."""


def picture_of(position: "wt.TreePosition", game: "wt.Game", lost_others: Sequence[str]) -> Picture:
    """It shows the answers or, if none is left, the other words.

    An endgame also shows as many of the `lost_others` as it has room for.
    """
    tally = position.answers if position.answers.count else position.others
    if tally.count > MOST_WORDS:
        return _overview(position, game, tally)
    words = offered(tuple(tally.taken), game.never_suggested)
    lost = [word for word in lost_others if word not in game.never_suggested]
    return _endgame(position, game, tally, {*words, *lost[: MOST_WORDS - len(words)]})


def _start(position: "wt.TreePosition", game: "wt.Game", tally: "wt.Tally", width: float) -> _Sheet:
    """A picture with its heading: the figures, and the game so far as tiles."""
    kind = "answer" if tally is position.answers else "unlisted word"
    lost, left = len(tally.failures), " left" * bool(position.rows)
    title = f"{tally.count:,} {kind}{'s' * (tally.count != 1)}{left}"
    title += f", of which the tree loses {lost:,}" if lost else f", won by guess {tally.worst}"
    picture = _Sheet(title, width, in_capitals=_has_plain_capitals(game))
    figures = (
        f"A game takes {tally.weighted_average:.3f} guesses on average, and {tally.worst} at worst."
    )
    if tally is position.answers and (others := len(position.others.failures)):
        figures += f" The tree loses {others:,} of the {position.others.count:,} unlisted words."
    picture.shapes += [
        Text(_MARGIN, 46, title, 22, bold=True),
        Text(_MARGIN, 70, figures, 14, _GREY),
    ]
    x, y, step = _MARGIN, 88, game.length * _TILE + 14
    for row in (*position.rows, (position.guess, " " * game.length)):
        if x + step > width:
            x, y = _MARGIN, y + _ROW
        _add_tiles(picture, x, y, row, is_forced=" " in row[1] and bool(position.override))
        x += step
    picture.height = y + _TILE + 20
    return picture


def _finish(picture: Picture, *notes: str) -> Picture:
    for note in filter(None, notes):
        picture.height += 18
        picture.shapes.append(Text(_MARGIN, picture.height, note, 12, _GREY))
    picture.height += 22
    return picture


def _add_tiles(
    picture: _Sheet, x: float, y: float, row: Row, size: float = _TILE, is_forced: bool = False
) -> None:
    """A word in a script such as Hebrew starts at the right."""
    guess, colours = row
    tiles, side = list(zip(faces_of(guess), colours, strict=True)), size * 0.92
    if any(bidirectional(letter) in ("R", "AL") for letter in guess):
        tiles.reverse()
    width = size * (len(tiles) - 1) + side
    if is_forced:
        picture.shapes += [
            Box(x - 4, y - 4, width + 8, side + 8, _PURPLE, 6),
            Box(x - 1.5, y - 1.5, width + 3, side + 3, _WHITE, 4),
        ]
    tooltip = f"{guess}:{colours}".rstrip(": ")
    for at, (letter, colour) in enumerate(tiles):
        (fill, ink), left = _TILES[colour], x + at * size
        picture.shapes.append(Box(left, y, side, side, fill, size / 9, tooltip))
        if size >= 11:
            face = letter.upper() if picture.in_capitals and len(letter.upper()) == 1 else letter
            picture.shapes.append(
                Text(left + side / 2, y + side * 0.72, face, size * 0.56, ink, True, "center")
            )


def _has_plain_capitals(game: "wt.Game") -> bool:
    """The capital of ß or ı would read as other letters, and Georgian is not set in capitals."""
    letters = set("".join(game.answers)).difference("ς")
    return all(each.upper().lower() == each and each.upper() == each.title() for each in letters)


def _endgame(
    position: "wt.TreePosition", game: "wt.Game", tally: "wt.Tally", words: Collection[str]
) -> Picture:
    """A column for each turn, and a line for each word, which ends in its green row."""
    taken = position.answers.taken | position.others.taken
    first, last = len(position.rows) + 1, max(taken[word] for word in words)
    last, limit, tiles = max(first, last), game.max_guesses, game.length * _TILE

    def left_of(turn: int) -> float:
        return _MARGIN + 16 + (turn - first) * (tiles + _GAP)

    picture = _start(position, game, tally, max(_LEAST_WIDTH, left_of(last) + tiles + 130))
    top, behind = picture.height + 34, len(picture.shapes)
    lines, has_override = 0, False

    def add_branches(parent: "wt.TreePosition", x: float, y: float) -> None:
        """The connecting lines start at this point."""
        nonlocal lines, has_override
        branches = [
            branch
            for branch in parent.branches.values()
            if any(word in words for word in (*branch.answers.taken, *branch.others.taken))
        ]
        for branch in sorted(branches, key=lambda branch: not branch.won):
            turn, row_top = len(branch.rows), top + lines * _ROW
            left, middle = left_of(turn), row_top + _TILE * 0.46
            points = ((x, y), (left - 16, y), (left - 16, middle), (left - 4, middle))
            picture.shapes.append(Line(points, "#aab0b6"))
            _add_tiles(picture, left, row_top, branch.rows[-1], is_forced=bool(parent.override))
            has_override |= bool(parent.override)
            if branch.won:
                marks = ["lost"] * (turn > limit) + ["unlisted"] * (not branch.answers.count)
                if marks:
                    colour = _RED if turn > limit else _GREY
                    text = Text(left + tiles + 8, middle + 4.5, ", ".join(marks), 13, colour)
                    picture.shapes.append(text)
                lines += 1
            else:
                add_branches(branch, left + tiles + 2, middle)

    add_branches(position, left_of(first) - 16, top + _TILE * 0.46)
    if last > limit:
        left = max(left_of(limit + 1) - 26, _MARGIN - 10)
        area = (left, top - 36, picture.width - left - _MARGIN, lines * _ROW + 38)
        picture.shapes.insert(behind, Box(*area, _PALE_RED, 8))
    for turn in range(first, last + 1):
        name, colour = (f"Guess {turn}", _GREY if turn <= limit else _RED)
        picture.shapes.append(Text(left_of(turn), top - 13, name, 13, colour, bold=True))
    picture.height = top + lines * _ROW + 6
    left_out = len(set(position.others.failures).difference(words))
    return _finish(
        picture,
        "A purple frame marks an override." * has_override,
        f"Of the unlisted words that it loses, {left_out:,} are not drawn." * bool(left_out),
        game_in_words(game),
    )


def _overview(position: "wt.TreePosition", game: "wt.Game", tally: "wt.Tally") -> Picture:
    """A patch for each row of colours, which is divided by the number of guesses."""
    picture = _start(position, game, tally, _MAP_WIDTH + 2 * _MARGIN)
    limit, kind = game.max_guesses, "answers" if tally is position.answers else "words"

    def counts_of(words: "wt.Tally") -> list[tuple[int, int]]:
        """How many words take each number of guesses. All the lost ones come last, together."""
        turns = (n if 0 < n <= limit else limit + 1 for n in words.taken.values())
        return sorted(Counter(turns).items())

    fills = _blues([turn for turn, _ in counts_of(tally) if turn <= limit]) | {limit + 1: _RED}
    parts = [
        (b, tally.only([*b.answers.taken, *b.others.taken])) for b in position.branches.values()
    ]
    parts = sorted((part for part in parts if part[1].count), key=lambda part: -part[1].count)
    whole = (_MARGIN, picture.height, _MAP_WIDTH, _MAP_HEIGHT)
    for (branch, words), area in zip(
        parts, patches([w.count for _, w in parts], whole), strict=True
    ):
        x, y, width, height = area[0] + 1, area[1] + 1, max(area[2] - 2, 0.5), max(area[3] - 2, 0.5)
        tooltip, start = f"{':'.join(branch.rows[-1])} -> {branch.guess}", y
        for turn, count in counts_of(words):
            share = height * count / words.count
            outcome = f"won in {turn}" if turn <= limit else "lost"
            picture.shapes.append(
                Box(x, start, width, share, fills[turn], 0, f"{tooltip}: {count:,} {outcome}")
            )
            start += share
        _add_label(picture, branch, words.count, (x, y, width, height))
    x, y = float(_MARGIN), picture.height + _MAP_HEIGHT + 14
    for turn, count in counts_of(tally):
        name = f"{turn} guess{'es' * (turn > 1)}" if turn <= limit else "lost"
        text = f"{name}: {count:,}"
        if x + 26 + 8 * len(text) > picture.width:
            x, y = _MARGIN, y + 26
        picture.shapes += [Box(x, y, 18, 18, fills[turn], 3), Text(x + 24, y + 14, text, 13)]
        x += 44 + 7.5 * len(text)
    picture.height = y + 24
    has_override = any(branch.override for branch, _ in parts)
    return _finish(
        picture,
        f"Each patch is one row of colours, with the next guess and the number of {kind} left. "
        f"Area is the number of {kind}, and colour the guesses that they take.",
        "A purple frame marks an override." * (has_override or bool(position.override)),
        game_in_words(game),
    )


def _blues(turns: Sequence[int]) -> dict[int, str]:
    """A shade for each of these rising turns. They are spread out, and the last is the darkest."""
    return {
        turn: _BLUES[math.ceil(len(_BLUES) * at / len(turns)) - 1]
        for at, turn in enumerate(turns, 1)
    }


def _add_label(picture: _Sheet, branch: "wt.TreePosition", count: int, area: _Area) -> None:
    """The row as tiles and, if there is room, the next guess and the number of words."""
    x, y, width, height = area
    length = len(branch.rows[-1][1])
    size = min(22, (width - 10) / length, (height - 10) / 2)
    if size < 4:
        return
    has_text, font = size >= 9 and not branch.won, min(14, max(size * 0.85, 9))
    plate = (x + 3, y + 3, size * length + 4, size + 4 + has_text * (font + 3))
    if branch.override:
        picture.shapes.append(Box(x + 0.5, y + 0.5, plate[2] + 5, plate[3] + 5, _PURPLE, 5))
    picture.shapes.append(Box(*plate, _WHITE, 3))
    _add_tiles(picture, x + 5 + size * 0.04, y + 5, branch.rows[-1], size)
    if has_text:
        baseline, number = y + 5 + size + font * 0.9, f"{count:,}"
        picture.shapes.append(Text(x + 6, baseline, branch.guess, font))
        if (len(branch.guess) + len(number)) * font * 0.66 + 4 < size * length:
            right = x + 4 + size * length - len(number) * font * 0.64
            picture.shapes.append(Text(right, baseline, number, font, _GREY))


def patches(sizes: Sequence[int], area: _Area) -> Iterator[_Area]:
    """The area cut in proportion to these falling sizes, into parts that are nearly square.

    This is the squarified treemap of Bruls, Huizing and van Wijk.
    """
    x, y, width, height = area
    left = [size * width * height / sum(sizes) for size in sizes]
    while left:
        side, count = min(width, height), 1
        while count < len(left) and _stretch(left[: count + 1], side) <= _stretch(
            left[:count], side
        ):
            count += 1
        strip, left = left[:count], left[count:]
        depth, along = sum(strip) / side, 0.0
        for part in strip:
            length = part / depth
            yield (
                (x, y + along, depth, length) if width >= height else (x + along, y, length, depth)
            )
            along += length
        if width >= height:
            x, width = x + depth, width - depth
        else:
            y, height = y + depth, height - depth


def _stretch(strip: Sequence[float], side: float) -> float:
    """How far from square the worst part is, if these areas make one strip along the side."""
    square = (sum(strip) / side) ** 2
    return max(strip[0] / square, square / strip[-1])
