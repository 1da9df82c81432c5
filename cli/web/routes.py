"""Each address, as a call to the shelf and a template."""

import io
import mimetypes
import secrets
from collections.abc import Collection
from typing import Any

from flask import (
    Blueprint,
    Flask,
    abort,
    current_app,
    redirect,
    render_template,
    request,
    send_file,
    url_for,
)
from flask.typing import ResponseReturnValue as Answer
from markupsafe import escape
from werkzeug.exceptions import HTTPException

import analysis
import simcore
from cli.web import faces
from cli.web.guard import guard

page = Blueprint("page", __name__)
_GAME = "/game/<key>"
# Windows takes these from its registry, which other programs change. A browser then refuses them.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def app_for(shelf: Any, hosts: Collection[str], secret: str | None = None) -> Flask:
    for ending, kind in _TYPES.items():
        mimetypes.add_type(kind, ending)
    app = Flask(__package__)
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.globals.update(
        face_of=faces.face_of,
        with_chips=lambda text, rules: faces.with_chips(shelf.worded(text, rules), rules.palette),
        new_ticket=secrets.token_hex,
        space_of=faces.space_of,
        deck_of=faces.deck_of,
        across=faces.across,
        shelf=shelf,
    )
    app.config["SHELF"] = shelf
    guard(app, hosts, secret)
    app.register_blueprint(page)
    return app


def _shelf() -> Any:
    return current_app.config["SHELF"]


def _opened(key: str) -> Any:
    return (
        _shelf().open(key)
        if key in _shelf()
        else abort(404, "That game is not in the folder. It may have been deleted.")
    )


def _plain(error: Exception) -> str:
    return _shelf().without_commands(getattr(error, "reason", str(error))) or "That cannot be done."


@page.app_errorhandler(HTTPException)
def refused(error: HTTPException) -> Answer:
    return render_template("refused.html", message=error.description), error.code or 500


@page.app_errorhandler(simcore.InputError)
def impossible(error: Exception) -> Answer:
    is_stale = isinstance(error, analysis.Shelf.Stale)
    return render_template("refused.html", message=_plain(error)), 409 if is_stale else 422


@page.app_errorhandler(analysis.Shelf.Pending)
def pending(error: Any) -> Answer:
    return render_template("pending.html", share=error.share), 202


@page.get("/")
def home() -> Answer:
    return render_template(
        "home.html", games=_shelf().games(), deleted=_shelf().games(deleted=True)
    )


@page.route("/new/<any(scores, table, play):kind>", methods=["GET", "POST"])
def new(kind: str) -> Answer:
    """The form is fetched again when another game is chosen, for each has its own choices."""
    form, problem = request.values, ""
    name = form.get("rules", next(iter(_shelf().rules)))
    setup = _shelf().setup(_shelf().rules_named(name))
    if request.method == "POST":
        try:
            return _to_game(_begun(kind, form), kind.replace("play", "table"))
        except simcore.InputError as error:
            problem = _plain(error)
    shown = {"kind": kind, "form": form, "game": name, "setup": setup, "problem": problem}
    return render_template("new.html", **shown), 422 if problem else 200


def _begun(kind: str, form: Any) -> str:
    phases = form.getlist("phase") if "has_phases" in form else None
    rules = _shelf().rules_for(form["rules"], form, phases)
    if kind == "play":
        return _shelf().new_match(form["ticket"], rules, form["bots"], form["players"])
    names = form.getlist("name")
    me = dict(enumerate(names)).get(form.get("me", type=int), "").strip()
    if kind == "table" and not me:
        raise simcore.InputError("Mark your own name as \u201cMe\u201d.")
    return _shelf().new_table(form["ticket"], rules, names, me)


def _to_game(key: str, tab: str) -> Answer:
    return redirect(url_for(".game", key=key, tab=tab), 303)


