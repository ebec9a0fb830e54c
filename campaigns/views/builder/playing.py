"""Starting a scenario, ending one and reading a section. Each is one page and one move."""

import re
from dataclasses import dataclass
from uuid import uuid4

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from campaigns.display.builder.preview import Preview, preview
from campaigns.forms.builder.draft import editable
from campaigns.forms.builder.playing import changes_the_book, played
from campaigns.models import Role
from campaigns.saves.position import Position
from campaigns.views.access import Visit, campaign_view
from campaigns.views.builder import passages
from campaigns.views.builder.played_before import offer_repairs, played_differently
from campaigns.views.builder.workbench import Workbench, unavailable
from campaigns.views.pages import Failure, revision_seen
from campaigns.writes.game import book, book_play
from campaigns.writes.game.journal import Stale
from scripts_engine import Move, Refused, stored_text, tidy
from scripts_engine.book import ASKED, PASSAGES, Book, BookPassage, BookScenario, BookSection
from scripts_engine.facts import IN_PLAY, PassageKind, SectionRecord

TAP_ID = re.compile(r"[A-Za-z0-9-]{1,64}")
SUGGESTED = "suggested:"  # begins the name of the field that holds what a question was filled with


@campaign_view(get=Role.PLAYER, post=Role.PLAYER)
def start_scenario(request: HttpRequest, visit: Visit) -> HttpResponse:
    position = Position.load(visit.campaign)
    return _page(request, visit, position, "play", "scenario", request.GET.get("scenario", ""))


@campaign_view(get=Role.PLAYER, post=Role.PLAYER)
def finish(request: HttpRequest, visit: Visit) -> HttpResponse:
    position = Position.load(visit.campaign)
    number = stored_text(position.state.get(IN_PLAY))
    if _is_saved_already(request, visit):
        return redirect(visit.campaign)
    if not number:
        return unavailable(request, visit, position, _("No scenario is being played now."))
    if request.POST.get("number", number) != number:
        return unavailable(request, visit, position, _("Another scenario is being played now."))
    return _page(request, visit, position, "finish", "scenario", number)


@campaign_view(get=Role.PLAYER, post=Role.PLAYER)
def read_section(request: HttpRequest, visit: Visit) -> HttpResponse:
    position = Position.load(visit.campaign)
    return _page(request, visit, position, "read", "section", request.GET.get("section", ""))


def _page(
    request: HttpRequest,
    visit: Visit,
    position: Position,
    move: str,
    kind: PassageKind,
    number: str,
) -> HttpResponse:
    if why := passages.why_no_passage(position, number):
        return unavailable(request, visit, position, why)
    number = tidy(number)
    # Each attempt at a scenario has a draft of its own, so no outcome is left chosen from the last.
    attempt = position.origins[IN_PLAY].entry if move == "finish" else ""
    bench = Workbench(request, visit, position, f"{move}{attempt}", (kind, number))
    passages.choose_the_only_outcome(bench)
    page = MovePage(bench, move, kind, number)
    if request.method != "POST":
        return page.show()
    result = page.answer()
    if not isinstance(result, Failure):
        return result
    if _is_saved_already(request, visit):
        bench.discard()
        return redirect(visit.campaign)
    return page.show(result)


def _tap_id(request: HttpRequest) -> str:
    """Returns the id that the page gave its Save, so that a double tap counts once."""
    tap = request.POST.get("tap", "")
    return tap if TAP_ID.fullmatch(tap) else ""


def _is_saved_already(request: HttpRequest, visit: Visit) -> bool:
    tap = _tap_id(request)
    return bool(tap) and visit.campaign.taps.filter(name=tap).exists()


@dataclass
class MovePage:
    bench: Workbench
    move_name: str
    kind: PassageKind
    number: str

    def answer(self) -> HttpResponse | Failure:
        draft, typed = self.bench.draft, self.bench.request.POST
        shown = dict(draft.answers)
        if "chosen" in typed:  # the page's form, and not the drawer's
            draft.outcome_id, draft.only_now = typed.get("chosen", ""), "only-now" in typed
            if "question" in typed:
                draft.entered["question"] = tidy(typed.get("question", ""))
            for name, answer in typed.dict().items():
                # An untouched suggestion is not kept, so it follows the counter that it came from.
                if name.startswith(ASKED) and answer != typed.get(SUGGESTED + name):
                    draft.answers[name] = tidy(str(answer))
                elif name.startswith(ASKED) and name in draft.answers:
                    draft.answers[name] = ""
        return self.bench.answer(lambda: self._save(shown))

    def _save(self, shown_answers: dict[str, str]) -> HttpResponse:
        bench, visit = self.bench, self.bench.visit
        passage, move = self._passage_and_move()
        now = self._preview()
        if now.wrong_answer:
            raise Refused(now.wrong_answer)
        typed, bench.draft.answers = bench.draft.answers, shown_answers
        shown, bench.draft.answers = self._preview(), typed
        if now.path != shown.path and not now.problem:
            raise Stale(_("Your answers change what will happen. Check it, and then save again."))
        kept = editable(passage)
        earlier = played_differently(bench, kept) if visit.is_gm and kept != bench.stored else []
        book_play.keep_and_play(
            visit.campaign,
            revision_seen(bench.request),
            None if kept == bench.stored else passage,
            move,
            seen=bench.book_seen,
            author=visit.name,
            is_gm=visit.is_gm,
            tap=_tap_id(bench.request),
        )
        return offer_repairs(bench, earlier, visit.campaign.get_absolute_url())

    def _passage_and_move(self) -> tuple[BookPassage, Move]:
        entered, answers = played(self.bench.draft, is_gm=self.bench.visit.is_gm)
        if self.move_name != "play" and self.bench.draft.outcome is None:
            raise Refused(_("Choose what happened first."))
        passage = book.validated(PASSAGES[self.kind], entered)
        return passage, Move(self.move_name, {self.kind: [self.number], **answers})

    def _preview(self) -> Preview:
        try:
            passage, move = self._passage_and_move()
        except Refused as refusal:
            return Preview(problem=str(refusal))
        return preview(self.bench.position, move, _with_passage(self.bench.book, passage))

    def show(self, failure: Failure | None = None) -> HttpResponse:
        bench, draft = self.bench, self.bench.draft
        is_start = self.move_name == "play"
        record = SectionRecord.of(bench.position.scene.scope, self.number)
        context = passages.passage_context(bench) | {
            "move": self.move_name,
            "number": self.number,
            "preview": self._preview() if is_start or draft.outcome is not None else None,
            "was_read": self.kind == "section" and record.is_done,
            "was_known": draft.known_lines is not None,
            "shows_lines": draft.shows_lines or not draft.has_known_lines,
            "tap": uuid4(),
            "changes_the_book": changes_the_book(draft, is_gm=bench.visit.is_gm),
            "asks_question": self.kind == "section" and not draft.base.get("question"),
        }
        return bench.page("builder/move.html", context, failure, is_played=True)


def _with_passage(excerpt: Book, passage: BookPassage) -> Book:
    """Returns an excerpt in which a passage stands in place of the one with its number."""
    old = excerpt.passage(passage.kind, passage.number)
    held = [each for each in (*excerpt.scenarios, *excerpt.sections, passage) if each is not old]
    return Book.model_construct(
        scenario_word=excerpt.scenario_word,
        section_word=excerpt.section_word,
        after_scenario=excerpt.after_scenario,
        scenarios=[each for each in held if isinstance(each, BookScenario)],
        sections=[each for each in held if isinstance(each, BookSection)],
    )
