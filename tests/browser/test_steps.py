"""Steps as people use it: by keyboard, on small screens, and on a bad network."""

import re

import pytest

from nqueens.tracing.methods import METHODS


def press(page, key, times=1):
    for _ in range(times):
        page.keyboard.press(key)


def intercept(page, address, handle):
    """Take over what the page's scripts fetch."""

    def route_it(route):
        if route.request.is_navigation_request():
            route.continue_()
        else:
            handle(route)

    page.route(address, route_it)
    page.reload()  # a page that is already open may get a few more requests through


def more_moves(page):
    page.click("#moves summary")


def hold_replies(page):
    """The requests for steps from now on, which get no reply until the test gives one."""
    held = []
    intercept(page, "**/steps?*", lambda route: held.append(route))
    return held


def wait_for(page, condition):
    for _ in range(3000):
        if condition():
            return
        page.wait_for_timeout(10)
    raise AssertionError("gave up waiting")


@pytest.fixture
def at_step(expect):
    def check(page, step):
        expect(page.locator("h1")).to_contain_text(f"Step {step:,} of")
        expect(page).to_have_url(re.compile(rf"step={step}$"))
        expect(page.locator("#slider")).to_have_value(str(step))

    return check


@pytest.mark.parametrize("order", [list, reversed], ids=["delayed", "reordered"])
def test_every_press_counts_however_the_replies_come(open_page, at_step, order):
    page = open_page("/steps?n=4")
    held = hold_replies(page)
    more_moves(page)
    press(page, "ArrowRight", 12)
    page.click("#jump-backtrack")
    wait_for(page, lambda: held and "then" in held[-1].request.url)
    for route in order(held[:]):
        route.continue_()
    at_step(page, 16)

    held.clear()
    page.click("#jump-solution")
    press(page, "ArrowLeft", 2)
    page.click("#jump-placement")
    wait_for(page, lambda: held and "placement" in held[-1].request.url)
    for route in order(held[:]):
        route.continue_()
    at_step(page, 26)


def test_the_board_follows_presses_that_outrun_the_replies(open_page, expect, at_step):
    page = open_page("/steps?n=4")
    held = hold_replies(page)
    press(page, "ArrowRight")
    for step in range(2, 8):
        press(page, "ArrowRight")
        wait_for(page, lambda step=step: len(held) == step)
        next(route for route in held if route.request.url.endswith(f"={step}")).continue_()
        expect(page.locator("h1")).to_contain_text(f"Step {step} of")
    page.click("#method-sets")
    held[-1].continue_()
    expect(page).to_have_url(re.compile("sets&step=8$"))


def test_stalled_requests_freeze_nothing_and_pause_stays_on_the_step_shown(
    open_page, expect, at_step
):
    page = open_page("/steps?n=4")
    intercept(page, re.compile(r"step=[2-7]$"), lambda route: None)
    page.click("#play")
    expect(page.locator("#notice")).to_contain_text("Waiting")
    page.click("#play")
    expect(page.locator("#play")).to_have_text("Play")
    expect(page.locator("#notice")).not_to_contain_text("Waiting")
    expect(page).to_have_url(re.compile("n=4$"))
    press(page, "ArrowRight", 8)
    page.click("#jump-prev", force=True)  # perhaps drawn as disabled, but step 9 is the one wanted
    at_step(page, 8)


COUNT_CHANGES = """() => {
    const replace = history.replaceState.bind(history);
    window.changes = 0;
    history.replaceState = (...given) => {
        if (window.refusing) throw new DOMException("Too many", "SecurityError");
        window.changes += 1;
        replace(...given);
    };
}"""


def test_playback_survives_a_browser_that_refuses_addresses(open_page, expect, at_step):
    page = open_page("/steps?n=4&step=55")
    page.evaluate(COUNT_CHANGES)
    page.evaluate("window.refusing = true")
    more_moves(page)
    page.select_option("#speed", "50")
    page.click("#play")
    expect(page.locator("h1")).to_contain_text("Step 60 of")
    page.evaluate("window.refusing = false")
    at_step(page, 60)


