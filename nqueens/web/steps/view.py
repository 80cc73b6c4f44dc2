"""/steps: one step of the lesson. /steps.svg and /steps/code send its picture and its code."""

from typing import cast

from flask import Blueprint, redirect, request
from werkzeug import Response

from nqueens import inputs, limits
from nqueens.errors import InputError
from nqueens.language import ENGLISH, _, speaking
from nqueens.tracing import lesson
from nqueens.tracing.methods import DEFAULT, METHODS
from nqueens.tracing.trace import JUMPS, Jump, Trace
from nqueens.web import params
from nqueens.web.diagram import render_svg
from nqueens.web.params import solutions_link
from nqueens.web.problems import Link, Problem
from nqueens.web.services import claim_if_large
from nqueens.web.sizes import asked_size
from nqueens.web.steps.page import TOUR, LessonAddress, Place, StepsPage
from nqueens.web.twins import same_view, set_cookie, twinned, wants_json

blueprint = Blueprint("steps", __name__)

_MOST_JUMPS = 500
_EXTENSIONS = {"python": "py", "java": "java", "cpp": "cpp"}


@twinned(blueprint, "/steps", cache=True)  # a class plays the same steps
def show() -> StepsPage | Response:
    address, trace, number = _requested()
    if (jumps := params.read("then", _jumps)) is not None:
        return redirect(same_view(**address.parameters, step=trace.after(number, jumps)))
    return StepsPage(address, trace, number, compared=not wants_json())


@blueprint.get("/steps.svg")
def picture() -> Response:
    requested = _requested()
    with speaking(ENGLISH):  # as every download is
        page = StepsPage(*requested, compared=False)
    return render_svg("steps.svg", page=page)


@blueprint.get("/steps/code")
def code() -> Response:
    method = METHODS[params.choice("method", METHODS, DEFAULT.name)]
    listing = method.listing_in(params.choice("code", params.CODES, params.DEFAULT_CODE))
    response = Response(listing.source, mimetype="text/plain")
    filename = f"queens-{method.name}.{_EXTENSIONS[listing.code]}"
    response.headers.set("Content-Disposition", "attachment", filename=filename)
    return response


@blueprint.after_request
def remember(response: Response) -> Response:
    """Keep the code's language and the tour's stop, for the links that lead back here."""
    if request.endpoint == "steps.page" and response.status_code == 200:
        parameters = _address().parameters
        for name in "code", "tour":
            value = str(parameters[name] or "")
            if value != request.cookies.get(f"steps-{name}", ""):
                set_cookie(response, f"steps-{name}", value)
    return response


@blueprint.app_template_global()
def remembered(name: str) -> str | None:
    value = request.cookies.get(f"steps-{name}")
    choices = params.CODES if name == "code" else map(str, range(1, len(TOUR) + 1))
    return value if value in choices else None


def _address() -> LessonAddress:
    """A stop of the tour gives the defaults."""
    stop = params.number("tour", optional=True)
    if stop is not None and not 1 <= stop <= len(TOUR):
        raise Problem(404, _("The tour has stops 1 to %(last)s.", last=len(TOUR)), "tour")
    usual = TOUR[stop - 1] if stop else Place(params.DEFAULT_N, DEFAULT.name)
    n = params.size(limits.STEPS) if "n" in request.args else usual.n
    method = METHODS[params.choice("method", METHODS, usual.method)]
    seed = params.number("seed", optional=True)
    code = params.choice("code", params.CODES, params.DEFAULT_CODE)
    if seed is None:
        seed = lesson.DEFAULT_SEED
    return LessonAddress(n, method, seed, code, stop, asked_size(n))


def _requested() -> tuple[LessonAddress, Trace, int]:
    """The address, its trace and the step's number."""
    address, most = _address(), limits.STEPS
    if (n := address.n) > most:
        message = _(
            "Steps goes from n=1 to n=%(most)s, not to %(n)s. Beyond that, the plain search "
            "can take millions of placements to reach its first solution.",
            most=most,
            n=n,
        )
        largest = Link(_("Watch n=%(n)s", n=most), address._replace(n=most, asked=n).url())
        raise Problem(400, message, links=[largest, solutions_link(n)])
    if not lesson.is_ready(n):
        claim_if_large(n)
    trace = lesson.trace_of(address.method, n, address.seed)
    if (number := params.number("step")) is None:
        number = address.usual_step
    if not 1 <= number <= trace.total:
        message = _(
            "There is no step %(step)s. With this method and n=%(n)s, the steps go from 1 to "
            "%(total)s.",
            step=number,
            n=n,
            total=trace.total,
        )
        raise Problem(404, message, "step")
    return address, trace, number


def _jumps(text: str) -> list[Jump]:
    names = text.replace(",", " ").split()
    if len(names) > _MOST_JUMPS:
        raise InputError(_("An address can hold up to %(most)s jumps.", most=_MOST_JUMPS))
    return [cast(Jump, inputs.choice("then", name, JUMPS)) for name in names]
