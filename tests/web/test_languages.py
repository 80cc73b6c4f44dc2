import html
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.helpers import link, run
from tests.pages import ANSWERS, PAGES

BROWSER = {"Accept": "text/html,*/*;q=0.8"}
CHINESE = {"Accept-Language": "zh-CN,zh;q=0.9,en;q=0.8"}


def language_of(response):
    code = re.search(r'<html lang="(\w+)"', response.text)[1]
    assert response.headers["Content-Language"] == code
    assert ("皇后" in response.text) == (code == "zh")
    return code


@pytest.mark.parametrize(
    ("accepted", "expected"),
    [
        ("zh-CN,en;q=0.5", "zh"),
        ("zh-Hans-SG", "zh"),
        ("en-GB,zh;q=0.9", "en"),
        ("fr,zh;q=0.5,en;q=0.1", "zh"),
        ("zh;q=0", "en"),
        ("fr", "en"),
        ("*", "en"),
        ("", "en"),
    ],
)
def test_the_browser_s_language(client, accepted, expected):
    response = client.get("/solutions?n=4", headers={"Accept-Language": accepted})
    assert language_of(response) == expected
    assert {"Accept-Language", "Cookie"} <= set(response.vary)
    assert "Set-Cookie" not in response.headers


def test_the_switch_stays_on_the_page_and_is_remembered(client):
    switch = link(client.get("/solution?n=8&number=5").text, "中文")
    assert switch == "/solution?n=8&number=5&lang=zh"
    page = client.get(switch)
    assert language_of(page) == language_of(client.get("/nowhere")) == "zh"
    assert language_of(client.get(link(page.text, "English"), headers=CHINESE)) == "en"
    assert language_of(client.get("/", headers=CHINESE)) == "en"


def test_a_browser_s_address_never_keeps_the_language(client):
    page = client.get("/solution?n=8&lang=zh", headers=BROWSER, follow_redirects=True)
    assert (page.request.full_path, language_of(page)) == ("/solution?n=8", "zh")
    posted = client.post("/check?lang=en", data={"text": "1 3 0 2"}, headers=BROWSER)
    assert (posted.status_code, posted.location) == (307, "/check")  # which sends the text again


def test_a_browser_that_refuses_cookies_still_gets_the_language(app):
    client = app.test_client(use_cookies=False)
    assert language_of(client.get("/?lang=zh", headers=BROWSER, follow_redirects=True)) == "zh"


def test_an_unknown_language_gets_english(client):
    assert language_of(client.get("/?lang=../xx", headers=CHINESE)) == "en"


def test_visitors_never_get_each_other_s_language(app):
    def render(code):
        return app.test_client().get("/", headers={"Accept-Language": code}).text

    codes = ["zh", "en"] * 10
    expected = {code: render(code) for code in codes[:2]}
    assert "Queens on" in expected["en"]
    assert "Queens on" not in expected["zh"]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(render, codes)) == [expected[code] for code in codes]


@pytest.mark.parametrize(
    "url",
    [
        "/api/solutions?n=abc",
        "/api/steps?n=4&step=99",
        "/api/check?",
        "/solution.svg?",
        "/steps.svg?",
        "/play.svg?",
        "/download?",
    ],
)
def test_what_scripts_read_stays_english(app, url):
    def body(url, **options):
        method = "POST" if "check" in url else "GET"
        return app.test_client().open(url, method=method, data="1 3 0 2", **options).data

    assert body(f"{url}&lang=zh", headers=CHINESE) == body(url)


def test_commands_stay_english():
    chinese = run("check", "-", stdin="1 3 0 2", LANGUAGE="zh_CN", LANG="zh_CN.UTF-8")
    assert chinese.stdout.startswith("Right")


def english_in(page):
    """Runs of three English words, outside code and the user's own text."""
    page = re.sub(
        r"(?s)<(code|pre|textarea)\b.*?</\1>|<(\w+) [^>]*translate=\"no\".*?</\2>", "|", page
    )
    spoken = re.findall(r'(?:aria-label|title|placeholder|alt)="([^"]*)"', page)
    text = html.unescape("|".join([re.sub(r"<[^>]*>", "|", page), *spoken]))
    return re.findall(r"\b[A-Za-z]+ [a-z]+ [a-z]+\b", re.sub(r"“nqueens[^”]*”", "|", text))


def spaces_between_sentences(page):
    inline = re.sub(r"</?(?:a|b|span|code|button)\b[^>]*>", "", page.partition("<body")[2])
    return re.findall(r".{0,9}[。！？]\s+[^<\s].{0,9}", inline)


def test_a_chinese_page_has_no_english_and_no_stray_spaces(client):
    pages = {path: client.get(path, headers=CHINESE, follow_redirects=True) for path in PAGES}
    pages |= {text: client.post("/check", data={"text": text}, headers=CHINESE) for text in ANSWERS}
    for faults_in in english_in, spaces_between_sentences:
        found = {name: faults_in(response.text) for name, response in pages.items()}
        assert {name: faults for name, faults in found.items() if faults} == {}
    assert english_in(client.get("/").text)


@pytest.mark.parametrize(
    ("url", "said"), [("/solutions.svg?fundamental=1", "n=8 的独立解"), ("/totals.svg", "全部解")]
)
def test_a_picture_for_a_slide_is_in_the_reader_s_language(client, url, said):
    assert said in client.get(url, headers={"Accept-Language": "zh"}).text
    assert said not in client.get(url).text
