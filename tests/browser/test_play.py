"""Play as people use it: quickly, on small screens, and over a bad network."""

import random
import re
import shutil
import subprocess
from urllib.parse import parse_qs, urlsplit

import pytest

from nqueens.notation import square_names
from nqueens.playing.puzzles import puzzle

PHONE = {"width": 390, "height": 720}


def square(page, name):
    return page.locator(f'.playing button[value="{name}"]')


def marked(page, mark):
    found = page.locator(f".playing td.{mark} button")
    return set(found.evaluate_all("squares => squares.map((square) => square.value)"))


def parameters(page):
    return {name: values[0] for name, values in parse_qs(urlsplit(page.url).query).items()}


def verdict(page):
    return page.locator("#verdict")


class Network:
    """Holds back every reply until the test lets it through."""

    def __init__(self, page):
        self.page, self.held = page, []
        page.route("**/play?*", lambda route: self.held.append(route))

    def wait_for_the_latest(self):
        while not self.held or self.held[-1].request.url != self.page.url:
            self.page.wait_for_timeout(10)

    def release(self, *, newest_first=False):
        self.wait_for_the_latest()
        for route in self.held[::-1] if newest_first else self.held:
            route.continue_()
        self.held.clear()
        self.page.wait_for_selector("main:not([aria-busy])")

    def refuse(self):
        self.wait_for_the_latest()
        self.held.pop().fulfill(status=502, body="Bad gateway")


@pytest.mark.parametrize("scripts", [False, True])
def test_place_block_and_undo(open_page, expect, scripts):
    page = open_page("/play?n=8", java_script_enabled=scripts)
    for name, said in ("d5", "8 solutions"), ("b4", "2 solutions"):
        square(page, name).click()
        expect(verdict(page)).to_contain_text(said)
    assert page.url.endswith("/play?n=8&queens=d5,b4")
    page.go_back()
    expect(verdict(page)).to_contain_text("8 solutions")

    page.locator("#more summary").click()
    page.locator("#block-mode").click()
    expect(page).to_have_url(re.compile("mode=block"))
    square(page, "d5").click()
    expect(verdict(page)).to_contain_text("84 solutions")
    assert (marked(page, "queen"), marked(page, "blocked")) == (set(), {"d5"})

    page.get_by_role("link", name="Paste a grid").click()
    page.fill("#grid", ".Q..\n..*.\n....")
    page.get_by_role("button", name="Use this grid").click()
    expect(page.locator("#problem")).to_contain_text("not square")
    page.fill("#grid", page.input_value("#grid") + "\n#...")
    page.get_by_role("button", name="Use this grid").click()
    expect(page).to_have_url(re.compile(r"/play\?n=4&queens=b4&blocked=c3,a1$"))


def test_the_keyboard_keeps_the_page_and_the_focus(open_page, expect):
    page = open_page("/play?n=4")
    page.evaluate("window.untouched = true")
    page.locator(".masthead nav a").last.focus()
    keys = "Tab b ArrowRight Enter ArrowDown End Space ArrowDown Home Enter"
    for key in f"{keys} ArrowDown ArrowDown ArrowRight ArrowRight Enter".split():
        page.keyboard.press(key)
    expect(verdict(page)).to_contain_text("Solved! This is solution 1")
    expect(page.get_by_role("button", name="c1, queen")).to_be_focused()
    assert marked(page, "blocked") == {"a4"}
    page.keyboard.press("Tab")
    expect(page.get_by_role("link", name="solution 1")).to_be_focused()

    page.locator("#clear").press("Enter")
    expect(verdict(page)).to_contain_text("2 solutions avoid")
    expect(page.locator("#clear")).to_have_attribute("aria-disabled", "true")
    expect(page.locator("#clear")).to_be_focused()
    assert page.evaluate("window.untouched")


def test_a_right_click_blocks_and_a_block_takes_no_queen(open_page, expect):
    page = open_page("/play?n=8&queens=C6 , d5")
    page.locator("#more summary").click()
    page.get_by_label("Puzzle number").fill("12")
    square(page, "c6").click(button="right")
    square(page, "c6").click(force=True)
    expect(verdict(page)).to_contain_text("8 solutions")
    assert parameters(page) == {"n": "8", "queens": "d5", "blocked": "c6"}
    expect(page.locator("#block-mode")).to_be_visible()
    expect(page.get_by_label("Puzzle number")).to_have_value("12")


