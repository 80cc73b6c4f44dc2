"""/steps: one step of the lesson. /steps.svg and /steps/code send its picture and its code."""

from typing import cast

from flask import Blueprint, redirect, request
from markupsafe import Markup
from werkzeug import Response

from nqueens import inputs
from nqueens.errors import InputError
from nqueens.language import ENGLISH, _, speaking
from nqueens.tracing import lesson
from nqueens.tracing.methods import DEFAULT, METHODS
from nqueens.tracing.methods.min_conflicts import Repair
from nqueens.tracing.searches import SearchTrace
from nqueens.tracing.trace import JUMPS, Jump, Method, Trace
from nqueens.web import params
from nqueens.web.diagram import render_svg
from nqueens.web.params import solutions_link
from nqueens.web.problems import Link, Problem
from nqueens.web.services import claim_if_large
from nqueens.web.steps.page import TOUR, LessonAddress, Place, StepsPage, costs_section, tour
from nqueens.web.steps.pictures import ClashPlot, TreePicture, clash_plot, tree_picture
from nqueens.web.twins import same_view, twinned, wants_json
from nqueens.wording.steps import about_methods, describe_backtrack, describe_step

blueprint = Blueprint("steps", __name__)

_MOST_JUMPS = 500
_SOLUTIONS_SHOWN = 8
_EXTENSIONS = {"python": "py", "java": "java", "cpp": "cpp"}


@twinned(blueprint, "/steps", cache=True)  # a class plays the same steps
def show() -> StepsPage | Response:
    address, trace, number = _requested()
    if (jumps := params.read("then", _jumps)) is not None:
        return redirect(same_view(**address.parameters, step=trace.after(number, jumps)))
    return _page(address, trace, number, compared=not wants_json())


@blueprint.get("/steps.svg")
def picture() -> Response:
    requested = _requested()
    with speaking(ENGLISH):  # as every download is
        page = _page(*requested, compared=False)
    return render_svg("steps.svg", page=page)


@blueprint.get("/steps/code")
def code() -> Response:
    method = _method(DEFAULT.name)
    listing = method.listing_in(_code())
    response = Response(listing.source, mimetype="text/plain")
    filename = f"queens-{method.name}.{_EXTENSIONS[listing.code]}"
    response.headers.set("Content-Disposition", "attachment", filename=filename)
    return response


@blueprint.after_request
def remember(response: Response) -> Response:
    """Keep the code's language and the tour's stop, for the links that lead back here."""
    if request.endpoint == "steps.page" and response.status_code == 200:
        path = request.script_root or "/"
        for name in "code", "tour":
            value = request.args.get(name, "").strip().lower()
            if value != request.cookies.get(f"steps-{name}", ""):
                response.set_cookie(
                    f"steps-{name}", value, path=path, httponly=True, samesite="Lax"
                )
    return response


@blueprint.app_template_global()
def remembered(name: str) -> str | None:
    value = request.cookies.get(f"steps-{name}")
    choices = params.CODES if name == "code" else map(str, range(1, len(TOUR) + 1))
    return value if value in choices else None


def _page(address: LessonAddress, trace: Trace, number: int, *, compared: bool) -> StepsPage:
    state = address.method.state(trace.n, trace.at(number))
    picture: TreePicture | ClashPlot
    if isinstance(trace, SearchTrace):
        progress = lesson.progress(trace, number, _SOLUTIONS_SHOWN)
        picture = tree_picture(trace, number, progress.levels)
    else:
        progress, picture = None, clash_plot(cast(Repair, trace), number)
    first_visit = not (address.tour or request.args.keys() & {"step", "method"})
    return StepsPage(
        address,
        trace,
        state,
        backtrack=describe_backtrack(address.method, trace, number),
        sentence=describe_step(trace, state),
        progress=progress,
        picture=picture,
        about=about_methods(),
        first_step=address.url(),
        first_visit=first_visit,
        tour=tour(address) if first_visit or address.tour else [],
        method_links=_method_links(address, trace, number) if compared else {},
        costs=costs_section(address) if compared else Markup(),
    )


def _method_links(address: LessonAddress, trace: Trace, number: int) -> dict[str, str]:
    links = {}
    for name, other in METHODS.items():
        step = number if other is address.method else lesson.same_moment(trace, number, other)
        links[name] = address._replace(method=other).url(step or 1)
    return links


def _requested() -> tuple[LessonAddress, Trace, int]:
    """The address, its trace and the step's number. A stop of the tour gives the defaults."""
    stop = params.number("tour", optional=True)
    if stop is not None and not 1 <= stop <= len(TOUR):
        raise Problem(404, _("The tour has stops 1 to %(last)s.", last=len(TOUR)), "tour")
    usual = TOUR[stop - 1] if stop else Place(params.DEFAULT_N, DEFAULT.name)
    n = params.size(lesson.LARGEST) if "n" in request.args else usual.n
    method, seed = _method(usual.method), params.number("seed", optional=True)
    address = LessonAddress(n, method, lesson.DEFAULT_SEED if seed is None else seed, _code(), stop)
    try:
        lesson.check_size(n)
    except InputError as error:
        largest = address._replace(n=lesson.LARGEST).url()
        links = [Link(_("Watch n=%(n)s", n=lesson.LARGEST), largest), solutions_link(n)]
        raise Problem(400, str(error), links=links) from None
    if not lesson.is_ready(n):
        claim_if_large(n)
    trace = lesson.trace_of(method, n, address.seed)
    if (number := params.number("step")) is None:
        number = address.usual_step
    with params.errors_in("step", 404):
        lesson.check_step(trace, number)
    return address, trace, number


def _method(default: str) -> Method:
    return METHODS[params.choice("method", METHODS, default)]


def _code() -> str:
    return params.choice("code", params.CODES, params.DEFAULT_CODE)


def _jumps(text: str) -> list[Jump]:
    names = text.replace(",", " ").split()
    if len(names) > _MOST_JUMPS:
        raise InputError(_("An address can hold up to %(most)s jumps.", most=_MOST_JUMPS))
    return [cast(Jump, inputs.choice("then", name, JUMPS)) for name in names]
