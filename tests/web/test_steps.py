import html
import json
import re
import shutil
from itertools import pairwise, product
from xml.etree import ElementTree

import pytest

from nqueens import kernels, steps
from nqueens.board import attacks
from nqueens.settings import Settings
from nqueens.tracing.lesson import comparison
from nqueens.tracing.methods import METHODS
from nqueens.web import build_app
from tests.helpers import boards_on, brute_force, grids, link, marked, words
from tests.judging.judged import judge

SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    """One for the whole file, as Steps stores nothing and its templates take a while to compile."""
    app = build_app(Settings(data_dir=tmp_path_factory.mktemp("steps")))
    app.testing = True
    return app.test_client()


def part(page, pattern):
    return re.search(pattern, page, re.DOTALL)[1]


def text_of(markup):
    return html.unescape(re.sub(r"<[^>]*>", "", markup))


def picture(page):
    return ElementTree.fromstring(part(page, r'id="picture".*?(<svg.*?</svg>)'))


def having(drawing, *classes):
    return [node for node in drawing.iter() if set(classes) <= set(node.get("class", "").split())]


def sentence(client, query):
    return text_of(part(client.get(f"/steps?{query}").text, r'id="sentence"[^>]*>(.*?)</p>'))


@pytest.mark.parametrize("method", METHODS)
def test_every_step_of_four_is_drawn_as_its_record(client, method):
    url, records = f"/steps?n=4&method={method}", list(steps(4, method=method))
    first = next(step.step for step in records if step.outcome == "solution")
    for step in records:
        added = {"method": method, "queens": step.queens, "first_solution_step": first}
        before = records[step.step - 2].queens if step.step > 1 else []
        gone = [] if method == "min-conflicts" else sorted(set(before) - set(step.queens))
        twin = client.get(f"/api{url}").json
        assert sorted(map(tuple, twin.pop("lifted"))) == gone
        assert twin == json.loads(json.dumps(step._asdict() | added | {"tour": None}))
        page = client.get(url).text
        grid = grids(page)[0]
        assert marked(grid, "lifted") == gone
        assert ('class="backtrack"' in page) == ("Just lifted" in page) == bool(gone)
        assert (marked(grid, "queen"), marked(grid, "trial")) == (step.queens, [step.square])
        assert text_of(part(page, r'id="listing"[^>]*>(.*?)</pre>')) == (
            METHODS[method].listing.source
        )
        assert page.count('aria-current="step"') == 1
        if method != "min-conflicts":
            blamed = marked(grid, "clash")
            assert len(blamed) == (1 if step.attacker else 0)
            assert all(attacks(queen, step.square) for queen in blamed)
            assert method == "sets" or blamed in ([], [step.attacker])
            assert ("<line" in page) == (step.outcome == "attacked")
        url = link(page, "Forward →")
    assert url is None


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("n", [1, 2, 3, 6, 7, 11, 20])
def test_both_ends_of_any_size_show_without_numba(client, monkeypatch, method, n):
    monkeypatch.setattr(kernels, "available", lambda: False)
    for jump in "first", "last":
        url = client.get(f"/steps?n={n}&method={method}&then={jump}").location
        assert client.get(url).status_code == 200
        ElementTree.fromstring(client.get(url.replace("steps", "steps.svg")).data)
    last = client.get(f"/api{url}").json
    assert (last["first_solution_step"] is None) == (n in (2, 3))
    if n > 10:
        assert last["step"] == last["total_steps"] == last["first_solution_step"]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("step=2", "Row 1, column 0 is attacked: the queen in row 0 shares its column."),
        ("step=3", "the queen in row 0 shares its diagonal."),
        ("step=8", "Row 2 has no square left to try."),
        ("step=9", "row 2 has no square left, so the queen in row 1 is lifted. Row 1, column 3 is"),
        ("step=18", "rows 2 and 1 have no square left, so the queens are lifted back to row 0."),
        ("step=26", "That completes solution 1."),
        ("step=27", "The last queen is lifted"),
        ("step=9&method=bitmask", "Backtrack: the last queen and 3 more are lifted, to look for"),
        ("step=5&method=forward", "Backtrack: rows 3, 2 and 1 have no square left, so the"),
        ("step=60", "the search ends."),
        ("step=3&method=sets", "the queen in row 0 put 0 in diffs."),
        ("step=2&method=bitmask", "Now row 2 has no free square"),
        ("step=4&method=forward", "Now row 3 has no free square"),
        ("step=2&method=mrv", "Row 1 has the fewest free squares (2)"),
    ],
)
def test_the_sentence(client, query, expected):
    assert expected in sentence(client, f"n=4&{query}")


