"""Everything that one thread of the search reads and writes. Each part names its owner.

A *word* is a column number of the matrix. A *sheet* has cells as the matrix does, but only the
rows of some set of words and the columns of the guesses that matter there. Sheet 0 is the matrix
itself. A *ply* holds the groups that one guess left, and the search of one of those groups.
"""

from typing import Annotated, Any

import numpy as np

from solver_runtime.treefile import MAX_DEPTH
from wordle_compiler.native.arrays import CELL, GIVEN
from wordle_compiler.native.atomics import atomic_load
from wordle_compiler.native.kernels import inline
from wordle_compiler.native.structs import Struct, array, integer, part
from wordle_compiler.native.vectors import LANES
from wordle_compiler.search.threads import RUNNING

NORMAL, HARD, ULTRA = range(3)
MOST_SHARED_LETTERS = 3
FIRST_NARROWED = 1 + (1 << MOST_SHARED_LETTERS)
LEVELS = FIRST_NARROWED + 4
"""Sheets are numbered by *level*: the matrix, then the shared sheets, then the narrowed ones."""
PLIES = MAX_DEPTH + 2
NONE = -1
NEVER = 1 << 62
"""A threshold that no count reaches."""
BOUNDED, SCANNED, EXACT = range(3)
"""What a group's `lower` is: some lower bound, one that a scan cannot raise, or its cost."""
FAMILIES = 1 << 16
"""How many numbers families have."""
MOST_FAMILIES, MOST_MEMBERS = 256, 32
"""No more families of a group are looked at, and no more words of a family."""
KEPT_TURNS, MOST_KEPT, LARGEST_KEPT, MARKS = 8, 1 << 14, 64, 4
"""So many traps are kept for each number of turns below that, each of at most so many words."""
SEEN_FINDS = 1 << 12
DIGITS = 256
"""The base of the radix sort."""
BUNDLE, AT_ONCE = 8 * LANES, 4
"""A bundle has a set for each bit of a vector of bytes, and is read so many columns at a time."""


def _record(*integers: str, keyed: bool = False) -> "np.dtype[Any]":
    key = [("key_low", "u8"), ("key_high", "u8")] * keyed
    return np.dtype([(name, "i8") for name in integers] + key, align=True)


_GROUP = _record(
    "start",  # Where its words begin in the ply. They are in order of falling weight.
    "size",
    "weight",
    "heaviest",
    "level",  # The sheet on which it is scanned.
    "lower",
    "state",
    "best_guess",  # The guess of the best merit, or NONE if that is not known.
    "trap_loss",  # What its best known trap loses, as a cost, or 0 if it has none.
    "trap_size",  # The trap's words begin at `start` too.
    "trap_spares",  # The clues of the ply's guess that the trap does not need, as in `clues_of`.
    keyed=True,
)
Group = Annotated[Any, _GROUP]
_KEPT_TRAP = _record("goal", "loss", "size", "guess")  # It has the clues of that guess.
_SHEET = _record("blocks", "columns", "end")
_PLY = _record(
    "guess",  # The guess that made these groups. At ply 0 it is NONE unless it was legal.
    "turns",  # Turns left for each group.
    "level",  # The sheet that its groups get when they are made.
    "ceiling",  # No guess has more merit than this on any of the groups.
    "is_safe",  # Its groups are not to be bounded by their families, as that would gain nothing.
    "losing_guesses",  # At ply 0: how many guesses of this search have been found to lose.
    "paid",  # The cost so far, plus the lower bounds of the groups.
    "groups",  # How many groups there are,
    "words",  # how many words they hold,
    "open",  # and how many their size alone does not settle.
    "listed",  # How many candidates the group being searched has, or NONE before the scan,
    "lists_all",  # whether they are all the guesses of any use,
    "tried",  # how many have been taken,
    "quota",  # how many more may be, not counting dominated ones,
    "best_merit",  # the highest merit among them,
    "choice",  # the first that had the lowest cost so far, or NONE,
    "risky",  # how many risky families it has, or NONE if that is not known,
    "recalled_for",  # the lowest budget for which kept traps have refuted its guesses,
    "is_culled",  # whether its time to cull has come,
    "narrow_at",  # and the `work` at which a sheet of its own would have paid for itself.
    keyed=True,  # The key stands for the guesses played so far.
)


