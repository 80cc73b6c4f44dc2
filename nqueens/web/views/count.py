"""/count: start, watch and cancel the count that numbers an n's solutions."""

import re
from contextlib import suppress
from dataclasses import dataclass
from typing import ClassVar

from flask import Blueprint, redirect, request, url_for
from werkzeug import Response

from nqueens import limits
from nqueens.counting.catalog import Status
from nqueens.errors import MissingNumbaError
from nqueens.web import params
from nqueens.web.lookup import solutions_link
from nqueens.web.problems import Problem
from nqueens.web.services import numbering_if_ready, services
from nqueens.web.twins import Json, render, twinned, wants_json
from nqueens.wording.counting import store_trouble

blueprint = Blueprint("count", __name__)

_OWN_PATH = re.compile(r"/(?!/)[\w/.~%+?&=,-]{0,1000}", re.ASCII)


@dataclass(frozen=True)
class CountPage:
    template: ClassVar = "count.html"

    n: int
    status: Status
    warning: str | None
    needed: bool = False  # shown in place of a page that has to wait for the numbering

    def as_json(self) -> Json:
        status = self.status
        return {"state": status.state, "progress": status.progress, "total": status.total}


def count_page(n: int, *, needed: bool = False) -> CountPage:
    catalog = services().catalog
    status = catalog.status(n) if n <= limits.COUNT_ON_PAGE else Status("idle", 0.0)
    trouble = catalog.store.trouble
    return CountPage(n, status, store_trouble(trouble) if trouble else None, needed)


@twinned(blueprint, "/count", methods=("GET", "POST", "DELETE"))
def show() -> CountPage | Response:
    n, catalog = params.size(), services().catalog
    if request.method in ("GET", "HEAD"):
        with suppress(MissingNumbaError):  # only a POST is refused for that
            numbering_if_ready(n)
        return count_page(n)
    if n > limits.COUNT_ON_PAGE:
        command = f" In a terminal, try “nqueens count {n}”." * (n <= limits.COUNT)
        message = f"Pages count up to n={limits.COUNT_ON_PAGE}.{command}"
        raise Problem(400, message, links=[solutions_link(n)])

    if request.method == "DELETE" or "cancel" in request.form:  # a form can't send DELETE
        catalog.cancel(n)
    elif catalog.find(n) is None:
        catalog.start(n)
    if wants_json():
        page = count_page(n)
        return render(page, 202 if page.status.state == "running" else 200)
    back = request.form.get("back", "")
    return redirect(back if _OWN_PATH.fullmatch(back) else url_for(".page", n=n), 303)