@pytest.mark.parametrize(
    ("query", "line"),
    [
        ("step=1", "queens.append(col)"),
        ("step=2", "if attacked(row, col):"),
        ("step=26", "boards.append(queens[:])"),
        ("step=2&method=sets", "if (col in cols"),
        ("step=3&method=sets", "or row - col in diffs"),
        ("step=6&method=sets", "or row + col in sums):"),
        ("step=6&method=sets&code=java", "|| sums.contains(row + col)) {"),
        ("step=26&code=cpp", "boards.push_back(draw());"),
        ("step=2&method=forward", "if all(rest.values()):"),
        ("step=1&method=mrv", "row = min(free, key=lambda r: len(free[r]))"),
        ("step=1&method=min-conflicts", "queens[row] = pick(best)"),
    ],
)
def test_the_current_line(client, query, line):
    page = client.get(f"/steps?n=4&{query}").text
    assert text_of(part(page, r'aria-current="step">(.*?)\n')).strip() == line
    assert text_of(part(page, r'id="current-line"[^>]*>(.*?)</code>')).strip() == line


@pytest.mark.parametrize("method", ["scan", "sets", "bitmask"])
@pytest.mark.parametrize(
    ("code", "compiler"), [("python", None), ("java", "javac"), ("cpp", "g++")]
)
def test_each_listing_is_a_file_that_the_judge_finds_right(
    client, tmp_path, method, code, compiler
):
    page = client.get(f"/steps?method={method}&code={code}").text
    response = client.get(link(page, "Download"))
    listing = part(page, r'id="listing"[^>]*>(.*?)</pre>')
    assert text_of(listing) == response.text
    assert '<span class="k">return</span>' in listing
    if compiler and not shutil.which(compiler):
        pytest.skip(f"{compiler} is not on the PATH")
    file = tmp_path / part(response.headers["Content-Disposition"], "attachment; filename=(.*)")
    file.write_bytes(response.data)
    judged = judge(file)
    assert judged.exit_code == 0, judged.output


def test_the_smarter_methods_stay_in_python_and_use_the_textbook_s_words(client):
    for method in "forward", "mrv", "min-conflicts":
        said = words(client.get(f"/steps?method={method}&code=java").text)
        assert "in Python only" in said
        assert all(word in said for word in ("variable", "domain", "constraint"))
        file = client.get(f"/steps/code?method={method}&code=java")
        assert file.text == METHODS[method].listing.source
        assert file.headers["Content-Disposition"].endswith(".py")


@pytest.mark.parametrize("query", ["n=4&step=26", "n=8&method=mrv&step=9", "n=5"])
def test_every_way_on_keeps_the_code(client, query):
    client.get(f"/steps?{query}")  # so that whatever is kept is there to be confused
    page = client.get(f"/steps?{query}&code=cpp").text
    links = set(map(html.unescape, re.findall(r'href="(/(?:steps|check)\?[^"]*)"', page)))
    assert len(links) > 12
    others = {link(page, "Python"), link(page, "Java"), link(page, "中文")}
    assert [url for url in links - others if "code=cpp" not in url] == []
    assert page.count('name="code" value="cpp"') == 3  # for Show, for − and +, and for Go
    assert "code=cpp" in client.get(f"/steps?{query}&code=cpp&then=next").location