class Lexicon(Struct):
    """Facts about the words. The matrix makes it, and nothing changes it."""

    mode = integer()
    features = array(np.uint32, GIVEN, GIVEN)  # [word, 2 * length]
    families = array(np.uint32, GIVEN, GIVEN)  # [word, tile]


class GoalFields(Struct):
    """A `Goal` as kernels read it. costs.py owns it, and each thread has a copy."""

    weights = array(np.uint32, GIVEN)  # [word]: its weight over the divisor.
    divisor = integer()  # The greatest common divisor of the game's weights.
    weighted = integer()  # If not, every weight is 1.
    counts_guesses = integer()  # 1, or 0 if only losses count.
    loss = integer()  # The units of `Costs`.
    point = integer()
    prices = array(np.int64, 2, GIVEN)  # [counts_guesses, turns]: see `_prices`.
    spare_turns = integer()  # Costs found with this many more turns are in the table too.
    breadth = integer()  # Guesses tried at a position; 0 tries all, and only then are costs exact.
    caution = integer()  # If not 0, the breadth of careful searches for losses.
    turn_keys = array(np.uint64, 2, GIVEN, 2)  # [counts_guesses, turns]: unique to the goal.


class Tuning(Struct):
    """Thresholds that change the time and never a cost. Tests lower them to reach every path."""

    smallest_recalled = integer()  # A smaller group tries its own words before the table.
    largest_tried = integer()  # The own words of a larger group hardly ever settle it.
    smallest_listed = integer()  # A lone group this large is sure to be searched, and scanned then.
    smallest_shared = integer()  # A smaller position is too quick to share among threads.
    smallest_spread = integer()  # A smaller group is solved sooner than it is searched twice.
    smallest_trapped = integer()  # In a smaller group some guess nearly always avoids every trap.
    blocks_probed_first = integer()  # A family is tried with these guesses before it is with all.
    few_candidates = integer()  # With no more than these left, narrowing cannot pay.
    narrowing_work = integer()  # What a sheet costs, in percent of the estimate.
    family_per_turn = integer()  # A family with fewer words than this for each turn seldom loses.
    pairs_advantage = integer()  # How many comparisons of two rows cost as much as marking one.
    fewest_losing = integer()  # After so many guesses that lose, losses are found before totals.
    largest_paired = integer()  # With two turns left, a larger group is scanned sooner.
    smallest_culled = integer()  # The parts of a smaller group are too small to gain by bundles.
    tried_unculled = integer()  # After so many candidates, the budget seldom falls much further.
    fewest_culled = integer()  # Fewer candidates would not fill a bundle.
    culling_rounds = integer()  # A candidate that outlasts these needs more than a few scans.
    smallest_bundle = integer()  # Fewer sets are scanned sooner one by one.


class Table(Struct):
    """Shared between threads, and owned by table.py. Sums of the random keys name a position."""

    buckets = array(np.int64, GIVEN, GIVEN)
    word_keys = array(np.uint64, GIVEN, 2)
    guess_keys = array(np.uint64, GIVEN, 2)
    feature_keys = array(np.uint64, GIVEN, 2)


