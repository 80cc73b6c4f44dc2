"""Choose a page's language: from ?lang=, then from the cookie, then from the browser."""

from datetime import timedelta

from flask import Flask, redirect, request
from werkzeug import Response

from nqueens import language
from nqueens.language import ENGLISH, LANGUAGES, pgettext
from nqueens.web.twins import here, set_cookie, wants_json

_NAME = "lang"  # of the parameter and of the cookie
_REMEMBERED = timedelta(days=365)


def install(app: Flask) -> None:
    app.before_request(_choose)
    app.after_request(_add_headers)
    app.teardown_request(_forget)


def _choose() -> Response | None:
    language.current.set(ENGLISH if wants_json() else _preferred())
    # A browser gets the cookie instead, or the address would choose again whenever it is used.
    is_browser = "text/html" in request.accept_mimetypes.values()
    if is_browser and request.endpoint and not wants_json() and _known(request.args.get(_NAME, "")):
        if _NAME in request.cookies:
            return redirect(here(lang=None, tried=None), 307)
        if "tried" not in request.args:  # it may refuse cookies, and then needs the address
            return redirect(here(tried="1"), 307)
    return None


def _preferred() -> str:
    if _NAME in request.args:
        return _known(request.args[_NAME]) or ENGLISH
    accepted = (tag for tag, quality in request.accept_languages if quality > 0)
    tags = request.cookies.get(_NAME, ""), *accepted
    return next(filter(None, map(_known, tags)), ENGLISH)


def _known(tag: str) -> str | None:
    """Our language for a tag such as zh-CN."""
    code = tag.strip().lower().replace("_", "-").partition("-")[0]
    return code if code in LANGUAGES else None


def _add_headers(response: Response) -> Response:
    if wants_json() or request.endpoint == "static":
        return response
    response.vary.add("Accept-Language")
    # Only Back reuses the answer to a POST, and a changed cookie would make it ask to send again.
    if request.method != "POST":
        response.vary.add("Cookie")
    if response.mimetype == "text/html":
        response.headers["Content-Language"] = language.current.get()
    if asked := _known(request.args.get(_NAME, "")):
        set_cookie(response, _NAME, asked, _REMEMBERED)
    return response


def _forget(error: BaseException | None) -> None:
    language.current.set(ENGLISH)  # this thread's next visitor may read another


def others() -> list[tuple[str, str, str]]:
    """The code, name and address of this page in each other language."""
    found = []
    for code in LANGUAGES:
        if code != language.current.get():
            with language.speaking(code):
                name = pgettext("the name of this language, in itself", "English")
            found.append((code, name, here(lang=code)))
    return found
