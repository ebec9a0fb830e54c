from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.core.management import CommandError
from django.db.models import F
from django.test import Client
from django.utils import timezone

from campaigns import limits
from campaigns.hosting import laptop
from campaigns.models import Campaign
from tests.table import Table, text
from tests.web.people import CLUB, PASSWORD, account
from tests.web.racing import at_once, statuses

NEW = "another ferry 1908"


@pytest.fixture(autouse=True)
def _hosted(settings):
    settings.HOSTED_URL = CLUB


@pytest.fixture
def keeper():
    return User.objects.create_user("keeper", password=PASSWORD)


def sign_in(name="keeper", password=PASSWORD, address="192.0.2.1", client=None, **fields):
    fields |= {"username": name, "password": password}
    return (client or Client()).post("/sign-in/", fields, REMOTE_ADDR=address)


def sign_up(client, name, password=PASSWORD):
    fields = {"username": name, "password1": password, "password2": password}
    return client.post("/sign-up/", fields)


def link_for(name):
    return account(name).splitlines()[-1].removeprefix(CLUB)


def choose_password(client, link, password=NEW):
    fields = {"new_password1": password, "new_password2": password}
    return client.post(link, fields)


def lock_out():
    for name in ("keeper", "Keeper", "KEEPER", " keeper ", "ｋeeper"):
        response = sign_in(name, "a wrong guess")
    return response


@pytest.mark.parametrize("name", ["keeper", "Keeper", " KEEPER ", "\ufeffkeeper"])
def test_a_name_signs_in_however_it_is_typed(keeper, name):
    assert sign_in(name).url == "/"


def test_a_wrong_name_and_a_wrong_password_get_the_same_answer(keeper):
    assert "do not match" in text(sign_in(password="wrong"))
    assert text(sign_in("nobody")) == text(sign_in(password="wrong"))


@pytest.mark.parametrize("name", ["", "a\0b", "ﷺ" * 100, "x" * 5_000], ids=range(4))
def test_a_strange_name_gets_the_form_again(name):
    assert sign_in(name, next="\0").status_code == 200


def test_signing_in_leads_only_to_our_own_pages(keeper):
    assert sign_in(next="https://other.example/").url == "/"


def test_five_failures_in_any_case_lock_the_name_in_every_case(keeper):
    assert "paused for 15 minutes" in text(lock_out())
    assert {sign_in(name).status_code for name in ("keeper", "kEEPER", "keeper ")} == {429}


def test_a_name_with_no_account_is_locked_alike_so_the_lock_gives_nothing_away():
    assert lock_out().status_code == 429


def test_the_lock_is_on_name_and_address_together(keeper):
    User.objects.create_user("neighbour", password=PASSWORD)
    lock_out()
    assert sign_in("neighbour").status_code == 302
    assert sign_in(address="192.0.2.2").status_code == 302
    assert sign_in().status_code == 429


def test_the_lock_lifts_after_15_minutes_even_for_someone_who_kept_trying(keeper):
    lock_out()
    for minutes, status in ((14, 429), (2, 302)):
        AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=minutes))
        assert sign_in().status_code == status


def test_a_mistyped_password_is_not_kept(keeper):
    sign_in(password="nearly-the-password")
    assert "nearly-the-password" not in str(AccessAttempt.objects.values().get())


def test_signing_out_ends_the_session(gm):
    gm.post("/sign-out/")
    assert gm.get("/").url == "/sign-in/?next=/"


def test_sign_up_is_closed_unless_opened(stranger):
    assert "Make an account" not in text(stranger.get("/sign-in/"))
    assert sign_up(stranger, "keeper").status_code == 404
    assert not User.objects.exists()


def test_open_sign_up_makes_an_account_and_signs_it_in(stranger, settings):
    settings.SIGN_UP_OPEN = True
    assert "Make an account" in text(stranger.get("/sign-in/"))
    sign_up(stranger, " Zoe\u0308 ")
    assert stranger.get("/").status_code == 200
    assert sign_in("ZOË").status_code == 302


@pytest.mark.parametrize(
    ("name", "password", "reason"),
    [
        ("KEEPER", PASSWORD, "already exists"),
        ("two words", PASSWORD, "only letters"),
        ("newcomer", "password", "too common"),
    ],
)
def test_a_refused_sign_up_says_why(keeper, stranger, settings, name, password, reason):
    settings.SIGN_UP_OPEN = True
    assert reason in text(sign_up(stranger, name, password))
    assert User.objects.count() == 1


def test_sign_up_pauses_at_the_hours_limit_and_the_host_can_still_add_an_account(settings):
    settings.SIGN_UP_OPEN = True
    User.objects.bulk_create(User(username=f"gm{n}") for n in range(limits.SIGN_UPS_AN_HOUR - 1))
    assert sign_up(Client(), "last").status_code == 302
    refusal = sign_up(Client(), "late")
    assert "30 new accounts an hour" in text(refusal)
    assert 'value="late"' in refusal.content.decode()
    assert not User.objects.filter(username="late").exists()
    assert account("invited").startswith("Added")

    User.objects.update(date_joined=F("date_joined") - timedelta(hours=1))
    assert sign_up(Client(), "late").status_code == 302


def test_the_command_adds_an_account_whose_link_works_once(stranger):
    assert account("Keeper").startswith("Added keeper.")
    link = link_for("keeper")
    assert "too short" in text(choose_password(stranger, link, "short"))
    assert choose_password(stranger, link).url == "/"
    assert stranger.get("/").status_code == 200
    assert sign_in(password=NEW).status_code == 302
    assert "has been used, or is too old" in text(Client().get(link))


def test_the_command_resets_a_password_only_when_its_link_is_used(keeper, stranger):
    link = link_for("KEEPER")
    assert User.objects.get().check_password(PASSWORD)
    choose_password(stranger, link)
    assert User.objects.get().check_password(NEW)


