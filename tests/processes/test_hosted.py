"""One hosted process on SQLite, alone and behind the nginx block of docs/hosting.md."""

import os
import re
import shutil
import socket
import ssl
import subprocess
from datetime import timedelta

import pytest
import yaml

from campaigns.hosting.expiry import LONGEST_WORK
from tests.processes.stream import Stream
from tests.processes.visitor import PASSWORD, SECRET_KEY, Visitor, eventually, refusal, signed_in
from tests.server import LOREMARK, ROOT, Server, command, environment, free_port, sql

CLUB = {"URL": "https://club.example", "SECRET_KEY": SECRET_KEY}
FROM_A_BROWSER = {"Host": "club.example", "Origin": "https://club.example"}
FROM_THE_PROXY = FROM_A_BROWSER | {"X-Forwarded-Proto": "https", "X-Forwarded-For": "192.0.2.7"}
NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hosted")
    assert command(folder, "migrate", **CLUB).returncode == 0
    return folder


@pytest.fixture(scope="module")
def server(folder):
    with Server(folder, "--host", "127.0.0.1", **CLUB) as server:
        yield server


def address_of_a_failed_sign_in(visitor, folder, name, **headers):
    visitor.get("/sign-in/")
    assert visitor.post("/sign-in/", {"username": name, "password": "no"}, **headers).status == 200
    query = "SELECT ip_address FROM axes_accessattempt WHERE username = ?"
    [(address,)] = sql(folder / "loremark.sqlite3", query, name)
    return address


@pytest.mark.parametrize("key", ["", "too short"])
def test_a_missing_secret_key_stops_the_start(tmp_path, key):
    line = refusal(command(tmp_path, "--port", 0, **CLUB | {"SECRET_KEY": key}))
    assert "set LOREMARK_SECRET_KEY" in line


@pytest.mark.parametrize("words", [["--port", 0], ["account", "keeper"]], ids=str)
def test_it_migrates_only_on_command(tmp_path, words):
    assert "Run: loremark migrate" in refusal(command(tmp_path, *words, **CLUB))


def test_lan_is_not_for_a_hosted_server(folder):
    assert "give --host" in refusal(command(folder, "--lan", **CLUB))


def test_the_deploy_check_is_clean_but_for_the_hosts_two_choices(folder):
    report = command(folder, "check", "--deploy", **CLUB).stderr
    assert re.findall(r"\((\w+\.[A-Z]\d+)\)", report) == ["security.W005", "security.W021"]


def test_it_prints_no_sign_in_link(server):
    assert server.link is None
    assert f"serving https://club.example on 127.0.0.1:{server.port}" in server.log.read_text()


def test_only_the_health_address_answers_over_plain_http(server):
    monitor = Visitor(server.port)
    assert monitor.get("/health/").text == "ok\n"
    assert monitor.get("/", Host="club.example").headers["Location"] == "https://club.example/"


def test_sign_ins_are_counted_against_the_address_that_the_proxy_names(server, folder):
    visitor = Visitor(server.port, headers=FROM_THE_PROXY)
    assert address_of_a_failed_sign_in(visitor, folder, "forwarded") == "192.0.2.7"


def test_only_the_trusted_proxy_is_believed(folder):
    with Server(folder, **CLUB, TRUSTED_PROXY="192.0.2.1") as server:
        assert Visitor(server.port, headers=FROM_THE_PROXY).get("/sign-in/").status == 301


@pytest.mark.parametrize("trusted", ["127.0.0.1", "*"])
def test_what_a_visitor_claims_before_the_proxys_own_word_is_not_believed(folder, trusted):
    headers = FROM_THE_PROXY | {"X-Forwarded-For": "192.0.2.9, 192.0.2.7"}
    with Server(folder, **CLUB, TRUSTED_PROXY=trusted) as server:
        visitor = Visitor(server.port, headers=headers)
        assert address_of_a_failed_sign_in(visitor, folder, f"claim{len(trusted)}") == "192.0.2.7"


def test_forms_work_at_an_address_whose_port_the_proxy_leaves_out(folder):
    """The documented block sends `$host`, which has no port."""
    url = "http://localhost:8564"
    with Server(folder, **CLUB | {"URL": url}) as server:
        visitor = Visitor(server.port, headers={"Host": "localhost", "Origin": url})
        assert address_of_a_failed_sign_in(visitor, folder, "with-a-port") == "127.0.0.1"


def test_logs_go_to_standard_output_without_queries(folder):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    argv, env = [*LOREMARK, "--port", "0"], environment(folder, **CLUB)
    with subprocess.Popen(argv, env=env, cwd=ROOT, **pipes) as process:
        try:
            port = int(re.search(r":(\d+)\.$", process.stdout.readline())[1])
            Visitor(port, headers=FROM_THE_PROXY).get("/join/?key=a-replaced-key")
        finally:
            process.kill()
        assert process.stdout.read().endswith(" WARNING django.request Not Found: /join/\n")
        assert process.stderr.read() == ""


