"""Counts in real processes, which are interrupted, killed, and run side by side."""

import json
import signal
import sys

import pytest

from nqueens.counting.store import Store
from tests.helpers import NQUEENS, TOTALS, eventually, fetch, run, running, serving

pytestmark = pytest.mark.usefixtures("_compiled")


def units_done(folder, n):
    checkpoint = Store(folder).load(n)
    return checkpoint.done if checkpoint else 0


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_count_resumes(tmp_path, stop):
    with running([*NQUEENS, "count", 18], tmp_path, NQUEENS_COUNT_THREADS="1") as process:
        before = eventually(lambda: units_done(tmp_path, 18))
        process.send_signal(stop)
        output, errors = process.communicate(timeout=60)
    assert (output, "Traceback" in errors) == ("", False)
    assert process.returncode == (130 if stop == signal.SIGINT else -stop)
    assert units_done(tmp_path, 18) & before == before

    resumed = run("count", 18, folder=tmp_path)
    assert resumed.stdout == f"{TOTALS[18]}\n"
    assert "100%" in resumed.stderr
    assert "  0%" not in resumed.stderr


def test_the_server_and_the_command_count_together(tmp_path):
    with serving(tmp_path) as (url, _):
        assert fetch(f"{url}/api/count?n=18", method="POST")[0] == 202
        assert run("count", 18, folder=tmp_path).stdout == f"{TOTALS[18]}\n"
        total = eventually(lambda: json.loads(fetch(f"{url}/api/count?n=18")[2])["total"])
    assert total == TOTALS[18]
    assert run("count", 18, folder=tmp_path).stderr == ""  # stored, so no progress bar


def test_ctrl_c_stops_a_counting_server_and_keeps_its_work(tmp_path):
    with serving(tmp_path) as (url, process):
        fetch(f"{url}/api/count?n=20", method="POST")
        seen = eventually(lambda: json.loads(fetch(f"{url}/api/count?n=20")[2])["progress"])
        process.send_signal(signal.SIGINT)
        assert (process.communicate(timeout=60)[1], process.returncode) == ("", 0)
    checkpoint = Store(tmp_path).load(20)
    assert checkpoint.units_done / checkpoint.units >= seen


def test_a_cluster_survives_losing_a_worker(tmp_path):
    distributed = pytest.importorskip("distributed", reason="Dask comes with `make dev`")
    with distributed.LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address=None) as cluster:
        address, scheduler = cluster.scheduler_address, cluster.scheduler
        worker = [sys.executable, "-m", "distributed.cli.dask_worker", address]
        worker += ["--host", "127.0.0.1", "--nthreads", 1, "--no-nanny", "--no-dashboard"]
        with (
            running([*worker, "--name", "doomed"]) as doomed,
            running([*worker, "--name", "survivor"]),
        ):
            eventually(lambda: len(scheduler.workers) == 2)
            with running([*NQUEENS, "count", 18, "--scheduler", address], tmp_path) as count:
                eventually(lambda: units_done(tmp_path, 18))
                eventually(lambda: all(w.processing for w in list(scheduler.workers.values())))
                doomed.kill()
                assert not Store(tmp_path).load(18).complete
                assert count.communicate(timeout=300)[0] == f"{TOTALS[18]}\n"


def test_a_scheduler_that_isnt_an_address_gets_one_line(tmp_path):
    result = run("count", 17, "--scheduler", "nonsense://127.0.0.1:1", folder=tmp_path)
    assert (result.returncode, "Traceback" in result.stderr) == (1, False)
    assert "Dask" in result.stderr.splitlines()[-1]