def test_another_language_or_way_to_write_the_search_keeps_the_place(client):
    page = client.get("/steps?n=8&step=877").text
    assert link(page, "Java") == "/steps?n=8&code=java&step=877"
    assert link(page, "Sets") == "/steps?n=8&method=sets&step=877"
    assert link(page, "Bitmask") == "/steps?n=8&method=bitmask&step=113"
    assert link(page, "Fewest first") == "/steps?n=8&method=mrv&step=1"
    assert link(client.get(link(page, "Bitmask")).text, "Scan") == "/steps?n=8&step=876"


def test_the_tour(client):
    offer = part(client.get("/steps").text, r'id="tour">(.*?)</section>')
    urls = list(map(html.unescape, re.findall(r'href="(.*?)"', offer)))
    stops = [client.get(f"/api{url}").json for url in urls]
    assert [(stop["method"], stop["outcome"], len(stop["queens"])) for stop in stops] == [
        ("scan", "placed", 1),
        ("scan", "attacked", 2),
        ("scan", "solution", 4),
        ("sets", "solution", 4),
        ("bitmask", "solution", 4),
        ("scan", "solution", 8),
        ("mrv", "solution", 20),
    ]
    assert all(stop["step"] == stop["first_solution_step"] for stop in stops[2:])
    assert "Row 2 has no square left" in words(client.get(urls[1]).text)
    assert [link(client.get(url).text, "Next: ") for url in urls] == [*urls[1:], None]
    assert 'id="tour"' not in client.get("/steps?n=8&step=1").text
    assert [client.get(f"/api/steps?tour={k}").json for k in range(1, 8)] == stops
    assert [stop["tour"] for stop in stops] == list(range(1, 8))
    for url, stop in zip(urls[1:3], stops[1:3], strict=True):
        assert f"step {stop['step']}" in part(client.get(url).text, 'id="stop"(.*?)</p>')
    cost = words(client.get(urls[5]).text)
    assert "O(n² · n!) time" in cost
    assert "O(n) space" in cost
    fifth = part(client.get(urls[4]).text, 'id="stop"(.*?)</p>')
    assert "Bitmask takes O(n!) time. Scan takes O(n² · n!)" in fifth


def test_the_tour_ends_on_a_small_board(client):
    page = client.get("/steps?tour=7&code=java").text
    assert link(page, "Finish") == "/steps?n=4&code=java&step=1"
    tabs = [link(page, name) for name in ("Solutions", "Play", "Check")]
    assert tabs == ["/solutions?n=4", "/play?n=4", "/check?n=4&code=java"]
    assert link(client.get("/steps?n=20&method=mrv").text, "Play") == "/play?n=20"


@pytest.mark.parametrize("method", ["forward", "mrv"])
@pytest.mark.parametrize("then", ["first", "next", "solution"])
def test_the_lines_that_place_the_queen_are_marked(client, method, then):
    page = client.get(f"/steps?n=4&method={method}&then={then}", follow_redirects=True).text
    lines = re.findall(r'<span class="current"[^>]*>(.*?)\n', part(page, "<pre(.*?)</pre>"))
    assert "queens[row] = col" in [text_of(line).strip() for line in lines]


def test_every_way_on_keeps_the_tour(client):
    page = client.get("/steps?n=4&step=8&tour=1").text
    links = set(map(html.unescape, re.findall(r'href="(/steps\?[^"]*)"', page)))
    assert {url for url in links if "tour=1" not in url} == {
        link(page, "Next: The first dead end"),
        link(page, "End the tour"),
    }
    assert "Tour, 1 of 7" in words(page)
    assert "Tour, " not in words(client.get(link(page, "End the tour")).text)
    elsewhere = client.get("/steps?n=6&tour=2").text
    assert "all of row 2" not in words(elsewhere)
    assert link(elsewhere, "Return to") == "/steps?n=4&method=scan&tour=2&step=8"


