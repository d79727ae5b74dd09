#!/usr/bin/python3
"""Checks that each folder includes only what the `May include:` line of its README.md allows.

A layer is a folder with such a line, and the folders under it that have none. A test may include
any layer.
"""

import graphlib
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from sources import ROOT, cpp_files, includes, is_test

MAY_INCLUDE = re.compile(r"^May include:(.*(?:,\n.*)*?)(?<!,)$", re.MULTILINE)

SPIDERMONKEY = re.compile(r"js/|mozilla/|js(api|friendapi|pubtd|types|-config)\.h")
# These take seconds to compile, which a header would pass on to all that include it.
HEAVY_LIBRARIES = re.compile(
    r"grpc(pp)?/|gumbo\.h|pango/|cairo[./-]|curl/|hb[.-]|fontconfig/|nlohmann/|CLI/"
)
# The folder that messages are generated into has no C++ files, and so no layers under it.
MESSAGES = Path("proto")

Layers = dict[Path, set[Path]]


def read_layers(root: Path, files: list[Path]) -> Layers:
    layers: Layers = {MESSAGES: set()}
    for folder in {folder for file in files for folder in file.parents}:
        readme = root / folder / "README.md"
        if readme.exists() and (match := MAY_INCLUDE.search(readme.read_text(encoding="utf-8"))):
            names = re.findall(r"[\w/]+", match[1])
            layers[folder] = {Path(name) for name in names if name != "nothing"}
    return layers


def layer_of(path: Path, layers: Layers) -> Path | None:
    return next((folder for folder in path.parents if folder in layers), None)


def check_file(root: Path, file: Path, layers: Layers) -> Iterator[str]:
    layer = layer_of(file, layers)
    if layer is None:
        yield f"{file.parent}: no README.md here or above has a line 'May include:'"
        return
    is_internal = "internal" in file.parts
    for line, name in includes(root / file):
        target = Path(name)
        if SPIDERMONKEY.match(name):
            if file.parts[0] != "script":
                yield f"{file}:{line}: only script/ may include SpiderMonkey"
            elif file.suffix == ".h" and not is_internal:
                yield f"{file}:{line}: only headers in script/internal may include SpiderMonkey"
        elif HEAVY_LIBRARIES.match(name):
            if file.suffix == ".h" and not is_internal:
                yield f"{file}:{line}: only a source, or a header in internal/, may include {name}"
        elif (other := layer_of(target, layers)) not in (None, layer):
            if "internal" in target.parts:
                yield f"{file}:{line}: {name} is internal to {other}"
            elif not is_test(file) and not allows(layers[layer], target, layers):
                yield f"{file}:{line}: {layer}/README.md does not allow {other} ({name})"


def allows(allowed: set[Path], header: Path, layers: Layers) -> bool:
    """A named folder stands for its own layer, or, if it is in none, for all those under it."""
    layer = layer_of(header, layers)
    return any(
        folder in allowed and layer_of(folder / "file", layers) in (layer, None)
        for folder in header.parents
    )


def check_order(layers: Layers) -> Iterator[str]:
    below = {
        layer: {
            other for other in layers if other != layer and allows(allowed, other / "h", layers)
        }
        for layer, allowed in layers.items()
    }
    try:
        graphlib.TopologicalSorter(below).prepare()
    except graphlib.CycleError as error:
        circle = " -> ".join(map(str, reversed(error.args[1])))
        yield f"these layers may include each other: {circle}"


def check(root: Path) -> list[str]:
    files = cpp_files(root)
    layers = read_layers(root, files)
    problems = [problem for file in files for problem in check_file(root, file, layers)]
    return [*dict.fromkeys(problems), *check_order(layers)]


if __name__ == "__main__":
    sys.exit("\n".join(check(ROOT)) or None)
