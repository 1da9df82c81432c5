"""Who is let in."""

import secrets
from collections.abc import Collection

from flask import Flask, Response, abort, request
from werkzeug import Response as AnyResponse

MOST_REQUEST_BYTES = 16_384
_MONTH = 30 * 24 * 3600
# Unlike a redirect, this makes the next request our own, so that it brings the cookie.
_WELCOME = '<!doctype html><meta http-equiv="refresh" content="0; url=/"><a href="/">meldlab</a>'
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def guard(app: Flask, hosts: Collection[str], secret: str | None) -> None:
    """With a secret, a browser must once have come by the link that holds it."""
    app.config["MAX_CONTENT_LENGTH"] = MOST_REQUEST_BYTES

    def is_secret(given: str | None) -> bool:
        return bool(secret and given) and secrets.compare_digest(
            f"{given}".encode(), f"{secret}".encode()
        )

    @app.before_request
    def check() -> AnyResponse | None:
        if request.host.partition(":")[0].lower() not in hosts:
            abort(403, "This page answers only at the address that `meldlab serve` printed.")
        cookie = f"meldlab{request.host.partition(':')[2]}"  # cookies know no ports
        if request.method == "GET" and is_secret(request.args.get("key")):
            welcome = app.make_response(_WELCOME)
            welcome.set_cookie(cookie, f"{secret}", _MONTH, httponly=True, samesite="Strict")
            return welcome
        if _is_from_elsewhere():
            abort(
                403, "Requests from other sites are refused. Type the address, or use a bookmark."
            )
        if secret and not is_secret(request.cookies.get(cookie)):
            abort(403, "Scan the code, or follow the link, that `meldlab serve --share` printed.")
        if max(request.content_length or 0, len(request.query_string)) > MOST_REQUEST_BYTES:
            abort(413, f"A request can be at most {MOST_REQUEST_BYTES:,} bytes long.")
        return None

    @app.after_request
    def restrict(response: Response) -> Response:
        response.headers.update(_HEADERS)
        response.headers.setdefault("Cache-Control", "no-store")
        return response


def _is_from_elsewhere() -> bool:
    """Browsers say so outright only to loopback and HTTPS, and elsewhere name the page."""
    named = [request.headers[name] for name in ("Origin", "Referer") if name in request.headers]
    if any(not f"{address}/".startswith(request.host_url) for address in named):
        return True
    return request.headers.get("Sec-Fetch-Site", "none") not in ("same-origin", "none")
