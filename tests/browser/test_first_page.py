"""Picking n and seeing its boards, on a projector and on a phone."""

import re

import pytest

DESK = {"width": 1280, "height": 800}
PHONE = {"width": 375, "height": 667}
BOXES = "all => all.map((one) => one.getBoundingClientRect())"


@pytest.mark.parametrize("scripts", [False, True])
def test_plus_minus_and_space_keep_the_filters(open_page, expect, scripts):
    page = open_page("/", java_script_enabled=scripts)
    page.get_by_role("checkbox", name="Fundamental").press("Space")
    expect(page.get_by_role("checkbox", name="Fundamental")).to_be_checked()
    page.get_by_role("button", name="Larger board").click()
    expect(page.locator("h1")).to_have_text("46 fundamental solutions for n=9")
    page.get_by_role("button", name="Smaller board").press("Space")
    expect(page.locator("h1")).to_have_text("12 fundamental solutions for n=8")
    page.go_back()
    expect(page.locator("#n")).to_have_value("9")
    for typed, heading in ("1o", "won’t work"), ("1,000", "A solution"), ("7", "6 fundamental"):
        page.fill("#n", typed)
        page.keyboard.press("Enter")
        expect(page.locator("h1")).to_contain_text(heading)
    page.get_by_role("checkbox", name="Fundamental").press("Space")
    expect(page).to_have_url(re.compile(r"/solutions\?n=7$"))


def test_plus_starts_from_a_typed_n_and_the_tabs_follow(open_page, expect):
    page = open_page("/")
    page.fill("#n", "1,000")
    page.click("#larger")
    expect(page.locator("h1")).to_have_text("A solution for n=1,001")
    page.fill("#n", "30")
    for tab, n in ("Steps", "20"), ("Play", "27"), ("Solutions", "30"):
        page.locator(".masthead").get_by_role("link", name=tab).click()
        expect(page.locator("#n")).to_have_value(n)


def test_a_few_boards_fill_a_projector(open_page):
    page = open_page("/", viewport=DESK)
    assert 170 < page.locator(".board").first.bounding_box()["width"] < 190
    for n, least in (1, 550), (4, 500), (5, 210), (6, 300):
        page.goto(f"/solutions?n={n}")
        boxes = page.locator(".board").evaluate_all(BOXES)
        assert min(box["width"] for box in boxes) > least, n
        assert 650 < max(box["bottom"] for box in boxes) < 800, n


def test_a_phone_s_first_row_starts_in_the_top_half_and_is_whole(open_page):
    page, low = open_page("/", viewport=PHONE, is_mobile=True), {}
    filtered = "16&fundamental=1&symmetric=1", "17&fundamental=1", "27&symmetric=1"
    for query in 1, 2, 4, 6, 8, 12, 19, 27, 1000, *filtered:
        page.goto(f"/solutions?n={query}")
        box = page.locator(".board").first.bounding_box()
        if box["y"] > PHONE["height"] / 2 or box["y"] + box["height"] > PHONE["height"]:
            low[query] = box
    assert low == {}


def test_the_answer_copies_and_is_open_only_for_leetcode_s_example(open_page, expect):
    page = open_page("/solutions?n=4", permissions=["clipboard-read", "clipboard-write"])
    page.get_by_role("button", name="Copy").click()
    expect(page.get_by_text("Copied")).to_be_visible()
    example = '[[".Q..","...Q","Q...","..Q."],["..Q.","Q...","...Q",".Q.."]]'
    assert page.evaluate("navigator.clipboard.readText()") == example
    page.click("#larger")
    expect(page.locator("h1")).to_contain_text("n=5")
    expect(page.locator(".leetcode code")).to_be_hidden()


def test_the_downloads_are_under_one_control(open_page, expect):
    page = open_page("/solutions?n=4", viewport=PHONE)
    choices = page.locator("a[href^='/download']:visible, #svg:visible, #png:visible")
    for close in lambda: page.keyboard.press("Escape"), lambda: page.click("h1"):
        expect(choices).to_have_count(0)
        page.get_by_text("Download", exact=True).click()
        expect(choices).to_have_count(7)
        expect(page.locator(".menu > div")).to_be_in_viewport(ratio=1)
        close()
    expect(choices).to_have_count(0)


def test_the_narrowest_phone_shows_every_digit_of_the_totals(open_page):
    page = open_page("/totals", viewport={"width": 320, "height": 568})
    assert max(box["right"] for box in page.locator("td").evaluate_all(BOXES)) <= 320
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
