"""What pyproject.toml promises to an installer."""

import tomllib

import pytest
from packaging.requirements import Requirement

from nqueens.settings import VERSION
from tests.helpers import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
DEPENDENCIES = list(map(Requirement, PROJECT["dependencies"]))


def test_the_app_knows_the_package_s_version():
    assert PROJECT["version"] == VERSION


def test_every_dependency_states_the_minimum_that_ci_installs():
    cluster = map(Requirement, PROJECT["optional-dependencies"]["cluster"])
    for dependency in [*DEPENDENCIES, *cluster]:
        assert ">=" in {clause.operator for clause in dependency.specifier}, dependency


@pytest.mark.parametrize(
    ("system", "machine", "python", "allowed"),
    [
        ("darwin", "x86_64", "3.13", ["0.62"]),
        ("darwin", "x86_64", "3.14", []),
        ("darwin", "arm64", "3.14", ["0.62", "0.63"]),
        ("linux", "x86_64", "3.14", ["0.62", "0.63"]),
        ("win32", "AMD64", "3.11", ["0.62", "0.63"]),
    ],
)
def test_numba_is_asked_for_only_where_one_fits(system, machine, python, allowed):
    where = {"sys_platform": system, "platform_machine": machine, "python_version": python}
    asked = [one for one in DEPENDENCIES if one.name == "numba" and one.marker.evaluate(where)]
    assert [fit for one in asked for fit in one.specifier.filter(["0.62", "0.63"])] == allowed
