"""Quick presses on a slow network all count, in the order made."""

import re

import pytest


def stall(page):
    """Hold back the scripts' requests, until the returned function is called."""
    page.evaluate("""() => {
        const [send, gate] = [fetch, new Promise((open) => (window.release = open))];
        window.fetch = (...given) => gate.then(() => send(...given));
    }""")
    return lambda: page.evaluate("release()")


@pytest.mark.parametrize(
    ("start", "presses", "end"),
    [
        ("/solutions?n=1", "#larger " * 11, "/solutions?n=12"),
        ("/solutions?n=2", "#smaller #smaller #larger #larger", "/solutions?n=3"),
        (
            "/solutions?n=5",
            "#symmetric #larger #fundamental #larger",
            "/solutions?n=7&symmetric=1&fundamental=1",
        ),
        ("/solutions?n=9", "#next-above #next-above #prev-above", "/solutions?n=9&from=49"),
        ("/solution?n=8&number=1", "ArrowRight " * 4 + "#previous-board", "/solution?n=8&number=4"),
        ("/solution?n=30", "#another #another", "/solution?n=30&seed=2"),
        ("/solution?n=200", "#larger ArrowRight", "/solution?n=201&row=2&column=6"),
        ("/play?n=4", "#larger #larger #hint", "/play?n=6&hint=1"),
        ("/play?n=8&queens=a1", "#clear #undo #hint", "/play?n=8&queens=a1&hint=1"),
        ("/steps?n=8", "#jump-solution #method-bitmask", "/steps?n=8&method=bitmask&step=113"),
        (
            "/steps?n=8&step=876",
            "#method-bitmask ArrowRight #code-java",
            "/steps?n=8&method=bitmask&code=java&step=114",
        ),
        ("/steps?n=4", "#method-sets #larger #larger ArrowRight", "/steps?n=6&method=sets&step=2"),
        ("/steps?n=7", "#larger #compared-mrv", "/steps?n=8&method=mrv&step=75"),
        ("/steps?tour=1", "#next-stop #next-stop", "/steps?n=4&method=scan&tour=3&step=26"),
    ],
)
def test_no_press_is_lost(open_page, expect, server, start, presses, end):
    page = open_page(start)
    release = stall(page)
    for press in presses.split():
        if press.startswith("#"):
            page.click(press, force=True)
        else:
            page.keyboard.press(press)
    release()
    page.wait_for_selector("main:not([aria-busy])")
    expect(page).to_have_url(server + end)
    expect(page.locator("#n")).to_have_value(re.search(r"n=(\d+)", end)[1])


def test_n_changes_at_once_and_the_button_keeps_the_focus(open_page, expect):
    page = open_page("/solutions?n=4")
    release = stall(page)
    page.focus("#larger")
    for n in 5, 6, 7:
        page.keyboard.press("Enter")
        assert page.input_value("#n") == str(n)
    release()
    expect(page.locator("h1")).to_have_text("40 solutions for n=7")
    expect(page.locator("#larger")).to_be_focused()
    expect(page.get_by_role("link", name="Play")).to_have_attribute("href", "/play?n=7")


def test_presses_behind_a_failed_page_follow_its_retry(open_page, expect):
    page = open_page("/solutions?n=4")
    page.route("**/solutions?n=5", lambda route: route.fulfill(status=502), times=1)
    release = stall(page)
    page.dblclick("#larger")
    release()
    page.get_by_role("button", name="Retry").click()
    expect(page.locator("h1")).to_have_text("4 solutions for n=6")


def test_a_count_is_watched_on_a_page_that_was_patched_in(open_page, expect):
    page = open_page("/solutions?n=4")

    def with_a_count(route):
        html = route.fetch().text().replace("<main>", '<main><p data-poll="10">Counting</p>')
        route.fulfill(body=html, content_type="text/html")

    page.route("**/solutions?n=5", with_a_count, times=1)
    page.click("#larger")
    expect(page.locator("h1")).to_contain_text("n=5")
    expect(page.locator("[data-poll]")).to_have_count(0)
