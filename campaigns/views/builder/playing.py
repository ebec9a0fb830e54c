"""Starting a scenario, ending one and reading a section. Each is one page and one move."""

from dataclasses import dataclass
from uuid import uuid4

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from campaigns.display.builder.passage import passage_context
from campaigns.display.builder.played_moves import played_differently
from campaigns.display.builder.preview import Preview, preview
from campaigns.forms.builder.draft import Draft, editable
from campaigns.forms.builder.playing import changes_the_book, played
from campaigns.forms.builder.typed_fields import keep_move_fields
from campaigns.forms.taps import TapForm
from campaigns.models import Role
from campaigns.saves import books
from campaigns.saves.position import Position
from campaigns.views.access import Visit, campaign_view
from campaigns.views.builder.played_before import offer_repairs
from campaigns.views.builder.workbench import Workbench, unavailable, why_no_passage
from campaigns.views.pages import Failure, revision_seen
from campaigns.writes.game import book, book_play
from campaigns.writes.game.journal import Stale
from scripts_engine import Move, Refused, stored_text, tidy
from scripts_engine.book import PASSAGES, BookPassage
from scripts_engine.facts import IN_PLAY, PassageKind, SectionRecord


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
    if why := why_no_passage(position, number):
        return unavailable(request, visit, position, why)
    number = tidy(number)
    # Each attempt at a scenario has a draft of its own, so no outcome is left chosen from the last.
    attempt = position.origins[IN_PLAY].entry if move == "finish" else ""
    bench = Workbench(request, visit, position, f"{move}{attempt}", (kind, number))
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
    form = TapForm(request.POST)
    return form.cleaned_data["tap"] if form.is_valid() else ""


def _is_saved_already(request: HttpRequest, visit: Visit) -> bool:
    tap = _tap_id(request)
    return bool(tap) and visit.campaign.taps.filter(name=tap).exists()


@dataclass
class MovePage:
    """The page that previews one of the book's moves, takes its lines, and makes it."""

    bench: Workbench
    move_name: str
    kind: PassageKind
    number: str

    def answer(self) -> HttpResponse | Failure:
        shown = dict(self.bench.draft.answers)
        keep_move_fields(self.bench.draft, self.bench.request.POST)
        return self.bench.answer(lambda: self._save(shown))

    def _save(self, shown_answers: dict[str, str]) -> HttpResponse:
        bench, visit = self.bench, self.bench.visit
        passage, move = self._passage_and_move(bench.draft)
        self._check_answers(shown_answers)
        kept = editable(passage)
        is_changed = kept != bench.stored
        earlier = []
        if is_changed and visit.is_gm:
            earlier = played_differently(visit.campaign, self.kind, self.number, bench.stored, kept)
        book_play.keep_and_play(
            visit.campaign,
            revision_seen(bench.request),
            passage if is_changed else None,
            move,
            seen=bench.book_seen,
            author=visit.name,
            is_gm=visit.is_gm,
            tap=_tap_id(bench.request),
        )
        return offer_repairs(visit.campaign, earlier, visit.campaign.get_absolute_url())

    def _check_answers(self, shown_answers: dict[str, str]) -> None:
        """Refuses an answer that is wrong, or that sends an If another way than was shown."""
        draft = self.bench.draft
        now = self._preview(draft)
        if now.wrong_answer:
            raise Refused(now.wrong_answer)
        shown = self._preview(draft.model_copy(update={"answers": shown_answers}))
        if now.path != shown.path and not now.problem:
            raise Stale(_("Your answers change what will happen. Check it, and then save again."))

    def _passage_and_move(self, draft: Draft) -> tuple[BookPassage, Move]:
        entered, answers = played(draft, is_gm=self.bench.visit.is_gm)
        if self.move_name != "play" and draft.outcome is None:
            raise Refused(_("Choose what happened first."))
        passage = book.validated(PASSAGES[self.kind], entered)
        return passage, Move(self.move_name, {self.kind: [self.number], **answers})

    def _preview(self, draft: Draft) -> Preview:
        try:
            passage, move = self._passage_and_move(draft)
        except Refused as refusal:
            return Preview(problem=str(refusal))
        return preview(self.bench.position, move, books.with_passage(self.bench.book, passage))

    def show(self, failure: Failure | None = None) -> HttpResponse:
        bench, draft = self.bench, self.bench.draft
        is_start = self.move_name == "play"
        record = SectionRecord.of(bench.position.scene.scope, self.number)
        context = passage_context(draft, bench.reader, self.kind, self.number) | {
            "move": self.move_name,
            "number": self.number,
            "preview": self._preview(draft) if is_start or draft.outcome is not None else None,
            "was_read": self.kind == "section" and record.is_done,
            "was_known": draft.known_lines is not None,
            "shows_lines": draft.shows_lines or not draft.has_known_lines,
            "tap": uuid4(),
            "changes_the_book": changes_the_book(draft, is_gm=bench.visit.is_gm),
            "asks_question": self.kind == "section" and not draft.base.get("question"),
        }
        return bench.page("builder/move.html", context, failure, is_played=True)
