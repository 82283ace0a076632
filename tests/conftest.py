import os
import signal

from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# A shell ignores SIGINT in what it starts in the background, and children would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

for name in ("WORDLE_TREE_JOURNAL", "WORDLE_TREE_PAST"):  # The tests must not touch your own.
    os.environ.pop(name, None)

pytest_plugins = ["pages"]
