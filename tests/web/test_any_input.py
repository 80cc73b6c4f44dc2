"""Whatever is sent to any parameter of any route, the answer is the app's own, and inert."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nqueens.settings import Settings
from nqueens.web import build_app

MARKUP = "\"'><x-probe a={{7*7}}>\r\nX-Probe: 1"
FILTERS = ["fundamental", "symmetric"]
ONE_BOARD = ["n", "number", "board", "seed", "row", "column", "move", *FILTERS]
POSITION = ["n", "queens", "blocked", "puzzle"]
ONE_STEP = ["n", "step", "method", "seed", "code", "tour"]
PARAMETERS = {
    "/solutions": ["n", "from", "after", "before", *FILTERS, "seed", "row", "column"],
    "/solution": ONE_BOARD,
    "/solution.svg": ONE_BOARD,
    "/play": [*POSITION, "toggle", "mode", "counts", "hint", "show", "after", "before", "asked"],
    "/play.svg": POSITION,
    "/play/sheet": ["n", "puzzle", "count"],
    "/play/grid": ["n", "grid", "swapped"],
    "/steps": [*ONE_STEP, "then", "asked"],
    "/steps.svg": ONE_STEP,
    "/steps/code": ["method", "code"],
    "/totals": ["n"],
    "/totals.svg": [],
    "/healthz": [],
    "/count": ["n", "back", "cancel"],
    "/check": ["n", "by", "text", "file"],
    "/download": ["n", "format", *FILTERS, "seed", "queens", "blocked"],
}
PARAMETERS["/"] = PARAMETERS["/solutions.svg"] = PARAMETERS["/solutions"]

sizes = st.sampled_from([1, 2, 3, 4, 4, 5, 8, 8, 10, 11, 16, 17, 20, 21, 27, 28, 101, 5000]).map(
    str
)
numbers = (st.integers(-1, 12) | st.integers() | st.just(10**55)).map(str)
columns = st.sampled_from([1, 4, 8]).flatmap(
    lambda n: st.lists(st.integers(0, n), min_size=n, max_size=n)
).map(lambda board: ",".join(map(str, board))) | st.sampled_from(["0", "1,3,0,2"])
squares = st.lists(st.from_regex(r"[a-e][1-5]", fullmatch=True), max_size=5).map(",".join)
flags = st.sampled_from(["0", "1"])
PLAUSIBLE = {
    "n": sizes,
    "number": numbers | st.just("random"),
    "format": st.sampled_from(["csv", "fen", "text", "columns"]),
    "move": st.sampled_from(["up", "right,down", "next"]),
    "then": st.sampled_from(["next", "backtrack,next", "solution"]),
    "method": st.sampled_from(["sets", "bitmask", "forward", "mrv", "min-conflicts"]),
    "mode": st.sampled_from(["queen", "block"]),
    "count": st.integers(-1, 3).map(str),
    "grid": st.text(".*Q\n", max_size=12),
    "lang": st.sampled_from(["en", "zh"]),
    "by": st.sampled_from(["row", "column"]),
    "asked": sizes,
    "text": columns | squares,
    **dict.fromkeys(["after", "before", "board"], columns),
    **dict.fromkeys(["queens", "blocked", "toggle"], squares),
    **dict.fromkeys([*FILTERS, "counts", "hint", "show", "swapped"], flags),
}
arbitrary = st.text(max_size=12) | st.sampled_from(
    [MARKUP, "", "9" * 5000, "²", "\0", "1,,2", "/é"]
)


def values(name):
    plausible = PLAUSIBLE.get(name, numbers)
    spoilt = st.tuples(plausible, arbitrary).map("".join)
    return st.integers(0, 7).flatmap(lambda pick: {6: arbitrary, 7: spoilt}.get(pick, plausible))


@pytest.fixture(scope="module")
def app(tmp_path_factory, _compiled):
    app = build_app(Settings(data_dir=tmp_path_factory.mktemp("any"), search_seconds=0.02))
    app.testing = True  # so that an exception fails the test with its traceback
    yield app
    app.extensions["nqueens"].catalog.cancel_all()


def test_every_route_is_covered(app):
    rules = {rule.rule for rule in app.url_map.iter_rules() if rule.endpoint != "static"}
    assert {rule.removeprefix("/api") for rule in rules} == set(PARAMETERS)


@pytest.mark.parametrize("path", PARAMETERS)
@settings(max_examples=50)
@given(data=st.data())
def test_no_server_error_and_no_markup(app, path, data):
    optional = {name: values(name) for name in [*PARAMETERS[path], "lang", MARKUP, "_anchor"]}
    sent = data.draw(st.fixed_dictionaries({}, optional=optional))
    posts = path in ("/check", "/count", "/play/grid") and data.draw(st.booleans())
    for prefix in "", "/api":
        options = {"query_string": sent, "data": sent if posts else None, "buffered": True}
        response = app.test_client().open(
            prefix + path, method="POST" if posts else "GET", **options
        )
        assert response.status_code < 500
        assert "X-Probe" not in response.headers
        if response.mimetype != "application/json":
            assert "<x-probe" not in response.text
            assert "Traceback" not in response.text
        if response.status_code >= 400:
            keys = {"error", "lines"} if path == "/check" else {"error"}
            if prefix:
                assert set(response.json) - {"boards_correct"} == keys
            else:
                assert 'class="masthead"' in response.text
