"""Where a game stands, as plain text for a template."""

from dataclasses import dataclass

from scripts_engine.scene import Scene


@dataclass(frozen=True)
class StopView:
    """What the pack says of the stop at which the game waits."""

    status: str
    question: str
    hint: str
    glance: str
    to_act: str
    timer: int | None  # seconds
    ending: str | None


def stop_view(scene: Scene) -> StopView:
    return StopView(
        status=scene.status,
        question=scene.question,
        hint=scene.hint,
        glance=scene.glance,
        to_act=scene.to_act,
        timer=scene.stop.timer,
        ending=scene.stop.ending,
    )
