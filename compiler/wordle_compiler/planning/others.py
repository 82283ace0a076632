"""`--cover all`: extending a plan to the allowed words that are not answers."""

from wordle_compiler.planning.plan import Plan
from wordle_compiler.planning.rescue import Rescuer
from wordle_compiler.search.position import (
    Position,
)

_BREADTH = 24


def cover_others(plan: Plan) -> None:
    """Extend a plan for the answers to every allowed word. The answers keep their paths."""
    strays, waiting = list[Position](), [plan.everything]
    while waiting:
        position = waiting.pop()
        answers = position.words[plan.is_answer[position.words]]
        if len(answers) == 0:
            strays += plan.free_positions([position])
        elif len(answers) < len(position.words):
            waiting += plan.play(position, int(plan.paths[answers[0], position.turn]))
    plan.board.find_families()
    rescuer = Rescuer(plan, max((len(p.words) for p in strays), default=1), [_BREADTH])

    def rescue_all(_: object) -> None:
        for position in strays:
            rescuer.rescue(position)

    with plan.engine.effort.progress.showing(lambda: "adding the other allowed words"):
        plan.engine.call(rescue_all)