@page.route(f"{_GAME}/<any(table, scores):tab>", methods=["GET", "POST"])
def game(key: str, tab: str) -> Answer:
    opened, form, status = _opened(key), request.form, 200
    shown: dict[str, Any] = {"key": key, "tab": tab, "frames": [], "problem": None}
    if request.method == "POST":
        line = _shelf().as_typed(form["line"], opened.rules) if "typed" in form else form["line"]
        try:
            shown["frames"] = opened.tell(line, form["version"])
        except analysis.Shelf.Asked as topic:
            shown["asked"] = str(topic)
        except simcore.InputError as error:
            is_worded = "typed" in form and not getattr(error, "readings", None)
            reason = str(error) if is_worded else _plain(error)
            shown |= {"problem": error, "reason": reason, "line": line}
            status = 409 if isinstance(error, analysis.Shelf.Stale) else 422
    view = opened.view()
    return render_template(f"{tab}.html", view=view, rules=view.game.rules, **shown), status


@page.post(f"{_GAME}/rematch")
def rematch(key: str) -> Answer:
    tab = "table" if _opened(key).sheet.formatter.me is not None else "scores"
    return _to_game(_shelf().rematch(key, request.form["ticket"]), tab)


@page.post(f"{_GAME}/play-on/<int:step>")
def play_on(key: str, step: int) -> Answer:
    form = request.form
    return _to_game(_shelf().play_on(key, form["ticket"], step, form.get("line", "")), "table")


@page.get(f"{_GAME}/standing")
def standing(key: str) -> Answer:
    return escape(_shelf().standing(key))


@page.get(f"{_GAME}/version")
def version(key: str) -> Answer:
    return _opened(key).version


@page.get(f"{_GAME}/hint")
def hint(key: str) -> Answer:
    opened, step = _opened(key), request.args.get("step", type=int)
    found = (
        opened.hint(request.args["version"]) if step is None else _shelf().hint_in_review(key, step)
    )
    return render_template("hint.html", hint=found, rules=opened.rules, is_live=step is None)


@page.get(f"{_GAME}/lesson")
def lesson(key: str) -> Answer:
    opened = _opened(key)
    return render_template(
        "lesson.html", lesson=opened.lesson(request.args["version"]), rules=opened.rules
    )


@page.get(f"{_GAME}/chances")
def chances(key: str) -> Answer:
    return render_template("chances.html", course=_opened(key).course(), rules=_opened(key).rules)


@page.get(f"{_GAME}/review")
def review(key: str) -> Answer:
    view = _opened(key).view()
    return render_template("review.html", key=key, tab="review", view=view, rules=view.game.rules)


@page.get(f"{_GAME}/step")
def step(key: str) -> Answer:
    view, walk = _opened(key).view(), _shelf().review(key, request.args.get("step", type=int))
    return render_template(
        "step.html",
        key=key,
        walk=walk,
        view=view,
        rules=view.game.rules,
        is_trying="try" in request.args,
    )


@page.get(f"{_GAME}/download.<any(toml, csv):ending>")
def download(key: str, ending: str) -> Answer:
    opened = _opened(key)
    name = f"{opened.name}.{ending}"
    return send_file(io.BytesIO(opened.download(ending)), as_attachment=True, download_name=name)


@page.post(f"{_GAME}/delete")
def delete(key: str) -> Answer:
    _shelf().delete(key)
    return redirect(url_for(".home"), 303)


@page.post(f"{_GAME}/restore")
def restore(key: str) -> Answer:
    _shelf().restore(key)
    return redirect(url_for(".home"), 303)


@page.get("/ask")
def ask() -> Answer:
    name = request.args.get("rules", next(iter(_shelf().rules)))
    rules = _shelf().rules_named(name)
    goals, count, fields = _shelf().question(rules)
    return render_template(
        "ask.html", name=name, rules=rules, goals=goals, count=count, fields=fields
    )


@page.get("/answer")
def answer() -> Answer:
    rules = _shelf().rules_named(request.args["rules"])
    found = _shelf().ask(rules, request.args.getlist("goal"), request.args)
    return render_template("answer.html", hint=found, rules=rules)
