"""Serve a view's result as a page, and as the page's twin: the same data as JSON under /api."""

from collections.abc import Callable, Hashable, Sequence
from datetime import timedelta
from threading import Lock
from typing import Any, ClassVar, Protocol, TypeAlias, TypeVar
from urllib.parse import quote, urlencode

from cachetools import LRUCache, cached
from flask import Blueprint, current_app, jsonify, make_response, render_template, request, url_for
from werkzeug import Response

from nqueens import language

Json: TypeAlias = dict[str, Any]
_Saved: TypeAlias = tuple[bytes, int, list[tuple[str, str]]]  # a body, its status and its headers

_MOST_BYTES = 20_000_000  # some 500 pages of Steps
_LONGEST_LINK = 2000  # nginx refuses a response with more than 4 kB of headers


class Twinned(Protocol):
    template: ClassVar[str]

    @property
    def n(self) -> int | None: ...

    def as_json(self) -> Json: ...


View = TypeVar("View", bound=Callable[[], Twinned | Response])


def wants_json() -> bool:
    return request.path.startswith("/api/")


def twinned(
    blueprint: Blueprint, *rules: str, methods: Sequence[str] = ("GET",), cache: bool = False
) -> Callable[[View], View]:
    """Register the view as the blueprint's `page` at the rules, and as its `twin`.

    Use `cache` only if the responses depend on nothing but the address and the language.
    """

    def register(view: View) -> View:
        def respond() -> Response:
            result = view()
            return result if isinstance(result, Response) else render(result)

        answer = with_cache(respond) if cache else respond
        blueprint.add_url_rule(f"/api{rules[0]}", "twin", answer, methods=methods)
        for rule in rules:
            blueprint.add_url_rule(rule, "page", answer, methods=methods)
        return view

    return register


def with_cache(respond: Callable[[], Response]) -> Callable[[], Response]:
    def key() -> Hashable:
        return current_app.jinja_env, request.script_root, request.full_path, language.current.get()

    def size(saved: _Saved) -> int:
        return len(saved[0]) + 3 * len(request.full_path) + 1000  # anyone can send a long address

    @cached(LRUCache(_MOST_BYTES, size), key=key, lock=Lock())
    def saved() -> _Saved:
        response = respond()
        return response.data, response.status_code, response.headers.to_wsgi_list()

    # Debugging skips the cache, so that an edited template shows.
    return lambda: respond() if current_app.debug else Response(*saved())


def render(result: Twinned, status: int = 200, remark: str | None = None) -> Response:
    """A page shows the `remark` at its top."""
    if wants_json():
        return make_response(jsonify(result.as_json()), status)
    page = render_template(result.template, page=result, n=result.n, remark=remark)
    response = make_response(page, status)
    twin = here(url_for(".twin"))
    if len(twin) <= _LONGEST_LINK:
        response.headers["Link"] = f'<{twin}>; rel="alternate"; type="application/json"'
    return response


def here(path: str | None = None, **changes: str | None) -> str:
    """This request's own address, or its parameters at another path; safe in a header too."""
    values = request.args.to_dict() | changes
    query = urlencode({name: text for name, text in values.items() if text is not None}, safe=",")
    return f"{path or quote(request.script_root + request.path)}?{query}".rstrip("?")


def same_view(**parameters: Any) -> str:
    """The URL of this page, or of this twin, with other parameters."""
    return url_for(".twin" if wants_json() else ".page", **parameters)


def set_cookie(response: Response, name: str, value: str, age: timedelta | None = None) -> None:
    """For this app alone. With no `age`, it lasts until the browser is closed."""
    path = request.script_root or "/"
    response.set_cookie(name, value, age, path=path, httponly=True, samesite="Lax")