class Sheets(Struct):
    """By level. workspaces.py sets level 0, and sheets.py makes the others."""

    matrix = array(CELL, GIVEN)  # The cells of level 0, flat.
    arena = array(CELL, GIVEN)  # Those of the other levels.
    shapes = array(_SHEET, LEVELS)  # The `end` of sheet 0 is that of the last shared sheet.
    shared_features = array(np.uint32, GIVEN)  # Those that divide the answers among shared sheets.
    shared_level = array(np.int32, "guesses")  # [word]: the shared sheet that has its row, or 0.
    row_start = array(np.int64, LEVELS, "guesses")  # Where each word's row begins in its cells.
    guess_at = array(np.uint32, LEVELS, "columns")
    column_of = array(np.int32, LEVELS, "guesses")  # NONE for a guess that is left out.
    top_merit = array(np.int64, LEVELS, "blocks")  # No guess of this or a later block has more.
    patterns = array(np.int64, LEVELS, "blocks")  # Cells in this block are smaller than this.
    holders = array(np.int64, LEVELS, GIVEN, GIVEN)  # [feature, block]: the lanes that have it.
    holder_bytes = array(np.uint8, LEVELS, GIVEN, GIVEN)  # The same memory.


class Stack(Struct):
    """By ply. groups.py lays a ply out, and exact.py works through it."""

    plies = array(_PLY, PLIES)
    groups = array(_GROUP, PLIES, "words")
    words = array(np.uint32, PLIES, "words")  # Group after group.
    by_size = array(np.uint32, PLIES, "words")  # The open groups, heaviest first.
    candidates = array(np.uint32, PLIES, "guesses", 2)  # Guess and merit, best first.
    legal = array(np.int64, PLIES, "padded_blocks")  # For the group in hand; clues.py sets it.
    # The others are owned by traps.py.
    trap_words = array(np.uint32, PLIES, "words")
    unrefuted = array(np.int64, PLIES, "padded_blocks")  # Lanes of the sheet of the group in hand.
    is_needed = array(np.uint8, PLIES, "guesses")  # [word of that group]


class Rows(Struct):
    """The set whose groups are being counted. Owned by counts.py."""

    starts = array(np.int64, "words")  # Where each word's row begins, heaviest first.
    weight_before = array(np.int64, "words")  # [n]: the weight of the first n rows.
    tier_ends = array(np.int64, "words")  # A *tier* is a run of rows of one weight.
    tiers = integer()
    likely_read = integer()  # About how many rows it takes to rule a block out.
    seen = array(np.uint8, "values")  # All zero between uses.
    sums = array(np.uint32, LANES)


class Scanner(Struct):
    """Owned by scan.py."""

    inside = array(np.int64, "blocks")  # The lanes of the group's own words; zero between scans.
    own_weight = array(np.uint32, "columns")  # Their weights; zero between scans.
    merits = array(np.uint32, LANES)  # Of the block in hand.
    found = array(np.uint32, "columns", 2)  # Guess and merit, in the order of the columns.
    risks = array(np.float64, "columns")  # [candidate]: for order.py.
    digit_counts = array(np.int64, DIGITS)


class Bundle(Struct):
    """Owned by bundles.py, but for the last two fields, which cull.py keeps."""

    size = integer()
    holders = array(np.uint8, "guesses", LANES)  # [word]: the sets that hold it. Zero if empty.
    joined = array(np.uint8, AT_ONCE, "joined_bytes")  # [column]: a vector for each cell.
    planes = integer()
    best = array(np.uint8, 32, LANES)  # [plane]: the best merits so far.
    changes = array(np.uint8, 32, LANES)  # [plane]: where one guess's merits differ from those.
    groups = array(_GROUP, BUNDLE)  # [set]
    places = array(np.int64, 8 * BUNDLE)  # [end of a key]: the last set that had it.


class Splitter(Struct):
    """Owned by groups.py."""

    cells = array(np.uint32, "words")  # Each word's cell under the guess.
    values = array(np.uint32, "values")  # The different cells, as they appear.
    tally = array(np.uint32, "values")  # [cell]: a count, then the next free place; then zero.
    weights = array(np.uint32, "values")  # [cell]: zero between splits.
    heaviest = array(np.uint32, "values")  # [cell]


class Narrower(Struct):
    """Owned by sheets.py."""

    feature_tally = array(np.int64, "features")  # Zero between uses.
    telling = array(np.int64, "word_features")  # One guess's features that tell something.
    origins = array(np.uint32, "columns")  # Each kept guess's column in the parent sheet.
    renames = array(CELL, "lane_values")
    counts = array(np.int64, LANES)  # How many different cells each lane of a block has.
    ranks = array(CELL, "words", LANES)


