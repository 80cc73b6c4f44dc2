"""What applies to every request: no cross-site changes, and strict headers."""

from flask import Flask, Response, request

from nqueens.web.problems import Problem

_POLICY = (
    "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'self'"
)


def install(app: Flask) -> None:
    app.before_request(_refuse_cross_site)
    app.after_request(_add_headers)


def _refuse_cross_site() -> None:
    if request.method in ("GET", "HEAD", "OPTIONS"):
        return
    # Browsers send Sec-Fetch-Site only to HTTPS and localhost. Scripts send neither header.
    if site := request.headers.get("Sec-Fetch-Site"):
        own = site in ("same-origin", "none")
    else:
        own = request.origin is None or request.origin.partition("://")[2] == request.host
    if not own:
        raise Problem(403, "This request came from another site. Use this app's own pages.")


def _add_headers(response: Response) -> Response:
    response.headers["Content-Security-Policy"] = _POLICY
    response.headers["X-Content-Type-Options"] = "nosniff"
    if response.status_code in (202, 503):
        response.headers["Retry-After"] = "2"
    if request.endpoint == "static" and response.status_code < 400:
        response.cache_control.immutable = True
    return response
