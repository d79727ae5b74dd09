"""Processor time, memory and messages of each process."""

import json

import pytest

from harness import Browsersim

SCRIPT = """
    globalThis.kept = new Uint8Array(50e6).fill(1);
    for (let i = 0; i < 100; i++) console.log(i);"""


@pytest.mark.parametrize("clock", ["real", "virtual"])
def test_each_process_has_its_figures(browsersim: Browsersim, clock: str) -> None:
    trace = browsersim.run_script(SCRIPT, "--metrics", "m.json", clock=clock).trace
    metrics = json.loads((browsersim.folder / "m.json").read_text())
    processes = metrics["processes"]
    assert {each["pid"]: each["role"] for each in processes} == trace.processes
    busiest = max(processes, key=lambda each: each["messages_sent"])
    assert (busiest["role"], busiest["messages_sent"] >= 100) == ("renderer", True)
    assert sum(each["messages_sent"] - each["messages_received"] for each in processes) <= 0
    assert metrics["messages"]["browser"] >= 100
    assert metrics["cpu"]["renderer_ms"] >= busiest["cpu_ms"] > 0

    counters = {
        event["name"]: event["args"]
        for event in trace.events
        if event["ph"] == "C" and event["pid"] == busiest["pid"]
    }
    assert counters["messages"] == {"received": busiest["messages_received"]}
    if clock == "real":
        assert metrics["memory"]["browser_bytes"] < 50e6 < busiest["memory_bytes"] < 100e6
        assert counters["CPU time"] == {"ms": int(busiest["cpu_ms"])}
        assert counters["memory"]["KiB"] > 50e6 / 1024
    else:
        assert busiest["memory_bytes"] is None
