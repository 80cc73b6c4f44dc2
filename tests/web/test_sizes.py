"""The masthead's n: − and +, what goes along with it, and the tabs' limits."""

import html
import re

import pytest

from tests.helpers import link, words


def sent_by(page, button):
    """The address that − or + leads to without scripts, or None."""
    value = re.search(rf'<button id="{button}"[^>]* name="n" value="(\d+)"', page)
    action, fields = re.search(r'(?s)id="resize" action="(.*?)"(.*?)</form>', page).groups()
    kept = "".join(
        f"&{name}={text}" for name, text in re.findall(r'name="(.*?)" value="(.*?)"', fields)
    )
    return value and html.unescape(f"{action}?n={value[1]}{kept}")


@pytest.mark.parametrize(
    ("path", "smaller", "larger"),
    [
        ("/", "/solutions?n=7", "/solutions?n=9"),
        ("/solutions?n=1", None, "/solutions?n=2"),
        ("/solutions?n=1000000", "/solutions?n=999999", None),
        ("/solutions?n=3&symmetric=1", "/solutions?n=2&symmetric=1", "/solutions?n=4&symmetric=1"),
        ("/solutions?n=10&from=49", "/solutions?n=9", "/solutions?n=11"),
        ("/play?n=27&asked=30&queens=a1", "/play?n=26", None),
        ("/play?n=30", "/play?n=27", None),
        ("/play/sheet?n=4&puzzle=1&count=2", None, "/play/sheet?n=5&count=2"),
        ("/steps?n=20&method=mrv&step=9", "/steps?n=19&method=mrv", None),
        ("/steps?n=4&method=guess&code=java", "/steps?n=3&code=java", "/steps?n=5&code=java"),
    ],
)
def test_minus_and_plus_lead_to_the_neighbouring_sizes(client, path, smaller, larger):
    page = client.get(path).text
    assert (sent_by(page, "smaller"), sent_by(page, "larger")) == (smaller, larger)


@pytest.mark.parametrize(
    ("path", "kept"),
    [
        ("/solutions?n=8o&fundamental=1&symmetric=1", ["fundamental", "symmetric"]),
        ("/solutions?n=1,000&symmetric=1", ["symmetric"]),
        ("/steps?n=8o&method=sets&code=java", ["method", "code"]),
    ],
)
def test_a_typo_in_n_drops_nothing(client, path, kept):
    form = re.search(r'(?s)<form class="size".*?</form>', client.get(path).text)[0]
    assert re.findall(r'type="hidden" name="(\w+)"', form) == kept


def test_a_tab_s_limit_lowers_n_for_that_tab_alone(client):
    page = client.get(link(client.get("/solutions?n=30").text, "Steps")).text
    assert "This tab goes up to n=20." in words(page)
    for text in "Forward →", "Bitmask", "Java", "Play", "Hint", "Steps":
        page = client.get(link(page, text)).text
        assert link(page, "Solutions") == "/solutions?n=30", text
    assert link(page, "Play") == "/play?n=27&asked=30"


@pytest.mark.parametrize("query", ["n=8&asked=30", "n=20&asked=5", "n=20&asked=x"])
def test_an_asked_size_counts_only_if_the_tab_has_lowered_it(client, query):
    page = client.get(f"/steps?{query}").text
    assert link(page, "Solutions") == f"/solutions?{query.partition('&')[0]}"