def test_undo_reverses_any_move_in_turn(open_page, expect):
    page = open_page("/play?n=8&queens=a8")
    for name in "d5", "a8":
        square(page, name).click()
    page.locator("#clear").click()
    for queens in {"d5"}, {"a8", "d5"}, {"a8"}:
        page.locator("#undo").click()
        assert marked(page, "queen") == queens
    expect(verdict(page)).to_contain_text("4 solutions")
    expect(page.locator("#undo")).to_have_attribute("aria-disabled", "true")


def test_a_shared_address_does_not_give_the_puzzle_away(open_page, expect):
    made = puzzle(8, 42074)
    page = open_page("/play?n=8&puzzle=42074")
    for name in square_names(8, set(made.solved.queens) - set(made.given)):
        square(page, name).click()
    expect(verdict(page)).to_contain_text("Solved!")
    page.click("#clear")
    expect(page).to_have_url(re.compile(r"/play\?n=8&puzzle=42074$"))
    expect(open_page(page.url).locator("#undo")).to_be_disabled()
    page.get_by_text("中文").click()
    expect(page.locator("#undo")).to_have_text("撤销")
    page.reload()
    page.click("#undo")
    expect(page.locator(".playing .queen")).to_have_count(8)


def test_undo_reverses_a_paste_a_puzzle_number_show_and_plus(open_page, expect):
    page = open_page("/play?n=8&queens=d5&undo=a1,a1,d5")
    square(page, "b4").click()
    page.get_by_role("link", name="Paste a grid").click()
    page.fill("#grid", ".Q..\n..*.\n....\n#...")
    page.get_by_role("button", name="Use this grid").click()
    for field, text in ("[name=puzzle]:visible", "7"), ("#n", "6"):
        page.fill(field, text)
        with page.expect_navigation():
            page.keyboard.press("Enter")
    page.click("#larger")
    expect(page.locator("h1")).to_contain_text("0 of 7")
    for query, heading in (
        ("n=6", "0 of 6"),
        ("n=4&puzzle=7", "Puzzle 7"),
        ("n=4&queens=b4&blocked=c3,a1", "1 of 4"),
        ("n=8&queens=d5,b4", "2 of 8"),
    ):
        page.click("#undo")
        expect(page.locator("h1")).to_contain_text(heading)
        assert urlsplit(page.url).query == query


def test_undo_keeps_the_latest_hundred_changes(open_page):
    page = open_page("/play?n=4")
    undone = page.evaluate("""() => {
        for (let moves = 0; moves < 103; moves++) document.querySelector("[value=a1]").click();
        const undo = document.querySelector("#undo");
        let undone = 0;
        for (; undo.href; undone++) undo.click();
        return undone;
    }""")
    assert (undone, marked(page, "queen")) == (100, {"a1"})


def test_without_scripts_back_is_the_undo(open_page, expect):
    page = open_page("/play?n=8&queens=d5", java_script_enabled=False)
    expect(page.locator("#undo")).to_be_hidden()
    assert "use your browser’s Back button" in page.inner_text("#side")
    page.click("#clear")
    expect(page).to_have_url(re.compile("n=8$"))
    page.go_back()
    assert marked(page, "queen") == {"d5"}


def test_undo_never_redoes(open_page, expect):
    page = open_page("/play?n=8")
    square(page, "d5").click()
    page.reload()
    page.go_back()
    expect(verdict(page)).to_contain_text("92 solutions")
    expect(page.locator("#undo")).to_have_attribute("aria-disabled", "true")


@pytest.mark.parametrize("moves", [1, 2])
def test_back_changes_the_position_and_not_how_it_is_played(open_page, expect, moves):
    page = open_page("/play?n=8&puzzle=1&counts=1&mode=block")
    for _ in range(moves):  # the second takes back the first
        page.locator(".playing td:not(.given) button").first.click()
    for button in "#counts", "#queen-mode":
        page.locator(button).click()
    page.evaluate(f"new Promise((done) => {{ onpopstate = done; history.go({-moves}); }})")
    page.wait_for_selector("main:not([aria-busy])")
    expect(page).to_have_url(re.compile(r"/play\?n=8&puzzle=1$"))
    expect(page.locator("#legend")).to_have_count(0)


def test_a_printed_puzzle_is_found_by_its_number(open_page, expect):
    page = open_page("/play/sheet?n=8&puzzle=1&count=3")
    page.fill("#n", "9")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("Puzzles for n=9")
    expect(page.locator("#puzzles .board")).to_have_count(3)
    number = page.locator(".caption").nth(1).inner_text().split()[-1]
    page.get_by_role("link", name="Play", exact=True).click()
    page.get_by_label("Puzzle number").fill(number)
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile(rf"/play\?n=9&puzzle={number}$"))