class Families(Struct):
    """Owned by families.py."""

    largest = array(np.uint32, GIVEN)  # [word]: none of its families has more words than this.
    tally = array(np.int32, FAMILIES)  # Zero between uses.
    members = array(np.uint32, PLIES, MOST_FAMILIES, MOST_MEMBERS)  # Of the group in hand.
    sizes = array(np.int64, PLIES, MOST_FAMILIES)
    together = array(np.uint32, MOST_MEMBERS)  # The members that one guess leaves in one group.


class Prober(Struct):
    """Owned by probes.py."""

    known = array(_GROUP, 1)  # The family's record for the table.
    finds = array(np.uint32, "finds")  # Lists of sets of words, one list for each step down.
    finders = array(np.int64, MOST_MEMBERS)  # [word]: how many guesses find it.
    seen = array(np.int64, SEEN_FINDS)  # Sets that were listed, each with its round.
    round = integer()
    steps_left = integer()


class Refuter(Struct):
    """Sets of lanes, for the time of one step."""

    alike = array(np.int64, "padded_blocks")  # Owned by traps.py.
    rescuers = array(np.int64, "padded_blocks")  # Owned by two_turns.py, as are the next.
    busy = array(np.uint32, "blocks")  # The blocks that still have rescuers.
    lost = array(CELL, "columns")  # The weight that each guess has lost so far.


class KeptTraps(Struct):
    """By the turns left. Owned by kept_traps.py."""

    stored = array(np.int64, KEPT_TURNS)  # How many have been. A new one replaces the oldest.
    traps = array(_KEPT_TRAP, KEPT_TURNS, MOST_KEPT)
    words = array(np.uint32, KEPT_TURNS, MOST_KEPT, LARGEST_KEPT)
    marks = array(np.int64, KEPT_TURNS, MARKS, MOST_KEPT)
    own_marks = array(np.int64, MARKS)  # Of the set in hand.
    is_own = array(np.uint8, "guesses")  # [word]: zero between uses.


class Workspace(Struct):
    """One thread's view of the matrix and the table, with its own stack and scratch space."""

    lexicon = part(Lexicon)
    goal = part(GoalFields)
    tuning = part(Tuning)
    table = part(Table)
    sheets = part(Sheets)
    stack = part(Stack)
    rows = part(Rows)
    scanner = part(Scanner)
    bundle = part(Bundle)
    splitter = part(Splitter)
    narrower = part(Narrower)
    families = part(Families)
    prober = part(Prober)
    refuter = part(Refuter)
    kept = part(KeptTraps)
    status = array(np.int64, GIVEN)  # [1], shared: RUNNING, or why to stop.
    nodes = integer()  # Guesses tried.
    work = integer()  # In the time that a scan takes for one row of one block.
    # The search stops when `work` reaches this. `work` also decides when to narrow, so a step that
    # narrowing would not speed up takes its time off this limit, and does not add it to `work`.
    most_work = integer()


class Cover(Struct):
    """Owned by cover.py. It goes with a workspace whose goal counts only losses."""

    guessing = part(Workspace)  # That workspace again, but for a goal that counts the guesses.
    is_answer = array(np.uint8, GIVEN)  # [word]
    is_barred = array(np.uint8, "guesses")  # [guess]: it may not be the first guess.
    bars = integer()  # Whether `is_barred` is in force.
    answers = array(_GROUP, PLIES)  # Those of the group in hand.
    known = array(_GROUP, PLIES)  # That group's extra: its bound, state, key and best guess.
    merits = array(np.uint32, "guesses")  # [guess]: on the answers; zero between uses.


@inline
def is_running(s: Workspace) -> bool:
    """If not, a search winds up at once, and its results mean nothing."""
    return (atomic_load(s.status, 0) == RUNNING) & (s.work < s.most_work)
