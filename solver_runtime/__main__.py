"""`python -m solver_runtime` looks up the next guess."""

from .lookup import main
from .terminal import run_program

run_program(main)