def test_the_address_changes_less_often_than_old_safari_allows(open_page):
    page = open_page("/steps?n=4")
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    page.evaluate(COUNT_CHANGES)
    page.evaluate("""async () => {
        const script = document.querySelector("script").src;
        const { record } = await import(new URL("address.js", script));
        let step = 0;
        setInterval(() => record(new URL(`?step=${++step}`, script), { replace: true }), 100);
    }""")
    page.clock.run_for(30_000)
    assert 60 < page.evaluate("changes") < 100


def test_a_refused_request_stops_playback_and_can_be_retried(open_page, expect, at_step):
    page = open_page("/steps?n=4&step=5")
    intercept(page, "**/steps?*", lambda route: route.fulfill(status=502, body="Bad gateway"))
    page.click("#play")
    expect(page.get_by_role("button", name="Retry")).to_be_visible()
    expect(page.locator("#play")).to_have_text("Play")
    page.unroute("**/steps?*")
    page.get_by_role("button", name="Retry").click()
    at_step(page, 6)


def test_playback_moves_nothing_and_adds_no_history(open_page, expect, at_step):
    page = open_page("/steps?n=4&method=sets&step=30")
    measure = """() => [history.length, ...[".board", "#play", "#listing", ".counters", "#costs"]
        .map((part) => document.querySelector(part).getBoundingClientRect().top + scrollY)]"""
    more_moves(page)
    before = page.evaluate(measure)
    page.select_option("#speed", "50")
    press(page, "Space")
    at_step(page, 60)
    expect(page.locator("#play")).to_have_text("Play")
    page.locator("#slider").fill("18")
    at_step(page, 18)
    assert page.evaluate(measure) == before


def test_playback_fetches_ahead(open_page):
    page = open_page("/steps?n=8&step=100")
    held = hold_replies(page)
    more_moves(page)
    page.select_option("#speed", "20")
    press(page, "Space")
    wait_for(page, lambda: len(held) == 5)
    assert sorted(route.request.url[-3:] for route in held) == ["101", "102", "103", "104", "105"]


def test_keys_speed_and_focus(open_page, expect, at_step):
    page = open_page("/steps?n=4&method=forward&step=5")
    more_moves(page)
    page.focus("#speed")
    page.select_option("#speed", "10")
    press(page, "ArrowLeft")
    at_step(page, 4)
    press(page, "PageDown", 3)
    press(page, "PageUp")
    at_step(page, 6)
    page.focus("#jump-last")
    press(page, "Enter")
    expect(page.locator("#jump-last")).to_have_attribute("aria-disabled", "true")
    expect(page.locator("#jump-last")).to_be_focused()
    page.reload()
    expect(page.locator("#speed")).to_have_value("10")
    page.fill("#n", "5")
    press(page, "Enter")
    expect(page).to_have_url(re.compile("n=5&method=forward$"))
    expect(page.locator("#speed")).to_have_value("10")


def test_the_tree_the_form_and_going_back(open_page, expect, at_step):
    page = open_page("/steps?n=4&step=26", permissions=["clipboard-read", "clipboard-write"])
    more_moves(page)
    page.click("#in-words summary")
    page.locator("#picture a", has_text="Row 1, column 3: step 9").click()
    at_step(page, 9)
    page.click("#jump-solution")
    expect(page.locator(".gallery li")).to_have_count(1)
    page.click("#jump-solution")
    expect(page.locator(".gallery li")).to_have_count(2)
    page.locator("#slider").fill("9")
    expect(page.locator("#in-words li").first).to_be_visible()
    page.get_by_label("Go to step").fill("40")
    press(page, "Enter")
    at_step(page, 40)
    expect(page.locator(".gallery li")).to_have_count(2)
    press(page, "ArrowRight")
    at_step(page, 41)
    page.go_back()
    at_step(page, 9)
    expect(page.locator(".gallery li")).to_have_count(0)
    page.click("#copy")
    expect(page.locator("#copy")).to_have_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == METHODS["scan"].listing.source


