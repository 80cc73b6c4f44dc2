import pytest

pytestmark = pytest.mark.slow


def upload(page, text, name="answer.txt"):
    page.set_input_files("[type=file]", {"name": name, "mimeType": "text/plain", "buffer": text})


def press(page, name="Check"):
    with page.expect_navigation():
        page.get_by_role("button", name=name, exact=True).first.click()


def test_enter_in_the_n_field_checks_the_paste_as_it_was_read(open_page, expect):
    page = open_page("/check?n=8")
    page.fill("#text", "0 2 4 1 3")
    press(page)
    expect(page.locator("#n")).to_have_value("5")
    with page.expect_navigation():
        page.press("#n", "Enter")
    expect(page.locator("h1")).to_contain_text("Right")
    expect(page.locator("select")).to_have_value("row")
    expect(page.locator("#text")).to_have_value("0 2 4 1 3")


def test_the_verdict_belongs_to_the_text_on_screen(open_page, expect):
    page = open_page("/check")
    upload(page, b"1 3 0 2")
    press(page)
    page.fill("#text", "half typed")
    expect(page.locator("#result")).to_have_attribute("inert", "")
    upload(page, b"0 1 2 3")
    press(page)
    expect(page.locator("h1")).to_contain_text("Wrong")
    expect(page.locator("#text")).to_have_value("0 1 2 3")


@pytest.mark.parametrize("scripts", [True, False])
def test_after_back_a_new_paste_wins_over_the_file(open_page, expect, scripts):
    page = open_page("/check", java_script_enabled=scripts)
    upload(page, b"0 1 2 3")
    press(page)
    page.go_back()
    page.fill("#text", "1 3 0 2")
    press(page)
    expect(page.locator("h1")).to_contain_text("Right")


def test_turning_a_page_of_missing_boards(open_page, expect):
    page = open_page("/check?n=8")
    page.fill("#text", "[]")
    press(page)
    press(page, "Next")
    expect(page.locator("#missing-8 h2")).to_contain_text("13 to 24 of 92")
    expect(page.locator("#missing-8 h2")).to_be_in_viewport()


def test_a_file_that_is_too_large_is_refused_before_it_is_sent(open_page):
    page = open_page("/check")
    upload(page, b"Q" * (2**23 + 1))
    assert "8 MiB" in page.locator("[type=file]").evaluate("input => input.validationMessage")


def test_changing_the_language_keeps_the_text_and_the_way_back(open_page, expect):
    page = open_page("/check")
    page.fill("#text", "0 1 2 3")
    page.get_by_text("中文").click()
    expect(page.locator("html")).to_have_attribute("lang", "zh")
    expect(page.locator("#text")).to_have_value("0 1 2 3")
    page.get_by_text("English").click()
    expect(page.locator("h1")).to_contain_text("Wrong")
    page.go_back()
    expect(page.locator("#text")).to_have_value("0 1 2 3")


def test_a_typed_n_goes_along_to_another_tab(open_page, expect):
    page = open_page("/check?n=8")
    page.fill("#n", "6")
    page.get_by_role("link", name="Play", exact=True).click()
    expect(page.locator("#n")).to_have_value("6")


def test_a_long_line_in_doubt_fits_a_phone(open_page):
    page = open_page("/check", viewport={"width": 360, "height": 740})
    page.fill("#text", "1 3 0 2\n2 0 3 1\n" + "Built_on_the_cluster " * 6 + "17 30")
    press(page)
    for part in "#without", '[data-role="doubt"] code':
        box = page.locator(part).bounding_box()
        assert box["x"] + box["width"] <= 360


@pytest.mark.parametrize("scripts", [True, False])
def test_the_boards_verdict_and_the_question_share_a_phone_s_first_screen(
    open_page, expect, scripts
):
    page = open_page("/check", viewport={"width": 360, "height": 740}, java_script_enabled=scripts)
    page.fill("#text", "1 3 0 2\n2 0 3 1\nTries: 876")
    press(page)
    expect(page.locator("h1")).to_have_text("Your 2 boards are all the solutions for n=4.")
    expect(page.locator("#without")).to_be_in_viewport()
    press(page, "No, check without “Tries: 876”")
    expect(page.locator("h1")).to_contain_text("Right")
