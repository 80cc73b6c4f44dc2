"""The address holds all of a page's state: after any move, a reload shows the same page."""

import random

import pytest

# What a person can see and use. Open sections and unsent text are the browser's to keep or lose.
SHOWN = """() => {
    const all = (selector) => [...document.querySelectorAll(selector)];
    const address = (link) => {
        const url = new URL(link.href);
        url.searchParams.sort();
        return url.href;
    };
    const main = document.querySelector("main").cloneNode(true);
    main.querySelectorAll("noscript").forEach((unseen) => unseen.remove());
    return {
        title: document.title,
        text: main.textContent.split(/\\s+/).join(" "),
        squares: all(".board td").map((square) => square.className).join(),
        links: all("a[href]:not(svg a)").map((link) => [link.textContent.trim(), address(link)]),
        disabled: all("[aria-disabled]").map((control) => control.id || control.value),
        current: all("[aria-current]:not([aria-current=false])").map((one) => one.textContent),
        fields: all("#n, #slider, input[type=hidden]").map((one) => [one.name, one.value]),
    };
}"""
OWN_LINKS = "main :is(a[href^='/solution'], a[href^='/totals']):not([download]):visible"
SIZES = ".stepper button:not([aria-disabled])"
TABS = {
    "/solutions?n=9": [OWN_LINKS, ".filters button", ".pager a[href], nav.row a[href]", SIZES],
    "/solution?n=200": ["[data-move][href]", ".overview svg"],
    "/play?n=6": [
        ".playing button:not([aria-disabled])",
        ".playing button:not([aria-disabled])",
        "#actions a[href], #follow-hint",
        "#side [data-changes][href]",
        SIZES,
    ],
    "/steps?tour=1": [
        "[data-jump][href]",
        "[data-jump][href], #picture a",
        ".methods a, #code nav a",
        "#stop a[href^='/'], #comparison a",
        SIZES,
    ],
    "/check?n=4": ["main form button:not([type=button])", "main a[href^='/check']"],
}


def settled(page):
    page.wait_for_load_state()
    page.wait_for_selector("html.scripted main:not([aria-busy])")
    return page.evaluate(SHOWN)


def go_back(page, start):
    if page.evaluate("navigation.canGoBack"):
        page.go_back()
    else:
        page.goto(start)


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize("start", TABS)
def test_a_reload_changes_nothing(open_page, start, seed):
    chance, page, seen = random.Random(seed), open_page(start), set()
    for _ in range(10):
        # Several moves may come before a reload, so that the scripts' own state builds up.
        for _ in range(chance.randint(1, 3)):
            settled(page)
            page.evaluate(
                "document.querySelectorAll('details:not(.menu)').forEach((d) => (d.open = true))"
            )
            # Back to an answer in Check shows it as it was, rather than send the form again. So
            # its language may be out of date, which a reload would rightly change.
            anywhere = [".language", "Back"] if "check" not in start else [".language"]
            kind = chance.choice(TABS[start] * 2 + anywhere)
            if kind == "Back":
                go_back(page, start)
            elif count := page.locator(kind).count():
                if page.locator("#text").count():
                    page.fill("#text", chance.choice(["1 3 0 2", "0 1 2 3", "2", "1 3 0 2\n7 up"]))
                page.locator(kind).nth(chance.randrange(count)).click()
            settled(page)
        before = settled(page)
        page.reload()
        assert settled(page) == before, page.url
        seen.add(before["text"])
    assert len(seen) > 3
