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
        with_chips=faces.with_chips,
        deck_of=faces.deck_of,
        cards_text=faces.cards_text,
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


@page.app_errorhandler(HTTPException)
def refused(error: HTTPException) -> Answer:
    return render_template("refused.html", message=error.description), error.code or 500


@page.app_errorhandler(simcore.InputError)
def impossible(error: Exception) -> Answer:
    is_stale = isinstance(error, analysis.Shelf.Stale)
    return render_template("refused.html", message=error), 409 if is_stale else 422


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
    form, problem = request.form, ""
    if request.method == "POST":
        try:
            return redirect(
                url_for(".game", key=_begun(kind, form), tab=kind.replace("play", "table")), 303
            )
        except simcore.InputError as error:
            problem = str(error)
    ticket = form.get("ticket") or secrets.token_hex()
    return render_template(
        "new.html", kind=kind, form=form, ticket=ticket, problem=problem
    ), 422 if problem else 200


def _begun(kind: str, form: Any) -> str:
    if kind == "play":
        return _shelf().new_match(form["ticket"], form["rules"], form["bots"], form["players"])
    names = form.getlist("name")
    me = dict(enumerate(names)).get(form.get("me", type=int), "") or (
        "?" if kind == "table" else ""
    )
    return _shelf().new_table(form["ticket"], form["rules"], names, me, form.get("colors", ""))


@page.route(f"{_GAME}/<any(table, scores):tab>", methods=["GET", "POST"])
def game(key: str, tab: str) -> Answer:
    opened, frames, problem, status = _opened(key), [], None, 200
    if request.method == "POST":
        try:
            frames = opened.tell(request.form["line"], request.form["version"])
        except simcore.InputError as error:
            problem, status = error, 409 if isinstance(error, analysis.Shelf.Stale) else 422
    view = opened.view()
    shown = {"key": key, "tab": tab, "view": view, "rules": view.game.rules}
    return render_template(f"{tab}.html", frames=frames, problem=problem, **shown), status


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
    return render_template("chances.html", course=_opened(key).course())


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
    goals, count = _shelf().goals(name)
    return render_template(
        "ask.html", name=name, rules=_shelf().rules[name], goals=goals, count=count
    )


@page.get("/answer")
def answer() -> Answer:
    name = request.args["rules"]
    found = _shelf().ask(name, request.args.getlist("goal"), request.args)
    return render_template("answer.html", hint=found, rules=_shelf().rules[name])
