"""A pack's story graph, as a Mermaid flowchart. It shows the author every spoiler."""

from collections.abc import Iterator

from scripts_engine.effects import Call, Effect, Goto, Read
from scripts_engine.pack import Pack, walk

Node = tuple[str, str]  # a kind, and an id
SHAPES = {"stop": '(["{}"])', "script": '["{}"]', "passage": '[/"{}"/]'}


def mermaid(pack: Pack) -> str:
    """Returns the pack's story as a Mermaid flowchart.

    Stops are rounded, scripts square and passages slanted. Worked-out targets are left out.
    """
    nodes = [("stop", name) for name in pack.stops]
    nodes += [("script", name) for name in pack.routines]
    nodes += [("passage", name) for name in pack.passages]
    ids: dict[Node, str] = {node: f"n{number}" for number, node in enumerate(nodes)}
    lines = [ids[kind, name] + SHAPES[kind].format(name) for kind, name in nodes]
    for source, label, effects in _sources(pack):
        arrow = f'-- "{label}" -->' if label else "-->"
        lines += [f"{ids[source]} {arrow} {ids[target]}" for target in _targets(pack, effects)]
    return "\n    ".join(["flowchart TD", *dict.fromkeys(lines)])


def _sources(pack: Pack) -> Iterator[tuple[Node, str, list[Effect]]]:
    for stop, moves in pack.moves_at.items():
        for move in moves:
            yield ("stop", stop), move.name, move.do
    for name, (_, effects) in pack.routines.items():
        yield ("script", name), "", effects
    for name, passage in pack.passages.items():
        yield ("passage", name), "", passage.do


def _targets(pack: Pack, effects: list[Effect]) -> Iterator[Node]:
    for node, _ in walk(effects):
        if isinstance(node, Call):
            yield "script", node.call
        elif isinstance(node, Read) and node.read.constant in pack.passages:
            yield "passage", node.read.constant
        elif isinstance(node, Goto) and (name := node.goto.constant) in pack.destinations:
            yield ("stop" if name in pack.stops else "script"), name
