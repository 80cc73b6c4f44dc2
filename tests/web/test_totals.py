import math
import re
from xml.etree import ElementTree

import pytest

from nqueens import kernels
from nqueens.counting import published as shown
from nqueens.counting.catalog import Catalog
from tests.helpers import TOTALS, link, published, words

FUNDAMENTAL = published("fundamental")


def computed(client):
    return [row["n"] for row in client.get("/api/totals").json["totals"] if row["computed"]]


def test_the_twin_has_every_total_as_a_string(client):
    assert client.get("/api/totals").json == {
        "totals": [
            {"n": n, "total": str(total), "fundamental": str(FUNDAMENTAL[n]), "computed": n <= 16}
            for n, total in TOTALS.items()
        ]
    }


def test_a_computed_row_does_not_come_from_the_published_table(client, monkeypatch):
    monkeypatch.setattr(shown, "PAIRS", dict.fromkeys(TOTALS, (7, 7)))
    rows = client.get("/api/totals").json["totals"]
    assert [row["total"] for row in rows] == [*(str(TOTALS[n]) for n in range(1, 17)), *"7" * 11]
    assert rows[15]["fundamental"] == str(FUNDAMENTAL[16])


def test_a_stored_count_is_used_and_none_is_started(app, client):
    services = app.extensions["nqueens"]
    assert computed(client) == list(range(1, 17))
    assert {services.catalog.status(n).state for n in range(17, 23)} == {"idle"}
    Catalog(services.settings).numbering(17)  # as `nqueens count 17` would
    assert computed(client) == list(range(1, 18))
    assert words(client.get("/totals").text).count("11,977,939") == 1


def test_without_numba_the_larger_totals_are_published(client, monkeypatch):
    monkeypatch.setattr(kernels, "available", lambda: False)
    assert computed(client) == list(range(1, 13))


def test_while_the_server_starts_the_page_waits_for_nothing(app, client, monkeypatch):
    app.extensions["nqueens"].is_starting = True
    monkeypatch.setattr(Catalog, "start", None)
    page = client.get("/totals").text
    assert "data-poll" in page
    assert re.search(r"9 352 46 .* Published in OEIS .* 10 724 92", words(page))


def test_the_first_page_leads_here_and_each_row_to_its_boards(client):
    page = client.get(link(client.get("/").text, "Totals")).text.replace("<wbr>", "")
    assert re.search(r'aria-current="true">\s*<th scope="row">8<', page)
    assert link(page, "14,772,512") == "/solutions?n=16"
    assert link(page, "1,846,955") == "/solutions?n=16&fundamental=1"
    assert link(page, "234,907,967,154,122,528") == "/solutions?n=27"
    before, after = words(page).split("Published in OEIS A000170 (all) and OEIS A002562")
    assert ("14,772,512" in before, "95,815,104" in after) == (True, True)


@pytest.mark.parametrize(("series", "totals"), [("total", TOTALS), ("fundamental", FUNDAMENTAL)])
def test_the_chart_is_on_a_log_scale(client, series, totals):
    chart = ElementTree.fromstring(client.get("/totals.svg").data)
    dots = chart.find(f".//*[@class='{series}']").findall("{*}circle")
    counts = [total for total in totals.values() if total]
    heights = [float(dots[0].get("cy")) - float(dot.get("cy")) for dot in dots]
    scale = heights[-1] / math.log(counts[-1])
    assert heights == pytest.approx([scale * math.log(count) for count in counts], abs=0.2)
    assert [dot.get("class") for dot in dots] == ["computed"] * 14 + ["published"] * 11


def test_once_counted_it_does_not_wait_behind_searches(app, client):
    client.get("/totals")
    services = app.extensions["nqueens"]
    for _ in range(services.settings.max_searches):
        services.searches.enter()
    assert client.get("/totals").status_code == 200