def test_the_other_tabs_lead_back_to_the_code_and_the_tour(app):
    visitor = app.test_client()

    def way_back(url):
        return link(visitor.get(url).text, "Steps")

    assert way_back("/play?n=4") == "/steps?n=4"
    visitor.get("/steps?n=4&code=java&method=mrv&tour=3")
    for url in "/play?n=4", "/solutions?n=4", "/check?n=4", "/totals?n=4":
        assert way_back(url) == "/steps?n=4&code=java&tour=3"
    fail = link(visitor.get("/?n=2").text, "Watch the search fail")
    assert fail == "/steps?n=2&code=java&tour=3"
    assert way_back("/check?n=4&code=python") == "/steps?n=4&tour=3"
    visitor.get("/steps?code=JAVA&tour=05")
    wrong = link(visitor.post("/check", data={"text": "0 1 2 3"}).text, "See this step")
    twin = visitor.get(f"/api{wrong}").json
    assert (twin["method"], twin["tour"], "code=java" in wrong) == ("scan", 5, True)
    assert link(visitor.get("/?n=4").text, "Check") == "/check?n=4&code=java"
    assert link(app.test_client().get("/?n=4").text, "Steps") == "/steps?n=4"
    assert way_back("/steps?n=4&step=2") == way_back("/play?n=4") == "/steps?n=4"
    visitor.set_cookie("steps-tour", "99")
    assert way_back("/play?n=4") == "/steps?n=4"


