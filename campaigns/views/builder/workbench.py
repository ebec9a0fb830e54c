"""What the builder's pages share: a draft that is kept in the session, and the taps on it.

Each tap is a POST that stores the draft, so a reload or a dead battery loses no line.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from campaigns.display.builder.drawer import drawer
from campaigns.display.builder.lists import LineList, line_list
from campaigns.forms.builder.draft import Draft, editable, outcome_in
from campaigns.forms.builder.editor import Editor
from campaigns.forms.builder.sentence import StoredPart
from campaigns.forms.builder.typed_fields import new_field_in
from campaigns.forms.text import RevisionForm
from campaigns.models import OwnBook, OwnPassage
from campaigns.saves import books
from campaigns.saves.position import Position
from campaigns.views.access import Visit
from campaigns.views.pages import Failure, attempt, campaign_page, revision_seen
from campaigns.views.tap_protocol import tap_id
from campaigns.writes.game import own_fields
from campaigns.writes.game.journal import Stale
from scripts_engine import Refused, name_key, tidy
from scripts_engine.book import MAX_NUMBER_LENGTH, BookReader, as_json
from scripts_engine.facts import PassageKind, definitions
from scripts_engine.play import adding_fields

DRAFTS, RECENT_LINES, LAST_TAP = "book_drafts", "book_recent_lines", "book_last_tap"
KEPT_DRAFTS = 8


class Workbench:
    """One device's draft of a passage, or with no `address` of the lines for after a scenario."""

    def __init__(
        self,
        request: HttpRequest,
        visit: Visit,
        position: Position,
        purpose: str,
        address: tuple[PassageKind, str] | None = None,
    ) -> None:
        self.request, self.visit, self.position, self.address = request, visit, position, address
        campaign = position.campaign
        self._owner = f"{campaign.pk} {campaign.history} {visit.author_id}"
        self._key = " ".join([self._owner, purpose, *map(name_key, address or ())])
        draft = self._kept_draft()
        named = draft.addresses() if draft else []
        if address:
            named.append(address)
        self.book = books.with_lines(campaign, named)
        self.stored = self._stored()
        self.draft = draft or Draft.of(self.stored)
        self.has_clash = not self.draft.catch_up(self.stored)
        owner, recent = request.session.get(RECENT_LINES, ("", []))
        self._recent: list[StoredPart] = list(recent) if owner == self._owner else []
        self._shut_lost_drawer()
        self.draft.choose_the_only_outcome()

    def _kept_draft(self) -> Draft | None:
        kept = dict(self.request.session.get(DRAFTS, [])).get(self._key)
        return Draft.model_validate_json(kept) if kept else None

    def _stored(self) -> StoredPart:
        """Returns what the book now says, in a draft's shape."""
        if self.address:
            return editable(self.book.passage(*self.address))
        lines = [as_json(line) for line in self.book.after_scenario]
        return {"after_scenario": lines} if lines else {}

    def _shut_lost_drawer(self) -> None:
        """Shuts the drawer if someone else's edit has removed the line that it was for."""
        opened, self.draft.opened = self.draft.opened, None
        with suppress(Refused):
            parts = self.draft.at(opened.place) if opened else []
            if opened and (opened.index is None or opened.index < len(parts)):
                self.draft.opened = opened

    @property
    def reader(self) -> BookReader:
        """Returns the `BookReader` that words the lines for this visitor.

        A player is shown a scenario that the group has not met only in lines of their own.
        """
        shows_unmet = self.visit.is_gm or self.draft.known_lines is None
        return BookReader(self.position.scene.scope, self.book, shows_unmet)

    @property
    def editor(self) -> Editor:
        return Editor(self.draft, self.reader, self._recent)

    @property
    def book_seen(self) -> int:
        return RevisionForm({"revision": self.request.POST.get("book-revision", "")}).seen()

    def answer(self, save: Callable[[], HttpResponse]) -> HttpResponse | Failure:
        """Does what the button that was tapped says. A failure loses nothing that was entered."""
        button = self.request.POST.get("do", "")
        tap, session = tap_id(self.request), self.request.session
        last_tap, led_to = session.get(LAST_TAP, ("", ""))
        if tap and tap == last_tap:  # the outbox never had its answer
            return redirect(led_to)
        result = self._answer(button, save)
        if tap and not isinstance(result, Failure):
            session[LAST_TAP] = [tap, result["Location"]]
        return result

    def _answer(self, button: str, save: Callable[[], HttpResponse]) -> HttpResponse | Failure:
        if button == "discard":
            self.discard()
            return redirect(self.request.get_full_path())
        result = attempt((lambda: self._save(save)) if button == "save" else self._tap)
        is_saved = button == "save" and not isinstance(result, Failure)
        self._keep(None if is_saved else self.draft)
        return result

    def discard(self) -> None:
        self._keep(None)

    def _save(self, save: Callable[[], HttpResponse]) -> HttpResponse:
        if self.has_clash:
            raise Stale(_("Two people have changed the same part of the book. Choose one version."))
        return save()

    def _tap(self) -> HttpResponse:
        button, was_open = self.request.POST.get("do", ""), self.draft.opened
        if button == "overrule":
            self.draft.overrule(self.stored)
        elif button == "make":
            self._make_field()
        else:
            self.editor.tap(button, self.request.POST)
        place = was_open.place if was_open and not self.draft.opened else ""
        if button.startswith("join:"):
            place = button.removeprefix("join:")
        return redirect(self.request.get_full_path() + (place and f"#{place}"))

    def _make_field(self) -> None:
        form, slot = self.editor.form, self.editor.slot
        if not (form and slot and slot.makes):
            return
        field = new_field_in(self.request.POST, form)
        if not any(each.identity == field.identity for each in form.fields.values()):
            campaign, revision = self.visit.campaign, revision_seen(self.request)
            self.position = own_fields.edit(
                campaign, revision, adding_fields([field]), self.visit.name
            )
        names = {each.identity: name for name, each in definitions(self.position.state).items()}
        self.editor.fill("field", names[field.identity].removeprefix("_"))

    def _keep(self, draft: Draft | None) -> None:
        """Stores the draft in the session as its latest, or with `None` removes it."""
        session = self.request.session
        drafts = [pair for pair in session.get(DRAFTS, []) if pair[0] != self._key]
        if draft:
            drafts.append([self._key, draft.model_dump_json()])
        session[DRAFTS] = drafts[-KEPT_DRAFTS:]
        session[RECENT_LINES] = [self._owner, self._recent]

    def page(
        self,
        template: str,
        context: Mapping[str, object],
        failure: Failure | None,
        *,
        is_played: bool,
    ) -> HttpResponse:
        """Renders one of the builder's pages, with its drawer and any clash."""
        name = self.reader.heading(*self.address) if self.address else _("After every scenario")
        shared = {
            "draft": self.draft,
            "draft_key": self._key,
            "tap_name": name,
            "here": self.request.get_full_path(),
            "builder": drawer(self.editor, is_played=is_played),
            "typed": self.request.POST,
            "clash": self._clash() if self.has_clash else None,
        }
        return campaign_page(
            self.request, self.visit, self.position, template, {**shared, **context}, failure
        )

    def _clash(self) -> dict[str, str | LineList]:
        """Returns who saved the other version, and its lines."""
        campaign = self.position.campaign
        if self.address:
            row: OwnPassage | OwnBook | None = books.rows_of(campaign, *self.address).first()
        else:
            row = OwnBook.objects.filter(campaign=campaign).first()
        theirs = outcome_in(self.stored, self.draft.outcome_id) or {}
        lines = theirs.get("do") or self.stored.get("after_scenario", [])
        author = row.author if row else ""
        return {"author": author, "lines": line_list(self.reader, "theirs", lines, known=lines)}


def why_no_book(position: Position) -> str:
    """Returns why this campaign has no book to enter, or "" if it has one."""
    if position.pack.book:
        return ""
    return _("This game has its own rules, so it has no book for you to enter.")


def why_no_passage(position: Position, number: str) -> str:
    """Returns why a page cannot be about this number, or "" if it can."""
    if why := why_no_book(position):
        return why
    if not 0 < len(tidy(number)) <= MAX_NUMBER_LENGTH:
        return _("A number has 1 to %(limit)s characters.") % {"limit": MAX_NUMBER_LENGTH}
    return ""


def unavailable(request: HttpRequest, visit: Visit, position: Position, why: str) -> HttpResponse:
    """Returns a page that says why there is nothing to enter. A tap on it is stale."""
    response = campaign_page(request, visit, position, "builder/unavailable.html", {"why": why})
    response.status_code = 409 if request.method == "POST" else 200
    return response
