"""Runs every lesson, and checks what it claims."""

import json
import tomllib
from collections.abc import Iterator
from functools import reduce
from pathlib import Path

import pytest

from harness import ROOT, Browsersim, Json

LESSONS = {
    file.parent: tomllib.loads(file.read_text(encoding="utf-8"))
    for file in sorted((ROOT / "examples" / "lessons").glob("*/lesson.toml"))
}
RUNS = [
    pytest.param(folder, run, id=f"{folder.name}-{number}")
    for folder, lesson in LESSONS.items()
    for number, run in enumerate(lesson["run"], 1)
]


def settings(table: Json, prefix: str = "") -> Iterator[str]:
    for name, value in table.items():
        if isinstance(value, dict):
            yield from settings(value, f"{prefix}{name}.")
        else:
            yield f"--set={prefix}{name}={value}"


@pytest.mark.parametrize(("folder", "run"), RUNS)
def test_a_lesson_does_what_it_claims(browsersim: Browsersim, folder: Path, run: Json) -> None:
    claims = run["claims"]
    assert claims and claims.keys() <= {"prints", "metrics", "orders"}
    options = [f"--{name}={run[name]}" for name in ("actions", "routes", "loop") if name in run]
    arguments = [*run["pages"], *options, *settings(run.get("set", {}))]

    if "orders" in claims:
        found = browsersim.command("explore", *arguments, "--json", "--runs=60", cwd=folder)
        outputs = [outcome["output"] for outcome in json.loads(found.stdout)["outcomes"]]
        assert sorted(outputs) == sorted(claims["orders"])
        return

    file = browsersim.folder / "metrics.json"
    # A lesson may kill its own renderer.
    result = browsersim.run(*arguments, "--steps", "--metrics", file, cwd=folder, status={0, 3})
    assert result.lines == claims.get("prints", [])
    metrics = json.loads(file.read_text())
    for name, (least, most) in claims.get("metrics", {}).items():
        assert least <= reduce(lambda part, key: part[key], name.split("."), metrics) <= most, name


@pytest.mark.parametrize("folder", LESSONS, ids=lambda folder: folder.name)
def test_a_lesson_is_in_both_languages(folder: Path) -> None:
    lesson = LESSONS[folder]
    texts = [lesson["title"], lesson["text"]]
    texts += [run[part] for run in lesson["run"] for part in ("question", "answer")]
    for text in texts:
        assert text["en"].strip()
        assert any("\u4e00" <= character <= "\u9fff" for character in text["zh"])
