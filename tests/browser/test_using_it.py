import re
import shutil
import struct
import subprocess

import pytest

from tests.helpers import boards_on, brute_force


@pytest.mark.parametrize("n", [14, 27])
def test_typing_n_and_paging_by_keyboard_without_scripts(open_page, expect, n):
    page = open_page("/", java_script_enabled=False)
    for _ in "the name", "−", "the field":
        page.keyboard.press("Tab")
    page.keyboard.type(f"{n}\n")
    expect(page.locator("h1")).to_contain_text(f"for n={n}")
    page.wait_for_load_state()  # the heading is there before the last board
    first = boards_on(page.content())
    with page.expect_navigation():
        page.locator("[rel=next]").first.press("Enter")
    assert first[-1] < boards_on(page.content())[0]


@pytest.mark.parametrize("n", [8, 16, 19, 27])
def test_the_first_screen_has_a_full_row_of_boards(open_page, n):
    page = open_page(f"/solutions?n={n}", viewport={"width": 1280, "height": 800})
    box = page.locator(".board").first.bounding_box()
    assert box["y"] + box["height"] < 800


@pytest.mark.parametrize(
    "path",
    [
        "/solution?n=4",
        "/solution?n=5",
        "/solution?n=101&row=101&column=1",
        "/solution?n=102&row=101&column=12",
    ],
)
def test_squares_of_a1s_colour_are_dark(open_page, path):
    cells = open_page(path).locator(".board").first.locator("tr").last.locator("td")
    corner, beside = (
        int(
            re.search(r"\d+", cells.nth(at).evaluate("e => getComputedStyle(e).backgroundColor"))[0]
        )
        for at in (0, 1)
    )
    assert (corner < beside) == ("n=102" not in path)  # that window starts at b1


def test_printing_keeps_every_board_whole(open_page, tmp_path):
    if not shutil.which("pdftoppm"):
        pytest.skip("reading a printout needs poppler's pdftoppm")
    open_page("/", color_scheme="dark").pdf(path=tmp_path / "print.pdf", format="A4")
    subprocess.run(["pdftoppm", "-r", "60", tmp_path / "print.pdf", tmp_path / "sheet"], check=True)
    heights = []
    for sheet in sorted(tmp_path.glob("*.ppm")):
        _, size, _, pixels = sheet.read_bytes().split(b"\n", 3)
        stride = 3 * int(size.split()[0])
        lines = (pixels[at : at + stride] for at in range(0, len(pixels), stride))
        has_squares = bytes(line.count(b"\xcd\xaf\x88") > 20 for line in lines)
        heights += [len(run) for run in re.findall(rb"\x01(?:\x00?\x01)+", has_squares)]
    assert len(heights) == len(brute_force(8)) // 4  # rows of four
    assert max(heights) - min(heights) <= 2


def test_arrow_keys_and_copying_on_a_solution(open_page, expect):
    page = open_page("/solution?n=4&number=1", permissions=["clipboard-read", "clipboard-write"])
    page.keyboard.press("ArrowRight")
    expect(page.locator("h1")).to_contain_text("Solution 2")
    page.get_by_role("button", name="Copy").nth(1).click()
    expect(page.get_by_text("Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == "2,0,3,1"


def test_the_count_button_brings_the_page_that_was_asked_for(open_page, expect):
    page = open_page("/solution?n=17&number=95815104")
    page.get_by_role("button", name="Count them").click()
    expect(page.locator("h1")).to_contain_text("Solution 95,815,104 of 95,815,104")


@pytest.mark.parametrize(
    ("tab", "advice"),
    [
        ("/", "Type a board size n"),
        ("/play", "If you are stuck"),
        ("/steps", "how backtracking finds"),
        ("/check", "paste its output"),
    ],
)
def test_each_tab_has_help_that_needs_no_script_and_is_not_printed(open_page, expect, tab, advice):
    page = open_page(tab, java_script_enabled=False, viewport={"width": 360, "height": 740})
    footer = page.get_by_role("contentinfo")
    expect(footer.get_by_text(advice)).to_be_hidden()
    footer.get_by_text("Help", exact=True).click()
    expect(footer.get_by_text(advice)).to_be_visible()
    assert 3 <= footer.locator("li").count() <= 5
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.emulate_media(media="print")
    expect(page.locator("footer")).to_be_hidden()


def test_changing_n_keeps_each_filter_that_n_allows(open_page, expect):
    page = open_page("/")
    page.click("#fundamental")
    page.click("#symmetric")
    expect(page.locator("h1")).to_have_text("1 symmetric fundamental solution for n=8")
    for n, heading in (
        (9, "4 symmetric fundamental solutions"),
        (17, "8,152 symmetric solutions"),
        (28, "A solution"),
    ):
        page.fill("#n", str(n))
        page.keyboard.press("Enter")
        expect(page.locator("h1")).to_have_text(f"{heading} for n={n}")


@pytest.mark.parametrize(
    ("path", "name"),
    [
        ("/?fundamental=1", "queens-8-fundamental"),
        ("/solution?n=8&number=5", "queens-8-5"),
        ("/play?n=8&queens=b4", "queens-8"),
        ("/steps?n=4&step=26", "scan-4-step-26"),
        ("/totals", "queens-totals"),
    ],
)
def test_any_picture_saves_as_a_png(open_page, path, name):
    page = open_page(path)
    if page.locator("#downloads").count():
        page.click("#downloads summary")
    with page.expect_download() as saved:
        page.get_by_role("button", name="Save as PNG").click()
    png = saved.value.path().read_bytes()
    assert (saved.value.suggested_filename, png[1:4]) == (f"{name}.png", b"PNG")
    assert max(struct.unpack(">II", png[16:24])) == 2400
    blank = page.evaluate("""() => Object.assign(
        document.createElement("canvas"), { width: 2400, height: 2400 }).toDataURL().length""")
    assert len(png) > 0.75 * blank


@pytest.mark.parametrize("width", [360, 800, 1280])
def test_large_text_never_breaks_a_tab_s_name(open_page, width):
    page = open_page("/", viewport={"width": width, "height": 740})
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    lines = page.locator(".masthead nav a").evaluate_all("""links => links.map((link) => {
        const range = document.createRange();
        range.selectNodeContents(link);
        const boxes = [...range.getClientRects()];
        return boxes.every((box) => box.right <= innerWidth) && boxes.length;
    })""")
    assert lines == [1] * 5