def test_the_links_token_is_never_in_a_path_where_logs_would_keep_it(keeper, stranger):
    path, token = link_for("keeper").split("?token=")
    assert "New password" in text(stranger.get(path, {"token": token}))
    assert "has been used, or is too old" in text(Client().get(path))


@pytest.mark.parametrize("stuck_on", ["", ".", ").", "%E2%80%9D", "?utm_source=chat"])
def test_the_link_survives_a_preview_another_browser_and_punctuation(keeper, stuck_on):
    link = link_for("keeper") + stuck_on
    shown = Client().get(link)
    assert "New password" in text(shown)
    assert not Session.objects.exists()
    assert choose_password(Client(), link).url == "/"


def test_a_laptops_gm_can_be_given_a_password(stranger):
    user = laptop.gm()
    choose_password(stranger, link_for("GM"))
    assert sign_in("gm", NEW).status_code == 302
    assert User.objects.get() == user


@pytest.mark.parametrize("name", ["", "two words", "x" * 151], ids=range(3))
def test_the_command_refuses_a_name_that_could_not_sign_in(name):
    with pytest.raises(CommandError, match="That name cannot be used"):
        account(name)


def test_the_command_is_not_for_a_laptop(settings):
    settings.HOSTED_URL = ""
    with pytest.raises(CommandError, match="Set LOREMARK_URL"):
        account("keeper")


def test_a_change_of_password_needs_the_old_one_and_signs_other_devices_out(keeper):
    here, there = Client(), Client()
    sign_in(client=here)
    sign_in(client=there)
    new = {"new_password1": NEW, "new_password2": NEW}
    assert "incorrectly" in text(here.post("/password/", new | {"old_password": "wrong"}))
    changed = here.post("/password/", new | {"old_password": PASSWORD}, follow=True)
    assert "Your password is changed" in text(changed)
    assert there.get("/").status_code == 302
    assert sign_in(password=NEW).status_code == 302


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(("names", "made"), [(range(36), 30), ([1] * 6, 1)], ids=["many", "alike"])
def test_sign_ups_at_once_keep_to_the_limit_and_to_one_of_a_name(settings, names, made):
    settings.SIGN_UP_OPEN = True
    answers = at_once(lambda name: sign_up(Client(), f"gm{name}"), names)
    assert statuses(answers) == [200] * (len(names) - made) + [302] * made
    assert User.objects.count() == made


def test_one_address_can_fail_with_only_so_many_names(keeper, monkeypatch):
    monkeypatch.setattr(limits, "FAILED_SIGN_INS_AN_ADDRESS", 3)
    answers = [sign_in(f"name{number}") for number in range(5)]
    assert "from this network is paused" in text(answers[-1])
    assert AccessAttempt.objects.count() == 3
    assert sign_in(address="192.0.2.2").status_code == 302


def test_the_shelf_says_who_is_signed_in(other_gm):
    assert "Signed in as other-gm" in text(other_gm.get("/"))


def test_the_command_lists_the_accounts(table, keeper):
    account("keeper", "--disable")
    rows = [line.split("\t")[:3] for line in account().splitlines()[1:]]
    assert rows == [["gm", "enabled", "1"], ["keeper", "disabled", "0"]]


def test_a_disabled_account_has_no_way_in_until_it_is_enabled(keeper, stranger):
    sign_in(client=stranger)
    link = link_for("keeper")
    assert account("Keeper", "--disable") == "Disabled keeper.\n"
    assert stranger.get("/").status_code == 302
    assert sign_in().status_code == 200
    assert "does not work" in text(choose_password(Client(), link))
    with pytest.raises(CommandError, match="--enable first"):
        account("keeper")
    account("keeper", "--enable")
    assert sign_in().status_code == 302


def test_an_account_with_campaigns_is_deleted_only_once_it_is_disabled(table, player, other_gm):
    others = Table.start(other_gm).campaign
    with pytest.raises(CommandError, match="has campaigns"):
        account("gm", "--delete")
    account("gm", "--disable")
    assert account("gm", "--delete") == "Deleted gm.\n"
    assert (Campaign.objects.get(), User.objects.get()) == (others, others.owner)


@pytest.mark.parametrize("words", [("--delete",), ("nobody", "--disable")])
def test_a_change_needs_an_account_that_there_is(keeper, words):
    with pytest.raises(CommandError, match="no such account"):
        account(*words)


@pytest.mark.parametrize("who", ["gm", "player"])
def test_play_renews_a_session_and_not_at_every_request(table, who, request):
    phone = table.seen_by(request.getfixturevalue(who))
    Session.objects.update(expire_date=timezone.now() + timedelta(days=3))
    assert phone.get().cookies["loremark_session"]["max-age"] == 365 * 24 * 60 * 60
    session = Session.objects.get(pk=phone.client.session.session_key)
    assert session.expire_date > timezone.now() + timedelta(days=364)
    assert "loremark_session" not in phone.get().cookies


def test_enabling_an_account_brings_back_no_old_session_or_link(keeper, stranger, gm):
    sign_in(client=stranger)
    link = link_for("keeper")
    account("keeper", "--disable")
    account("keeper", "--enable")
    assert (stranger.get("/").status_code, gm.get("/").status_code) == (302, 200)
    assert "does not work" in text(Client().get(link))


def test_enabling_an_account_that_is_enabled_signs_nobody_out(gm):
    account("gm", "--enable")
    assert gm.get("/").status_code == 200


def test_a_second_password_link_ends_the_first(keeper):
    first, second = link_for("keeper"), link_for("keeper")
    assert "does not work" in text(choose_password(Client(), first))
    assert choose_password(Client(), second).url == "/"
