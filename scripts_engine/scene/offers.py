"""The moves on offer, as forms and buttons."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from random import Random

from scripts_engine.arguments import Arguments, Barred, OneOf, Question, as_answer, bind
from scripts_engine.errors import Refused
from scripts_engine.expressions import CHARACTERS_PER_STEP, Locals, Scope, holds
from scripts_engine.json_types import Json, stored_text
from scripts_engine.language import labelled
from scripts_engine.pack import Button, DeclaredMove, Rank
from scripts_engine.play import answerable
from scripts_engine.source import where_of
from scripts_engine.spelling import form_value
from scripts_engine.state import STOP

FORM_STEPS = 20  # what a form is charged, beside its words
_ANY_ROLL = Random(0)


@dataclass(slots=True)
class Offer:
    """One form: a move, the answers already settled, and the questions left."""

    move: str
    label: str
    hint: str = ""
    warning: str = ""
    icon: str = ""
    rank: Rank = "none"
    settled: list[tuple[str, str]] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    barred: str = ""
    move_label: str = ""  # without the answers that set this form apart from the move's others

    @property
    def decider(self) -> Question | None:
        """Returns a lone question whose options can be the form's buttons, which saves a tap.

        Beside any other field they cannot: Enter there would press the first of them.
        """
        if len(self.questions) != 1:
            return None
        question = self.questions[0]
        is_a_choice = question.kind == "one-of" and (question.required or question.answer)
        return question if is_a_choice else None

    @property
    def fields(self) -> list[Question]:
        decider = self.decider
        return [question for question in self.questions if question is not decider]

    @property
    def one_tap(self) -> bool:
        """Returns whether the move needs no more answers. The app rolls any dice."""
        return not self.warning and all(question.kind == "die" for question in self.questions)


def offers(scope: Scope, moves: dict[str, DeclaredMove]) -> list[Offer]:
    """Returns the forms for the moves on offer, and then for those that are barred."""
    offered: list[Offer] = []
    for declared in moves.values():
        if declared.rank != "none":
            offered += forms(declared, scope)
    for declared in _wholly_barred(scope, moves):
        offered += forms(declared, scope)
    return offered


def _wholly_barred(scope: Scope, moves: dict[str, DeclaredMove]) -> Iterator[DeclaredMove]:
    """Yields the moves of rank `more` whose one choice has only barred options, which say why."""
    seen = set(moves)
    for declared in scope.pack.moves_at.get(stored_text(scope.state[STOP]), ()):
        if declared.name in seen or not holds(declared.when, scope):
            continue
        seen.add(declared.name)
        match list(declared.args.values()):
            case [OneOf() as choice] if declared.rank == "more" and choice.values(scope, {}):
                yield declared


def forms(declared: DeclaredMove, scope: Scope) -> Iterator[Offer]:
    """Yields a move's forms.

    A form cannot change as it is filled in, so an answer that others depend on gets one each.
    """
    scope.where = where_of(declared.name)
    label = declared.label(scope)
    hint = declared.hint(scope)
    warning = declared.warning(scope)
    look = declared.icon, declared.rank
    if not declared.args:
        scope.spend(FORM_STEPS + len(label + hint + warning) // CHARACTERS_PER_STEP)
        yield Offer(declared.name, label, hint, warning, *look, move_label=label)
        return
    names = list(declared.args)
    for chosen, left in _variants(declared.args, names, declared.deciding, scope, {}):
        answers = ", ".join(words for _, _, words in chosen)
        title = labelled(label, answers) if chosen else label
        scope.spend(FORM_STEPS + len(title + hint + warning) // CHARACTERS_PER_STEP + _size(left))
        settled = [(name, value) for name, value, _ in chosen]
        yield Offer(declared.name, title, hint, warning, *look, settled, left, move_label=label)


def _size(asked: list[Question]) -> int:
    """Returns the steps that these questions cost in each form that repeats them."""
    texts = []
    for question in asked:
        texts.append(question.label + question.help + "".join(question.answer))
        for option in question.options:
            texts.append(option.label + option.hint + option.warning + option.barred + option.value)
    return sum(2 + len(text) // CHARACTERS_PER_STEP for text in texts)


Variant = tuple[list[tuple[str, str, str]], list[Question]]


def _variants(
    arguments: Arguments, names: list[str], deciding: set[str], scope: Scope, local: Locals
) -> Iterator[Variant]:
    if not names:
        yield [], []
        return
    name, *later = names
    argument = arguments[name]
    variable, applies = argument.variable(name), holds(argument.when, scope, local)
    if applies and name in deciding and isinstance(argument, OneOf):
        for value in argument.open_values(name, scope, local):
            if answerable(arguments, scope, inner := {**local, variable: value}):
                here = (name, form_value(value), argument.describe(value, name, scope, local).label)
                for chosen, left in _variants(arguments, later, deciding, scope, inner):
                    yield [here, *chosen], left
        return
    asked = [argument.question(name, scope, local)] if applies else []
    inner = {**local, variable: argument.placeholder(scope, local)}
    for chosen, left in _variants(arguments, later, deciding, scope, inner):
        yield chosen, asked + left


def questions(arguments: Arguments, scope: Scope) -> list[Question]:
    """Returns every argument as a question, for a form that stands alone, as the set-up does."""
    local: dict[str, Json] = {}
    asked = []
    for name, argument in arguments.items():
        asked.append(argument.question(name, scope, local))
        local[argument.variable(name)] = argument.fallback(scope, local)
    return asked


def pressable(
    button: Button, scope: Scope, moves: dict[str, DeclaredMove], local: Locals
) -> Offer | None:
    """Returns a note's button, unless its move could not be made with those answers."""
    if button.move not in moves:
        return None
    answers = {}
    for name, operand in button.answers.items():
        if (value := operand.storable(scope, local)) is not None:
            answers[name] = scope.metered(as_answer(value))
    barred = ""
    try:
        bind(moves[button.move].args, dict(answers), scope, _ANY_ROLL)
    except Barred as refusal:
        barred = str(refusal)
    except Refused:
        return None
    label = button.label(scope, local)
    hint = button.hint(scope, local)
    warning = button.warning(scope, local)
    settled = [(name, each) for name, typed in answers.items() for each in typed]
    return Offer(button.move, label, hint, warning, settled=settled, barred=barred)
