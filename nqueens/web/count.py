"""/count: start, watch or cancel a count. When it ends, every solution for n has a number."""

import re
from contextlib import suppress

from flask import Blueprint, redirect, request, url_for
from werkzeug import Response

from nqueens import limits
from nqueens.errors import MissingNumbaError
from nqueens.language import _
from nqueens.web import params
from nqueens.web.counts import CountPage
from nqueens.web.services import numbering_if_ready, services
from nqueens.web.twins import render, twinned, wants_json

blueprint = Blueprint("count", __name__)

_OWN_PATH = re.compile(r"/(?!/)[\w/.~%+?&=,-]{0,1000}", re.ASCII)


@twinned(blueprint, "/count", methods=("GET", "POST", "DELETE"))
def show() -> CountPage | Response:
    n, catalog = params.size(limits.COUNT_ON_PAGE), services().catalog
    if request.method in ("GET", "HEAD"):
        with suppress(MissingNumbaError):  # only a POST is refused for that
            numbering_if_ready(n)
        return CountPage(n)
    if n > limits.COUNT_ON_PAGE:
        message = _("This site counts solutions up to n=%(most)s.", most=limits.COUNT_ON_PAGE)
        raise params.too_large(n, message, f"nqueens count {n}" if n <= limits.COUNT else None)

    if request.method == "DELETE" or "cancel" in request.form:  # a form can't send DELETE
        catalog.cancel(n)
    elif catalog.find(n) is None:
        catalog.start(n)
    if wants_json():
        page = CountPage(n)
        return render(page, 202 if page.status.state == "running" else 200)
    back = request.form.get("back", "")
    return redirect(back if _OWN_PATH.fullmatch(back) else url_for(".page", n=n), 303)
