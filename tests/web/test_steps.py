import json

from nqueens import steps
from tests.helpers import boards_on, brute_force, grids, link, marked, words


def test_every_step_of_four_is_drawn_as_its_record(client):
    url = "/steps?n=4"
    for step in steps(4):
        assert client.get(f"/api{url}").json == json.loads(json.dumps(step._asdict()))
        page = client.get(url).text
        grid = grids(page)[0]
        placed = [*enumerate(step.placed), *[step.square] * (step.attacker is None)]
        assert (marked(grid, "queen"), marked(grid, "trial")) == (placed, [step.square])
        assert marked(grid, "clash") == ([step.attacker] if step.attacker else [])
        assert ("<line" in page) == (step.outcome == "attacked")
        url = link(page, "Forward")
    assert url is None


def test_the_sentence_and_the_counts(client):
    def said(step):
        return words(client.get(f"/steps?n=4&step={step}").text)

    assert "Square b3 is rejected, as it shares a diagonal with a4." in said(3)
    assert "stepped back and lifted the queen on c3; now d3 is safe" in said(9)
    assert "lifted the queens on d3 and a4; now b4 is safe" in said(18)
    assert "c1 is safe, and its queen completes solution 1." in said(26)
    assert "Squares tested26 Queens placed8 Backtracks4 Solutions1" in said(26)
    assert "the search ends" in said(60)


def test_only_rejected_squares_are_crossed_out(client):
    assert marked(grids(client.get("/steps?n=4&step=27").text)[0], "rejected") == [(3, 0), (3, 1)]


def test_jumps_and_solutions_so_far(client):
    first = client.get("/steps?n=8").text
    assert link(first, "Next solution") == "/steps?n=8&step=876"
    assert "2,056 placements, against 16,777,216 ways" in words(first)
    assert boards_on(client.get(link(first, "Last")).text)[1:] == brute_force(8)


def test_refusals(client):
    for step in 0, 61:
        response = client.get(f"/steps?n=4&step={step}")
        assert (response.status_code, "1 to 60" in words(response.text)) == (404, True)
    response = client.get("/steps?n=11")
    assert "348,150 steps" in words(response.text)
    assert link(response.text, "Solutions for n=11") == "/solutions?n=11"