def test_space_plays_after_a_click_on_any_control(open_page, expect):
    page = open_page("/steps?n=8&step=9", permissions=["clipboard-write"])
    for control in "#moves summary", ".go-to button", "#copy":
        if control == ".go-to button":
            page.get_by_label("Go to step").fill("40")
        page.click(control)
        for label in "Pause", "Play":
            press(page, "Space")
            expect(page.locator("#play")).to_have_text(label)


@pytest.mark.parametrize("size", [(1024, 640), (360, 740)], ids=str)
def test_going_to_a_step_brings_the_board_into_view(open_page, expect, at_step, size):
    page = open_page("/steps?n=4&step=26", viewport={"width": size[0], "height": size[1]})
    page.locator("#picture a", has_text="step 9").click()
    at_step(page, 9)
    expect(page.locator(".exhibit")).to_be_in_viewport(ratio=1)
    more_moves(page)
    page.get_by_label("Go to step").fill("40")
    page.evaluate("scrollTo(0, 400)")
    page.click(".go-to button")
    at_step(page, 40)
    expect(page.locator(".exhibit")).to_be_in_viewport(ratio=1)


def test_a_desk_shows_readable_code_and_the_whole_tree(open_page, expect):
    page = open_page("/steps", viewport={"width": 1280, "height": 800})
    for query in (
        "n=5&method=forward&step=9",
        "n=6&method=sets&code=java&step=190",
        "n=8&method=sets&code=cpp&step=877",
        "n=8&method=bitmask&code=java&step=114",
        "n=8&method=mrv&step=75",
        "n=10&method=sets&step=975",
    ):
        page.goto(f"/steps?{query}")
        expect(page.locator("#picture")).to_be_in_viewport(ratio=1)
        expect(page.locator("#listing [aria-current]")).to_be_in_viewport(ratio=0.9)
        expect(page.locator("#listing code")).to_have_css("font-size", "14px")


@pytest.mark.parametrize("scripts", [False, True])
def test_the_tour_holds_however_it_is_used(open_page, expect, scripts):
    page = open_page("/steps", java_script_enabled=scripts)
    page.get_by_role("link", name="Take the tour").click()
    for step in range(2, 9):
        page.click("#jump-next")
        expect(page.locator("h1")).to_contain_text(f"Step {step} of")
    for number in range(2, 8):
        page.click("#next-stop")
        expect(page.locator("#stop")).to_contain_text(f"Tour, {number} of 7")
    expect(page.locator("h1")).to_contain_text("for n=20")
    page.go_back()
    page.reload()
    page.get_by_role("link", name="Java").click()
    for name in "中文", "English", "Play", "Solutions", "Steps":
        page.locator(".masthead").get_by_role("link", name=name).click()
    expect(page.locator("#stop")).to_contain_text("Tour, 6 of 7 Scan takes")
    expect(page.locator("#code [aria-current=true]")).to_have_text("Java")
    page.click("#jump-next")
    expect(page.locator("h1")).to_contain_text("Step 877 of")
    page.click("#end-tour")
    expect(page).to_have_url(re.compile(r"steps\?n=8&code=java&step=877$"))


HIDDEN_LABELS = """() => {
    const boxes = (query) => [...document.querySelectorAll(query)].map((e) => [e, e.getBBox()]);
    const { width, height } = document.querySelector("#picture svg").viewBox.baseVal;
    const shapes = boxes("#picture :is(rect, .solution, .dead-end)");
    const overlap = (a, b) => Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x) > 1
        && Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y) > 2;
    return boxes("#picture :is(.size, .labels text)")
        .filter(([, box]) => box.x + box.width > width || box.y + box.height > height + 1
            || shapes.some(([, shape]) => overlap(box, shape)))
        .map(([label]) => label.textContent);
}"""