@pytest.mark.parametrize("newest_first", [False, True])
@pytest.mark.parametrize(("undo", "left"), [("back", {"a8", "e7"}), ("clear", {"e7"})])
def test_undoing_and_then_a_click_at_once(open_page, expect, undo, left, newest_first):
    page = open_page("/play?n=8")
    for name in "a8", "b7":
        square(page, name).click()
    expect(verdict(page)).to_contain_text("share a diagonal")
    network = Network(page)
    if undo == "back":
        page.go_back()
    else:
        page.locator("#clear").click()
    square(page, "e7").click()
    assert marked(page, "queen") == left
    network.release(newest_first=newest_first)
    assert marked(page, "queen") == set(parameters(page)["queens"].split(",")) == left
    expect(page.locator("h1")).to_contain_text(f"{len(left)} of 8")


def test_five_quick_clicks_then_hint_and_back_undoes_one_move(open_page, expect):
    page, names = open_page("/play?n=8"), ["a8", "e7", "h6", "f5", "c4"]
    network = Network(page)
    for name in names:
        square(page, name).click()
    page.locator("#hint").click()
    network.release(newest_first=True)
    expect(verdict(page)).to_contain_text("Hint: try")
    assert marked(page, "queen") == set(names)
    for button in "#counts", "#counts":
        page.locator(button).click()
        network.release()
    page.go_back()
    assert marked(page, "queen") == set(names[:-1])
    network.release()


def test_a_stalled_reply_never_leaves_solved_beside_a_clash(open_page, expect):
    page = open_page("/play?n=4&queens=a3,b1,c4,d2")
    network = Network(page)
    square(page, "a1").click()
    assert not page.get_by_text("Solved!").is_visible()
    expect(page.locator("#notice")).to_contain_text("Waiting")
    page.locator("#hint").click()  # which the solved board had disabled
    network.release()
    expect(verdict(page)).to_contain_text("take back the queen on a1")


def test_a_refused_request_is_sent_once_and_can_be_retried(open_page, expect):
    page = open_page("/play?n=8&queens=d5")
    network = Network(page)
    page.locator("#show").click()
    network.refuse()
    expect(page.get_by_role("button", name="Retry")).to_be_visible()
    page.wait_for_timeout(300)
    assert network.held == []
    page.get_by_role("button", name="Retry").click()
    network.release()
    expect(page.locator("#solutions .board")).to_have_count(8)


def test_a_move_made_before_the_puzzle_arrives_belongs_to_it(open_page, expect):
    page = open_page("/play?n=8&queens=d5&counts=1")
    network = Network(page)
    page.locator("#puzzle").click()
    seed = parameters(page)["puzzle"]
    assert marked(page, "queen") == set()
    square(page, "a1").click()
    network.release()
    assert parameters(page) == {"n": "8", "puzzle": seed, "queens": "a1"}
    given = marked(page, "given")
    assert marked(page, "queen") == given | {"a1"}
    square(page, max(given)).click(force=True)
    assert marked(page, "queen") == given | {"a1"}


def test_back_from_any_page_of_the_list_returns_to_the_position(open_page, expect):
    page = open_page("/play?n=10")
    square(page, "a1").click(button="right")
    entries = page.evaluate("history.length")
    for button, title in ("#show", "1 to 48"), ("[rel=next]", "49 to 96"), ("[rel=prev]", "1 to"):
        page.locator(button).last.click()
        expect(page.locator("#solutions h2")).to_contain_text(f"Solutions {title}")
        expect(page.locator("#solutions h2")).to_be_in_viewport()
    assert page.evaluate("history.length") == entries + 1
    page.locator("#solutions .board").first.click()
    expect(page.locator("h1")).to_contain_text("Solution")
    page.go_back()
    expect(page.locator("#solutions h2")).to_contain_text("1 to")
    page.go_back()
    expect(page.locator("#solutions")).to_have_count(0)
    assert marked(page, "blocked") == {"a1"}
    page.go_forward()
    expect(page.locator("#solutions h2")).to_contain_text("1 to")