def test_sets_shows_one_key_along_each_diagonal(client):
    def keys(query):
        drawn = part(client.get(f"/steps?method=sets&{query}").text, r'(<svg class="diag.*?</svg>)')
        return [
            {
                (int(key.get("y")) // 100, int(key.get("x")) // 100): key.text
                for key in group.iter("text")
            }
            for group in ElementTree.fromstring(drawn)
        ]

    assert keys("n=4&step=6") == [
        {(1, 0): "1−0=1", (3, 2): "3−2=1"},
        {(0, 3): "0+3=3", (1, 2): "1+2=3", (3, 0): "3+0=3"},
    ]
    assert [set(group.values()) for group in keys("n=8&step=877")] == [{"3"}, {"11"}]


def test_min_conflicts_counts_every_board_that_it_gives_up(client):
    for n in 2, 3:
        page = client.get(f"/steps?n={n}&method=min-conflicts&then=last", follow_redirects=True)
        assert "gives up after 100 boards" in words(page.text)
        assert "Boards given up100" in words(page.text)
        assert "99" not in words(page.text)


def test_a_node_looks_like_a_link_only_if_it_is_one(client):
    page = client.get("/steps?n=11&method=bitmask&step=5").text
    nodes = having(picture(page), "node")
    looks = {(node.tag, node.find("rect").get("stroke") is not None) for node in nodes}
    assert looks == {("a", True), ("g", False)}
    assert "without a circle is a square that is never tried" in words(page)


def test_each_method_shows_its_own_state(client):
    def page(query):
        return client.get(f"/steps?n=4&{query}").text

    assert marked(grids(page("step=27"))[0], "rejected") == [(3, 0), (3, 1)]
    assert re.findall(r"<mark[^>]*>(.*?)<", page("method=sets&step=6")) == ["3"]
    masks = part(page("method=bitmask&step=4"), r'<table class="masks"[^>]*>(.*?)</table>')
    assert "".join(text_of(masks).split()) == "cols1001left0010right0010free0100"
    forward = page("method=forward&step=2")
    assert text_of(part(forward, r'free-counts"[^>]*>(.*?)</ol>')).split() == ["0", "1"]
    assert set(product([2, 3], range(4))) - set(marked(grids(forward)[0], "attacked")) == {(3, 1)}
    step = next(steps(4, method="min-conflicts"))
    row = step.square[0]
    counts = [sum(abs(c - k) in (0, abs(r - row)) for r, c in step.others) for k in range(4)]
    drawn = part(page("method=min-conflicts"), r'attacker-counts"[^>]*>(.*?)</svg>')
    assert list(map(int, text_of(drawn).split())) == counts


def test_a_small_tree_grows_and_each_node_leads_to_its_step(client):
    placements = [step for step in steps(4) if step.outcome != "attacked"]
    for number, dead_ends, solutions in (1, 0, 0), (7, 0, 0), (8, 1, 0), (26, 2, 1), (60, 4, 2):
        tree = picture(client.get(f"/steps?n=4&step={number}").text)
        assert {(node.get("href"), node.findtext("text")) for node in having(tree, "node")} == {
            (f"/steps?n=4&step={step.step}", str(step.square[1]))
            for step in placements
            if step.step <= number
        }
        assert len(having(tree, "dead-end")) == dead_ends
        assert len(having(tree, "solution")) == solutions
        on_path = having(tree, "node", "path") + having(tree, "node", "current")
        assert len(on_path) == len(client.get(f"/api/steps?n=4&step={number}").json["queens"])


def test_the_nodes_of_the_largest_whole_trees_never_overlap(client):
    for method, nodes in ("bitmask", 152), ("mrv", next(steps(6, method="mrv")).total_steps):
        tree = picture(client.get(f"/steps?n=6&method={method}&step={nodes}").text)
        boxes = [node.find("rect") for node in having(tree, "node")]
        places = sorted((float(box.get("y")), float(box.get("x"))) for box in boxes)
        assert len(places) == nodes
        for (y, x), (next_y, next_x) in pairwise(places):
            assert next_y > y or next_x - x >= float(boxes[0].get("width"))


def test_a_large_tree_gives_the_size_of_each_finished_branch(client):
    page = client.get("/steps?n=8&method=bitmask&step=113").text
    tree = picture(page)
    sizes = [int(size.text) for size in having(tree, "size")]
    assert sum(sizes) == 113 - 8
    assert [int(size) for size in re.findall(r"placements: (\d+)", page)] == sizes
    for node in tree.iter("a"):
        square = client.get(f"/api{node.get('href')}").json["square"]
        assert node.findtext("text") == str(square[1])


def test_the_plot_follows_the_clashes(client):
    page = client.get("/steps?n=8&method=min-conflicts&seed=3&then=last", follow_redirects=True)
    heights = [int(dot.get("cy")) for dot in picture(page.text).iter("circle")]
    assert len(heights) == len(list(steps(8, method="min-conflicts", seed=3)))
    assert heights == sorted(heights)
    assert link(page.text, "Another starting board").endswith("method=min-conflicts&seed=4")


@pytest.mark.parametrize("query", ["n=5&step=99", "n=9&method=mrv&step=40", "method=min-conflicts"])
def test_a_saved_picture_stands_alone(client, query):
    response = client.get(link(client.get(f"/steps?{query}").text, "Save as SVG"))
    assert response.mimetype == "image/svg+xml"
    assert not re.search(r"href|<use|<style|style=|var\(|currentColor", response.text)
    drawing = ElementTree.fromstring(response.data)
    assert drawing.findtext(f"{SVG}title")
    key = " ".join(line.text for line in having(drawing, "key")[0])
    legend = part(client.get(f"/steps?{query}").text, r'legend quiet"><span>(.*?)</p>')
    assert key == text_of(legend.replace("<span>", " "))
    shapes = [node for name in ("rect", "path", "circle") for node in drawing.iter(SVG + name)]
    assert len(shapes) > 5
    assert all(shape.get("fill") or shape.get("stroke") for shape in shapes)


def test_the_comparison_leads_to_each_first_solution(client):
    table = part(client.get("/steps?n=20").text, r'class="comparison">(.*?)</table>')
    assert re.findall(r"<td>([\d,]+)</td>", table) == ["199,635"] * 3 + ["145,151", "145"]
    work = [int(count.replace(",", "")) for count in re.findall(r"([\d,]+) <small>", table)]
    assert work == [effort.work for effort in comparison(20).values()]
    twins = [client.get(f"/api{html.unescape(url)}").json for url in re.findall('f="(.*?)"', table)]
    assert [twin["method"] for twin in twins] == list(METHODS)
    assert {twin["outcome"] for twin in twins[:5]} == {"solution"}
    bounds = re.findall(r'"bound">(.*?)<', table)
    assert (len(bounds), bounds[:2], bounds[-2:]) == (12, ["O(n² · n!)", "O(n)"], ["O(n³)", "O(n)"])


def test_the_costs_are_each_method_s_own_in_each_language(client):
    def costs(query, **headers):
        page = client.get(f"/steps?{query}", headers=headers).text
        return " ".join(text_of(part(page, r'id="costs"[^>]*>(.*)')).split())

    assert "TimeO(n² · n!) SpaceO(n)" in costs("n=5")
    assert "TimeO(n!) SpaceO(n)" in costs("n=5&method=bitmask")
    assert "n! 3,628,800 Placements 35,538 Solutions 724" in costs("n=5")
    assert "Placements 35,538" not in costs("n=5&method=mrv")
    assert "时间O(n² · n!)" in costs("n=5", **{"Accept-Language": "zh"})


def test_jumps_counts_and_solutions_so_far(client):
    first = client.get("/steps?n=8").text
    assert link(first, "Next placement") == "/steps?n=8&step=4"
    assert link(first, "Next solution") == "/steps?n=8&step=876"
    assert boards_on(client.get(link(first, "Last")).text)[1:] == brute_force(8)[-8:]
    assert "Placements8 Backtracks4 Solutions1" in words(client.get("/steps?n=4&step=26").text)


@pytest.mark.parametrize(
    ("query", "step"),
    [
        ("step=13&then=backtrack", 16),
        ("step=13&then=backtrack,next", 17),
        ("then=prev,prev,next", 2),
        ("then=solution,solution,solution,prev", 37),
        ("then=last,next,placement", 60),
        ("step=5&then=", 5),
    ],
)
def test_pending_jumps_redirect_to_the_plain_step(client, query, step):
    for path in "/steps", "/api/steps":
        assert client.get(f"{path}?n=4&{query}").location == f"{path}?n=4&step={step}"


@pytest.mark.parametrize(
    ("query", "status", "choices"),
    [
        ("n=4&step=0", 404, "1 to 60"),
        ("n=4&step=61", 404, "1 to 60"),
        ("n=8&method=mrv&step=1361", 404, "1 to 1,360"),
        ("method=guess", 400, "scan, sets, bitmask, forward, mrv, min-conflicts"),
        ("code=rust", 400, "python, java, cpp"),
        ("then=skip", 400, "placement, backtrack, solution"),
        pytest.param("then=" + "next," * 501, 400, "up to 500 jumps", id="too many jumps"),
        ("method=min-conflicts&seed=x", 400, "whole number"),
        ("tour=8", 404, "1 to 7"),
        ("tour=0", 404, "1 to 7"),
        ("n=21", 400, "n=1 to n=20"),
    ],
)
def test_a_refusal_gives_the_choices(client, query, status, choices):
    response = client.get(f"/steps?{query}")
    assert (response.status_code, choices in words(response.text)) == (status, True)
    assert choices in client.get(f"/api/steps?{query}").json["error"]


def test_too_large_a_board_offers_the_largest_with_the_same_method(client):
    page = client.get("/steps?n=21&method=mrv").text
    assert link(page, "Watch n=20") == "/steps?n=20&asked=21&method=mrv"
    assert link(page, "Solutions for n=21") == "/solutions?n=21"


def test_sets_blames_the_first_test_that_its_code_fails(client):
    page = client.get("/steps?n=8&method=sets&step=44").text  # a diagonal is taken too
    ((_, column),) = marked(grids(page)[0], "clash")
    assert column == marked(grids(page)[0], "trial")[0][1]
    assert f"put {column} in cols" in words(page)
