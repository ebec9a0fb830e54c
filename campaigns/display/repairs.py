"""The forms of a repair, and the previews of a repair or a rewind."""

from campaigns.display import branches, table_changes
from campaigns.display.book.repair_offers import book_offers
from campaigns.forms import answered, pairs, retyped
from campaigns.models import Entry, Repair
from campaigns.saves import routes, summaries
from campaigns.saves.position import Position
from campaigns.writes.game.repairs import Plan, as_move
from scripts_engine import SEATS, Move, differences, stored_text, stored_texts
from scripts_engine.arguments import Question
from scripts_engine.expressions import Scope
from scripts_engine.scene import Offer, forms, questions

LISTED_MOVES = 30


def rewind_preview(now: Position, route: routes.Route, entry: Entry) -> dict[str, object]:
    """Returns the template context of a rewind to an entry."""
    ends_list = routes.left_to_enter(now.campaign, route) != now.campaign.to_enter
    return _trip(now, route) | {"entry": entry, "ends_list": ends_list}


def undo_repair_preview(now: Position, route: routes.Route, repair: Repair) -> dict[str, object]:
    """Returns the template context of taking a repair back."""
    return _trip(now, route) | {"repair": repair, "played_since": _played_since(route)}


def _trip(now: Position, route: routes.Route) -> dict[str, object]:
    then = now.at(route.follow(now.save)).scene
    return {
        "back": route.back[:LISTED_MOVES],
        "forward": route.forward[:LISTED_MOVES],
        "route": route,
        "then": then,
        "tasks": table_changes.tasks(then.scope, differences(now.state, then.state)),
        "changed": table_changes.beside_the_tasks(now.scene.scope, then.scope),
    }


def _played_since(route: routes.Route) -> list[Entry]:
    """Returns the entries made after a repair, in order, given the route that takes it back."""
    replayed = {entry.uid for entry in route.forward}
    return [each for each in route.back[::-1] if not (each.repaired or each.uid in replayed)]


def drop_preview(plan: Plan) -> dict[str, object]:
    """Returns the template context of taking back the last move."""
    return _effects(plan) | {"kept": len(plan.new)}


def repair_preview(plan: Plan) -> dict[str, object]:
    """Returns the template context of a repair that waits to be accepted."""
    old = branches.passages_read(plan.old)
    new = branches.passages_read(plan.new)
    put_in = None if plan.how == "drop" else plan.new[0]
    return _effects(plan) | {
        "how": plan.how,
        "plan": plan,
        "answers": pairs(plan.move.answers),
        "put_in": put_in,
        "replayed": len(plan.new) - 1 if put_in else len(plan.new),
        "no_longer_read": list(old - new),
        "now_read": list(new - old),
        "to_enter": plan.to_enter,
        "respelled": _respelled_seats(plan) if plan.how == "setup" else {},
    }


def _effects(plan: Plan) -> dict[str, object]:
    now, then = plan.now.scene, plan.position.scene
    changes = differences(now.state, then.state)
    return {
        "entry": plan.old[0],
        "then": then,
        "tasks": table_changes.tasks(then.scope, changes, known=now.scope),
        "changed": table_changes.beside_the_tasks(now.scope, then.scope),
        "lost": summaries.of_entries(plan.passed_over),
    }


def _respelled_seats(plan: Plan) -> dict[str, str]:
    """Returns each seat, with its name, that a new set-up swaps for one with another typed name."""
    if not _has_names(_set_up_questions(plan.now)):
        return {}
    before, after = _seats_set_up(plan.old[0]), _seats_set_up(plan.new[0])
    if set(after) <= set(before):
        return {}
    gone = [seat for seat in before if seat not in after]
    return {seat: stored_text(plan.now.state.get(f"name.{seat}")) or seat for seat in gone}


def _seats_set_up(entry: Entry) -> list[str]:
    return stored_texts(entry.changes[SEATS]["after"]) if SEATS in entry.changes else []


def set_up_form(position: Position, typed: Move) -> dict[str, object]:
    """Returns the set-up's questions, with the answers that were given."""
    asked = _set_up_questions(position)
    return {"questions": answered(asked, typed.answers), "has_names": _has_names(asked)}


def _set_up_questions(position: Position) -> list[Question]:
    return questions(position.pack.setup.args, Scope(position.pack, {}))


def _has_names(asked: list[Question]) -> bool:
    return any(question.kind == "names" for question in asked)


def offers(then: Position, typed: Move | None) -> list[Offer]:
    """Returns a form for each move that could have been made at a point in the past."""
    found = book_offers(then, typed)
    for declared in then.scene.moves.values():
        found += forms(declared, then.scene.scope)
    return [retyped(offer, typed) for offer in found]


def number_form(position: Position, entry: Entry, refused: Move | None) -> dict[str, str] | None:
    """Returns the fields of a form for another number, if the entry set or changed a counter."""
    mark = as_move(position.pack, entry)
    if entry.kind != Entry.Kind.MARK or mark.answers.keys() not in ({"by"}, {"to"}):
        return None
    change = entry.changes.get(entry.move)
    if not change or type(change["after"]) is not int:
        return None
    [name] = mark.answers
    answers = refused.answers if refused and refused.name == mark.name else mark.answers
    return {"key": mark.name, "name": name, "number": "".join(answers.get(name, []))}
