"""The search's thresholds, lowered so that a dozen words reach every path."""

from unittest.mock import patch

from hypothesis import strategies as st

from wordle_compiler.search.workspaces import TUNING

EAGER = {
    "smallest_recalled": 3,
    "smallest_shared": 3,
    "smallest_spread": 3,
    "smallest_trapped": 3,
    "blocks_probed_first": 1,
    "few_candidates": 0,
    "narrowing_work": -100,
    "family_per_turn": 1,
    "fewest_losing": 0,
    "smallest_culled": 3,
    "tried_unculled": 1,
    "fewest_culled": 0,
    "smallest_bundle": 1,
}
TUNINGS = st.sampled_from(
    [
        EAGER,
        EAGER
        | {"smallest_listed": 3, "pairs_advantage": 0, "largest_tried": 3, "largest_paired": 4},
        {},
    ]
)


def tuned(tuning):
    return patch.dict(TUNING, tuning)
