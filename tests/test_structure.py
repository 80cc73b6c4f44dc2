"""Habits that keep the source easy to follow, beyond what import-linter can hold."""

import gc
import re
import sys

import pytest
from flask import before_render_template, template_rendered

from tests.helpers import ROOT
from tests.pages import ANSWERS, PAGES

SOURCES = {path: path.read_text("utf-8") for path in (ROOT / "nqueens").rglob("*.py")}
SOLVER = re.compile(r"nqueens\.(counting|kernels|solving\.search)\b")  # where the time goes


def test_nothing_queues_on_cached_property_s_one_lock():
    assert [path.name for path, text in SOURCES.items() if "cached_property" in text] == []


def test_only_an_atomic_group_is_possessive():
    """Python before 3.11.5 matches any other wrongly."""
    innermost = re.compile(r"\((\?>)?(?:[^()\\]|\\.)*\)((?:[+*?]|\{+[\d,]+\}+)\+)?")
    words = ROOT / "nqueens" / "checking" / "reading" / "words.toml"
    for path, text in (SOURCES | {words: words.read_text("utf-8")}).items():
        for line in text.splitlines():
            line = re.sub(r"\\.|\[[^\]]*\]", "x", line)
            while group := innermost.search(line):
                assert group[1] or not group[2], path
                line = line.replace(group[0], "x", 1)


@pytest.mark.parametrize(
    ("url", "text"), [*((url, None) for url in PAGES), *(("/check", text) for text in ANSWERS)]
)
def test_templates_do_not_solve(app, client, url, text):
    called = set()

    def note(frame, event, _):
        if event == "call":
            called.add(f"{frame.f_globals.get('__name__')}.{frame.f_code.co_qualname}")

    def start(*_, **__):
        gc.collect(1)  # or the view's unfinished generators would be closed meanwhile
        sys.setprofile(note)

    def stop(*_, **__):
        sys.setprofile(None)

    with before_render_template.connected_to(start, app), template_rendered.connected_to(stop, app):
        client.open(url, method="POST" if text else "GET", data=text and {"text": text})
    assert any(name.startswith("jinja2.") for name in called)
    assert set(filter(SOLVER.match, called)) == set()


def test_nothing_switches_the_garbage_collector_off_for_every_visitor():
    assert [path.name for path, text in SOURCES.items() if "gc.disable" in text] == []