def test_a_double_click_on_clear_takes_only_the_player_s_queens(open_page, expect):
    page = open_page("/play?n=8&puzzle=3&queens=a1&blocked=h8")
    page.locator("#clear").dblclick()
    expect(page.locator("h1")).to_have_text("Puzzle 3 (2 of 8 queens)")
    assert marked(page, "blocked") == {"h8"}
    page.locator("#leave").click()
    page.locator("#more summary").click()
    page.locator("#unblock").click()
    expect(verdict(page)).to_contain_text("92 solutions")


def test_a_click_follows_a_hint_given_while_blocking(open_page, expect):
    page = open_page("/play?n=8&mode=block")
    page.locator("#hint").click()
    expect(verdict(page)).to_contain_text("try d8")
    square(page, "d8").click()
    expect(verdict(page)).to_contain_text("18 solutions")
    assert (marked(page, "queen"), marked(page, "blocked")) == ({"d8"}, set())


@pytest.mark.parametrize("seed", [1, 2])
def test_undo_reverses_every_change_whatever_comes_between(open_page, seed):
    chance, page = random.Random(seed), open_page("/play?n=5")

    def position():
        page.wait_for_load_state()
        page.wait_for_selector("main:not([aria-busy])")
        return marked(page, "queen"), marked(page, "blocked"), parameters(page).get("puzzle")

    def press(selector):
        if controls := page.locator(selector).all():
            page.locator("#more").evaluate("more => (more.open = true)")
            chance.choice(controls).click()

    squares = ".playing tr:nth-child(-n + 2) button:not([aria-disabled])"
    buttons = (
        ":is(#clear, #puzzle, #leave, #unblock, #modes a, #hint, #follow-hint, .language)[href]"
    )
    earlier = [position()]
    for _ in range(30):
        press(chance.choice([squares, squares, buttons, "#modes a"]))
        if position() != earlier[-1]:
            earlier.append(position())
        if chance.random() < 0.3:
            page.reload()
    assert len(earlier) > 10
    for expected in reversed(earlier[:-1]):
        page.locator("#undo").click()
        assert position() == expected
    assert page.locator("#undo").get_attribute("href") is None


def test_the_board_verdict_and_one_row_of_buttons_fit_together(open_page):
    page = open_page("/play")
    for query in "n=8&queens=a8,c7,e6,b5,d4&hint=1", "n=12&counts=1", "n=5&queens=a1,a2,a3,b2":
        page.goto(f"/play?{query}")
        for width, height in (
            (1280, 800),
            (819, 614),
            (844, 390),
            (1024, 640),
            (390, 720),
            (360, 640),
        ):
            page.set_viewport_size({"width": width, "height": height})
            parts = page.locator(".playing, #verdict, #actions a")
            boxes = parts.evaluate_all("all => all.map((part) => part.getBoundingClientRect())")
            where = query, width, height
            assert max(box["bottom"] for box in boxes) <= height, where
            assert max(box["right"] for box in boxes) <= width - 16, where
            assert len({box["top"] for box in boxes[2:]}) == 1, where


COUNT_SIZES = """squares => squares.map((square) => {
    const abbreviation = parseFloat(getComputedStyle(square, "::after").width);
    const spare = square.clientWidth - Math.max(abbreviation, square.scrollWidth);
    return [parseFloat(getComputedStyle(square).fontSize), spare];
})"""


@pytest.mark.parametrize("n", [12, 16])
def test_a_phone_can_read_the_counts_and_a_touch_fades_nothing(open_page, expect, n):
    page = open_page(f"/play?n={n}&counts=1", viewport=PHONE, has_touch=True, is_mobile=True)
    sizes = page.locator(".playing button[name=toggle]").evaluate_all(COUNT_SIZES)
    assert all(size >= 11 and spare >= 0 for size, spare in sizes)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    square(page, "d5").tap()
    expect(page.locator("h1")).to_contain_text(f"1 of {n}")
    expect(square(page, "d5")).to_have_css("background-color", "rgba(0, 0, 0, 0)")
    expect(square(page, "d5")).to_have_css("box-shadow", "none")


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_key_prints_on_a_page_of_its_own(open_page, tmp_path, paper):
    if not shutil.which("pdftotext"):
        pytest.skip("reading a printout needs poppler's pdftotext")
    open_page("/play/sheet?n=8&puzzle=1").pdf(path=tmp_path / "sheet.pdf", format=paper)
    text = subprocess.check_output(["pdftotext", tmp_path / "sheet.pdf", "-"], encoding="utf-8")
    puzzles, key = text.split("\f")[:-1]
    assert key.startswith("Answers")
    assert len(re.findall(r"Puzzle \d", puzzles)) == len(re.findall(r"Puzzle \d", key)) == 6