@pytest.mark.parametrize("n", [8, 10, 14, 20])
def test_nothing_hides_the_tree_s_labels(open_page, n):
    page = open_page("/steps")
    for query in "then=last", "method=forward&then=last,prev", "method=bitmask&then=solution,next":
        page.goto(f"/steps?n={n}&{query}")
        assert page.locator("#picture .size").count() > 0
        assert page.evaluate(HIDDEN_LABELS) == []


def test_a_short_phone_fits_and_a_large_screen_has_a_large_board(open_page):
    page = open_page("/steps")
    for query in "n=4&step=18", "n=8&method=bitmask&step=21", "n=20&method=mrv", "tour=2":
        page.goto(f"/steps?{query}")
        page.set_viewport_size({"width": 375, "height": 553})
        assert page.evaluate(OFF_SCREEN, [".exhibit", "h1", ".transport"]) == []
        page.set_viewport_size({"width": 1920, "height": 1080})
        assert page.evaluate(OFF_SCREEN, [".exhibit", ".console", "#listing"]) == []
        assert page.locator(".exhibit .board").bounding_box()["width"] > 650


def test_without_scripts_and_with_reduced_motion(open_page, expect):
    page = open_page("/steps?n=4", java_script_enabled=False)
    expect(page.locator("#play")).to_be_hidden()
    page.get_by_role("link", name="Next solution").click()
    expect(page.locator("h1")).to_contain_text("Step 26")
    page.locator("#picture a").first.click()
    expect(page.locator("h1")).to_contain_text("Step 1 ")
    expect(open_page("/steps", reduced_motion="reduce").locator("#speed")).to_have_value("1")


OFF_SCREEN = """(parts) => [
    ...(document.documentElement.scrollWidth > innerWidth ? ["scrolls sideways"] : []),
    ...parts.filter((part) => {
        const element = document.querySelector(part);
        const { bottom } = element.getBoundingClientRect();
        return bottom > innerHeight || element.scrollWidth > element.clientWidth + 1;
    }),
]"""


@pytest.mark.parametrize(
    "query",
    [
        "n=4&step=18",
        "n=8",
        "n=4&method=bitmask&code=java&step=8&tour=5",
        "n=20&method=sets&then=last",
        "n=12&method=bitmask&step=5",
        "n=8&method=mrv&then=last",
        "n=3&method=min-conflicts&then=last",
    ],
)
def test_the_board_and_its_controls_fit_one_screen(open_page, query):
    page, faults = open_page(f"/steps?{query}"), {}
    for width, height in (1280, 720), (1024, 640), (819, 614), (844, 390), (390, 720), (360, 740):
        page.set_viewport_size({"width": width, "height": height})
        parts = [".exhibit", "h1", "#sentence", "#current-line", ".transport"]
        if width == 1280:
            parts += ["#listing", ".console"]
        if found := page.evaluate(OFF_SCREEN, parts):
            faults[width, height] = found
    assert faults == {}


def test_another_language_or_method_moves_and_closes_nothing(open_page, expect):
    page = open_page("/steps?n=8&step=877", viewport={"width": 1024, "height": 640})
    page.locator("#code-java").dispatch_event("click")
    expect(page.locator("#code [aria-current=true]")).to_have_text("Java")
    expect(page.locator(".exhibit")).to_be_in_viewport(ratio=1)
    more_moves(page)
    page.click("#method-bitmask")
    expect(page.locator("h1")).to_contain_text("Step 113 of 2,056")
    expect(page.locator("#slider")).to_be_visible()
    expect(page.locator("#slider")).to_have_attribute("max", "2056")


def test_another_method_stops_playback(open_page, expect):
    page = open_page("/steps?n=8")
    page.click("#play")
    page.click("#method-forward")
    expect(page.locator("#method-forward")).to_have_attribute("aria-current", "true")
    expect(page.locator("#play")).to_have_text("Play")