def test_a_laptops_campaigns_move_in_by_export_or_by_backup(tmp_path):
    laptop, club = tmp_path / "laptop", tmp_path / "club"
    with Server(laptop) as server:
        gm = signed_in(server)
        state = gm.play(gm.start(), "won")
    for folder, words, variables in [
        (laptop, ["export", 1, tmp_path / "winter.json"], {}),
        (laptop, ["backup", tmp_path / "all.sqlite3"], {}),
        (club, ["migrate"], CLUB),
        (club, ["restore", tmp_path / "all.sqlite3"], CLUB),
        (club, ["import", tmp_path / "winter.json", "--user", "gm"], CLUB),
    ]:
        assert command(folder, *words, **variables).returncode == 0, words
    with Server(club, **CLUB) as server:
        gm = Visitor(server.port, headers=FROM_THE_PROXY)
        gm.claim_account(club, "gm", **CLUB)
        assert [gm.state(f"/campaigns/{n}/")["facts"] for n in (1, 2)] == [state["facts"]] * 2


def documented_nginx(folder, port, plain_port, upstream_port):
    """The doc's block, with nothing changed but its ports and folders."""
    doc = (ROOT / "docs/hosting.md").read_text(encoding="utf-8")
    block = re.search(r"```nginx\n(.*?)```", doc, re.DOTALL)[1]
    for old, new in {
        "listen 80;": f"listen 127.0.0.1:{plain_port};",
        "listen 443 ": f"listen 127.0.0.1:{port} ",
        "127.0.0.1:8420;": f"127.0.0.1:{upstream_port};",
        "/etc/ssl/loremark/": f"{folder}/",
        "/var/log/nginx/": f"{folder}/",
    }.items():
        assert old in block
        block = block.replace(old, new)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    main = f"daemon off; master_process off; pid {folder}/pid; error_log {folder}/main.log;"
    return f"{main} events {{}} http {{ access_log {folder}/access.log; {scratch}\n{block} }}"


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture
def proxy(tmp_path, folder):
    """A server behind nginx, a maker of browsers for it, and nginx's port for plain HTTP."""
    if not (NGINX and shutil.which("openssl") and os.name == "posix"):
        pytest.skip("needs nginx and openssl")
    request = "openssl req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem"
    subject = "-subj /CN=club.example -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(f"{request} {subject}".split(), cwd=tmp_path, check=True, capture_output=True)
    tls = ssl.create_default_context(cafile=tmp_path / "fullchain.pem")
    with Server(folder, **CLUB) as server:
        port, plain_port, config = free_port(), free_port(), tmp_path / "nginx.conf"
        config.write_text(documented_nginx(tmp_path, port, plain_port, server.port))
        with subprocess.Popen([NGINX, "-e", "stderr", "-c", config]) as nginx:
            try:
                eventually(lambda: is_listening(port))
                yield server, lambda: Visitor(port, tls=tls, headers=FROM_A_BROWSER), plain_port
            finally:
                nginx.kill()


def test_a_table_plays_through_the_documented_nginx_and_no_log_keeps_a_key(proxy, folder, tmp_path):
    server, browser, plain_port = proxy
    gm, guest = browser(), browser()
    password_link = browser().claim_account(folder, "keeper", **CLUB)
    gm.submit("/sign-in/", {"username": "Keeper", "password": PASSWORD})
    table = gm.start()
    share = gm.get(f"{table}share/")
    invite = re.search(r'value="(https://club.example/join/[^"]+)"', share.text)[1]
    assert Visitor(plain_port).get(invite, Host="club.example").headers["Location"] == invite
    assert guest.get(invite, Referer=invite).status == 200
    guest.submit(invite, {"name": "Player"})
    with Stream(gm, table) as stream:
        assert guest.play(table, "won") == gm.state(table)
        assert stream.next_event() > stream.first

    assert share.headers["Strict-Transport-Security"] == "max-age=31536000"
    assert all(gm.cookies[name]["secure"] for name in ("loremark_session", "loremark_csrf"))
    assert {reply.status for reply in guest.static_files(table).values()} == {200}
    assert gm.post("/import/", {"code": "x" * 2_000_000}).status == 422  # not nginx's 413
    assert "signed out" in guest.post("/import/", {"code": "x" * 20_000_000}).text
    claimed = {"X-Forwarded-For": "192.0.2.9"}
    assert address_of_a_failed_sign_in(browser(), folder, "direct", **claimed) == "127.0.0.1"

    server.kill()
    assert guest.get(invite).status == 502
    eventually(lambda: "GET /join/ 502" in (tmp_path / "loremark.log").read_text())
    logs = "".join(path.read_text() for path in [*tmp_path.glob("*.log"), server.log])
    assert not [link for link in (invite, password_link) if link.partition("=")[2] in logs]


def test_the_documented_server_has_all_its_file_handles_and_time_for_a_long_import():
    doc = (ROOT / "docs/hosting.md").read_text(encoding="utf-8")
    assert "LimitNOFILE" not in doc  # it would lower the hard limit
    hours = int(re.search(r"proxy_read_timeout (\d+)h;", doc)[1])
    assert timedelta(hours=hours) >= LONGEST_WORK


def test_compose_trusts_only_its_gateway_and_its_image_can_back_up_its_database():
    compose = yaml.safe_load((ROOT / "compose.yaml").read_bytes())
    [network] = compose["networks"]["default"]["ipam"]["config"]
    trusted = compose["services"]["loremark"]["environment"]["LOREMARK_TRUSTED_PROXY"]
    assert trusted == f"${{LOREMARK_TRUSTED_PROXY:-{network['gateway']}}}"
    version = compose["services"]["database"]["image"].removeprefix("postgres:")
    assert f"postgresql-client-{version} " in (ROOT / "Dockerfile").read_text(encoding="utf-8")
