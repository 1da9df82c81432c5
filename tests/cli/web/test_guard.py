"""Who is let in, and what a request can and cannot reach."""

import itertools
import mimetypes
import os
import re
import signal
import subprocess
import sys
import urllib.request
from http.cookiejar import CookieJar
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urlencode

import pytest

import analysis
from cli.web.routes import app_for
from simcore import Game, InputError, load_rules
from tests.support import MELDLAB, run, snapshot

CARD = r"\b(?:[RBGY](?:[0-9]+|D)|[WSJ])\b"
NEW = {"ticket": "1", "rules": "Phase 10", "bots": "Expert", "players": "4"}


@pytest.fixture
def client(shelf):
    return app_for(shelf, {"localhost"}).test_client()


def version_in(page):
    return re.search('data-version="(.*?)"', page.text)[1]


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "elsewhere.test"},
        {"Host": "localhost.elsewhere.test"},
        {"Origin": "http://localhost:1"},
        {"Origin": "http://localhost.elsewhere.test"},
        {"Origin": "null"},
        {"Referer": "http://elsewhere.test/http://localhost/"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_another_host_or_site_is_refused(client, headers):
    assert client.get("/", headers=headers).status_code == 403
    assert client.post("/new/play", data=NEW, headers=headers).status_code == 403
    assert not list(Path("games").iterdir())
    assert (
        client.post("/new/play", data=NEW, headers={"Origin": "http://localhost"}).status_code
        == 303
    )


def test_a_shared_page_needs_its_secret_link():
    """Loopback stands in for the local network."""
    program = (
        "import cli.web.network as n; "
        "n.local_addresses = lambda: [n.LocalAddress('lo', '127.0.0.1', False)]; "
        "from cli.main import meldlab; meldlab()"
    )
    words = [sys.executable, "-c", program, "serve", "games", "--share", "--port=0", "--no-browser"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True, encoding="utf-8") as server:
        try:
            said = "".join(itertools.takewhile(lambda line: "Ctrl-C" not in line, server.stdout))
            home, key = re.search(r"(http://\S+/)\?key=(\S{20,})", said).groups()
            phone = urllib.request.build_opener(
                urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor(CookieJar())
            )
            for address in (
                home,
                f"{home}?key={key[:-1]}",
                f"{home}static/page.js",
                f"{home}?key=%C3%A9",
            ):
                with pytest.raises(HTTPError, match="403"):
                    phone.open(address)
            phone.open(f"{home}?key={key}")
            assert b"Keep the score" in phone.open(home).read() and said.count("█") > 100
        finally:
            server.kill()


def test_no_request_names_a_path_or_a_policy_file(client):
    Path("evil.py").write_text("open('ran', 'w')")
    Path("rules.toml").write_text(analysis.rule_file("phase10"))
    analysis.play(seed=1, out="outside.toml")
    Path("games/theirs.toml").write_text(
        Path("outside.toml").read_text().replace('"expert"', '"evil.py:x"')
    )
    before = snapshot(".")
    for field in (
        {"rules": "rules.toml"},
        {"bots": "evil.py:x"},
        {"bots": "learned:weights=evil.py"},
    ):
        assert client.post("/new/play", data=NEW | field).status_code == 422
    for key in ("outside", "..%2Foutside", "theirs", "theirs.toml"):
        assert client.get(f"/game/{key}/download.toml").status_code == 404
    assert client.get("/ask?rules=rules.toml").status_code == 422
    assert (
        client.get("/answer?rules=Phase+10&position=outside.toml&policy=evil.py:x").status_code
        == 422
    )
    assert client.get(re.search(r"/game/\w+/table", client.get("/").text)[0]).status_code == 422
    assert snapshot(".") == before
    client.post("/new/play", data=NEW | {"ticket": "../../x"})
    assert len(list(Path("games").iterdir())) == 2


def test_a_form_that_is_sent_twice_begins_one_game(client):
    first, second = (client.post("/new/play", data=NEW).location for _ in range(2))
    assert first == second and len(list(Path("games").iterdir())) == 1


@pytest.mark.parametrize("rules", ["phase10", "tiles-classic", "tiles-quickplay", "mahjong"])
def test_the_bots_cards_never_reach_the_browser(client, shelf, rules):
    analysis.play(rules=rules, seed=123456789, out="games/one.toml")
    (game,) = shelf.games()
    address, kept = f"/game/{game.key}", shelf.open(game.key)
    for _ in range(6):
        page = client.get(f"{address}/table")
        with kept.dialogue() as match:
            pass
        # A redeal has no history, so the moves that everybody saw are handed over.
        seen = [made for made in match._round_so_far() if not made[1].verb.is_secret]
        true, match.game, match._round_so_far = match.game, match.game.redeal(0, 5), seen.copy
        assert client.get(f"{address}/table").text == page.text and "123456789" not in page.text
        del match._round_so_far
        match.game, line = true, re.search('data-line="(.*?)"', page.text)[1].replace("&#39;", "'")
        answer = client.post(f"{address}/table", data={"line": line, "version": version_in(page)})
        said = re.sub("<.*?>", "", answer.text)
        assert answer.status_code == 200 and not re.search(f"(Ann|Bo|Cy) draws {CARD}", said)
    assert isinstance(true, Game) and client.get(f"{address}/download.toml").status_code == 422
    assert client.get(f"{address}/download.csv").text.startswith("\ufeffround,name")


def test_sizes_have_limits_and_a_clear_refusal(client, monkeypatch):
    table = {"ticket": "1", "rules": "Phase 10", "name": ["Ann", "Bo"]}
    address = client.post("/new/scores", data=table).location
    told = {"version": version_in(client.get(address))}
    for answer, status, words in [
        (client.post(address, data=told | {"line": "R7 " * 200}), 422, "at most 500 characters"),
        (client.post(address, data=told | {"line": "x" * 20_000}), 413, "at most 16,384 bytes"),
        (
            client.post("/new/scores", data=table | {"ticket": "2", "name": ["A" * 25, "Bo"]}),
            422,
            "up to 24",
        ),
        (
            client.post("/new/scores", data=table | {"ticket": "2", "name": list("ABCDEFGHI")}),
            422,
            "2 to 8",
        ),
    ]:
        assert answer.status_code == status and words in answer.text
    monkeypatch.setattr("analysis.commands.serve.MAX_SHELVED", 1)
    assert "at most 1 games" in client.post("/new/play", data=NEW).text


def test_a_move_that_cannot_be_saved_is_not_shown(client, monkeypatch):
    address = client.post("/new/play", data=NEW).location
    before = client.get(address)
    line = re.search('data-line="(.*?)"', before.text)[1]

    def fail(*_):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr("analysis.storage.disk._write_through", fail)
        answer = client.post(address, data={"line": line, "version": version_in(before)})
    assert "No space left" in answer.text and client.get(address).text == before.text


def test_a_game_that_is_over_opens_again_and_other_files_stay(shelf):
    rules = load_rules("phase10", {"phases": ["set 2"]})
    match = analysis.play(rules=rules, seed=1, out="games/over.toml")
    while not match.over:
        match.enter(str(match.game.suggest("greedy")))
    Path("games/rules.toml").write_text("deck.skips = 0")
    keys = {game.name: game.key for game in shelf.games()}
    assert shelf.open(keys["over"]).download("toml") == Path("games/over.toml").read_bytes()
    with pytest.raises(InputError):
        shelf.delete(keys["rules"])
    assert Path("games/rules.toml").exists()


def test_a_tap_from_before_an_undo_is_stale(shelf):
    kept = shelf.open(shelf.new_table("1", load_rules(), ["Ann", "Bo"], ""))
    kept.tell("end Ann 0, Bo 50", first := kept.version)
    kept.tell("undo", kept.version)
    with pytest.raises(shelf.Stale):
        kept.tell("end Ann 0, Bo 50", first)


def test_a_port_that_is_taken_is_refused(address):
    result = run("serve", "games", "--no-browser", "--port", address.rpartition(":")[2])
    assert result.exit_code == 2 and "Name another with --port" in result.output


def test_scripts_keep_their_type_whatever_the_system_says(shelf):
    mimetypes.add_type("text/plain", ".js")
    answer = app_for(shelf, {"localhost"}).test_client().get("/static/page.js")
    assert answer.mimetype == "text/javascript"


def test_a_game_is_listed_again_after_a_read_that_failed(shelf, monkeypatch):
    shelf.new_table("1", load_rules(), ["Smith, Ann", "Bo"], "")

    def fail(*_):
        raise OSError(5, "Input/output error")

    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", fail)
        assert not shelf.games()[0].kind
    assert shelf.games()[0].about == "Smith, Ann and Bo: Phase 10"


def test_ctrl_c_does_not_wait_for_the_compiler(tmp_path):
    words = [*MELDLAB, "serve", "games", "--port=0", "--no-browser"]
    cold = os.environ | {"MELDLAB_CACHE": str(tmp_path / "cache")}
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True, env=cold) as server:
        try:
            address = re.search(r"http\S+", server.stdout.readline() + server.stdout.readline())[0]
            question = urlencode({"rules": "Phase 10", "goal": 1, "hand": "1 2 3 4 5 6 7 8 9 9"})
            browser = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            assert browser.open(f"{address}answer?{question}").status == 202
            server.send_signal(signal.SIGINT)
            assert server.wait() == 0
        finally:
            server.kill()
    assert not [path for path in (tmp_path / "cache").rglob("*") if "play_out" in path.name]
