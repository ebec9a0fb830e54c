from django.urls import include, path, re_path, register_converter
from django.urls.converters import StringConverter

from campaigns.views.book import by_number, contents, decks, overviews
from campaigns.views.builder import editing, played_before, playing
from campaigns.views.people import accounts, joining, phones, sharing, tvs
from campaigns.views.playing import (
    boards,
    choices,
    events,
    field_pages,
    game_file,
    help,
    pack_up,
    rules,
    settings,
    table,
    taps,
    tv,
)
from campaigns.views.shelf import covers, new, packs, sheets, shelf, transfer
from campaigns.views.story import facts, history, notes, repairs, search


class TextConverter(StringConverter):
    """Matches one segment of a path, unless it holds a NUL."""

    regex = r"[^/\x00]+"  # PostgreSQL refuses even to compare a NUL


register_converter(TextConverter, "text")

campaign_patterns = [
    path("", table.table, name="table"),
    path("move/", taps.move, name="move"),
    path("undo/", taps.undo, name="undo"),
    path("redo/", taps.redo, name="redo"),
    path("mark/", taps.mark, name="mark"),
    path("todo/", taps.tick, name="todo"),
    path("reading-aloud/", settings.reading_aloud, name="reading-aloud"),
    path("heard/", choices.heard, name="heard"),
    path("seat/", choices.claim_seat, name="claim-seat"),
    path("take-move-back/", repairs.drop_last_move, name="take-move-back"),
    path("news/", events.events, name="events"),
    path("state.json", table.state, name="state"),
    path("boards/<text:board>/", boards.board, name="board"),
    path("pack-up/", pack_up.pack_up, name="pack-up"),
    path("pack-up/done/", pack_up.packed, name="packed"),
    path("photos/", pack_up.add_photo, name="photos"),
    path("photos/<int:photo_id>/", pack_up.photo, name="photo"),
    path("photos/<int:photo_id>/remove/", pack_up.remove_photo, name="remove-photo"),
    path("resume/", history.resume, name="resume"),
    path("search/", search.search, name="search"),
    path("history/", history.history, name="history"),
    path("history/print/", history.printed_story, name="printed-story"),
    path("history/branches/", history.branches, name="branches"),
    # The addresses that these pages had in version 2.
    path("chronicle/", history.history, name="chronicle"),
    path("chronicle/print/", history.printed_story, name="keepsake"),
    path("map/", history.story_map, name="story-map"),
    path("entries/<int:number>/", history.entry, name="entry"),
    path("entries/<int:number>/note/", notes.add, name="add-note"),
    path("entries/<int:number>/rewind/", repairs.rewind, name="rewind"),
    re_path(
        r"^entries/(?P<number>[0-9]{1,9})/(?P<how>insert|replace|drop|setup)/$",
        repairs.repair,
        name="repair",
    ),
    path("take-back/", repairs.undo_repair, name="take-back"),
    path("entered/", repairs.entered, name="entered"),
    path("facts/", facts.facts, name="facts"),
    path("facts/<text:key>/", facts.fact, name="fact"),
    path("fields/", field_pages.fields, name="fields"),
    path("fields/new/", field_pages.new_field, name="new-field"),
    path("fields/<text:name>/", field_pages.field, name="field"),
    path("start-scenario/", playing.start_scenario, name="start-scenario"),
    path("finish/", playing.finish, name="finish"),
    path("read/", playing.read_section, name="read-section"),
    path("book/edit/", editing.edit_passage, name="edit-passage"),
    path("book/after-scenario/", editing.edit_after_scenario, name="edit-after-scenario"),
    path("book/played-before/", played_before.played_before, name="played-before"),
    path("book/", contents.book, name="book"),
    path("book/passage/", contents.passage, name="book-passage"),
    path("book/map/", overviews.connections, name="book-map"),
    path("book/uses/", overviews.where_used, name="book-uses"),
    path("book/gaps/", overviews.book_gaps, name="book-gaps"),
    path("book/deck/", decks.deck, name="deck"),
    path("book/titles/", contents.titles, name="book-titles"),
    path("book/words/", contents.words, name="book-words"),
    path("book/another-scenario/", by_number.another_scenario, name="another-scenario"),
    path("book/section-number/", by_number.section_number, name="section-number"),
    path("book/calendar/", by_number.add_date, name="add-date"),
    path("layout/", game_file.layout, name="layout"),
    path("layout/start-another/", game_file.start_another, name="start-another"),
    path("notes/", notes.table_notes, name="table-notes"),
    path("notes/<int:note_id>/", notes.edit, name="edit-note"),
    path("rules/", rules.campaign_rules, name="campaign-rules"),
    path("rules/<text:topic>/", rules.campaign_rules, name="campaign-topic"),
    path("sheet/", sheets.sheet, name="sheet"),
    path("older/", transfer.older, name="older"),
    path("export/", transfer.export, name="export"),
    path("settings/", settings.settings, name="settings"),
    path("help/", help.help_page, name="help"),
    path("tv/", tv.tv, name="tv"),
    path("share/tv/", tvs.offer_code, name="offer-tv-code"),
    path("share/", sharing.share, name="share"),
    path("share/switch/", phones.switch_sharing, name="switch-sharing"),
    path("share/gm-phone/", phones.offer_gm_phone, name="offer-gm-phone"),
    path("share/gm-phone/sign-out/", phones.sign_out_gm_phone, name="sign-out-gm-phone"),
    path("share/replace/", sharing.replace_link, name="replace-link"),
    path("guests/<int:guest_id>/link/", sharing.guest_link, name="guest-link"),
    path("guests/<int:guest_id>/remove/", sharing.remove_guest, name="remove-guest"),
    path("manage/", shelf.manage, name="manage"),
    path("copy/", shelf.copy, name="copy"),
    path("delete/", shelf.delete, name="delete"),
]

urlpatterns = [
    path("", shelf.shelf, name="shelf"),
    path("example/", shelf.example, name="example"),
    path("settings/", settings.device_settings, name="device-settings"),
    path("bin/", shelf.the_bin, name="bin"),
    path("new/<text:pack>/", new.new, name="new"),
    path("new/<text:pack>/from/<text:start_point>/", new.from_paper, name="from-paper"),
    path("new/<text:pack>/sheet/", sheets.blank_sheet, name="blank-sheet"),
    path("covers/<text:pack>/", covers.cover, name="cover"),
    path("code/", transfer.preview_code, name="code"),
    path("import/", transfer.import_anything, name="import"),
    path("packs/", packs.packs, name="packs"),
    path("packs/<text:pack>/", packs.download, name="download-pack"),
    path("rules/", rules.rules, name="rules"),
    path("rules/<text:topic>/", rules.rules, name="topic"),
    path("campaigns/<int:campaign_id>/", include(campaign_patterns)),
    path("join/", joining.join, name="join"),
    path("join/<int:guest_id>/", joining.come_back, name="come-back"),
    path("tv/", tvs.join, name="join-tv"),
    path("gm-phone/", phones.gm_phone, name="gm-phone"),
    path("sign-in/", accounts.sign_in, name="sign-in"),
    path("sign-up/", accounts.sign_up, name="sign-up"),
    path("sign-out/", accounts.sign_out, name="sign-out"),
    path("keep-place/", accounts.keep_place, name="keep-place"),
    path("password/", accounts.change_password, name="change-password"),
    path("password/<str:uidb64>/", accounts.set_password, name="set-password"),
]

handler400 = "campaigns.views.errors.bad_request"
handler500 = "campaigns.views.errors.server_error"
