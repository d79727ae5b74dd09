from pathlib import Path

import pytest

from check_layers import check

PROJECT = {
    "base/README.md": "May include: nothing\n",
    "base/time.h": "#include <chrono>\n",
    "base/real/README.md": "May include: base\n",
    "base/real/clock.h": '#include "base/time.h"\n',
    "script/README.md": "May include: base\n",
    "script/internal/engine.h": "#include <jsapi.h>\n",
    "dom/README.md": "A tree.\n\nMay include: base,\nscript\n\nIt knows no css.\n",
    "dom/node.h": '#include "base/time.h"\n#include "script/value.h"\n',
    "dom/deep/range.cc": '#include "dom/node.h"\n#include <gumbo.h>\n',
    "dom/node_test.cc": '#include "css/style.h"\n',
    "css/README.md": "May include: dom\n",
    "css/style.h": '#include "dom/deep/range.h"\n',
}


def problems_with(root: Path, changes: dict[str, str]) -> list[str]:
    for name, text in (PROJECT | changes).items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    return check(root)


def test_a_project_that_keeps_its_layers_passes(tmp_path: Path) -> None:
    assert problems_with(tmp_path, {}) == []


@pytest.mark.parametrize(
    ("file", "text", "problem"),
    [
        ("dom/a.cc", '\n#include "css/style.h"', "dom/a.cc:2: dom/README.md does not allow css"),
        ("dom/a.cc", '#include "base/real/clock.h"', "does not allow base/real"),
        ("css/a.cc", '#include "proto/trace.pb.h"', "does not allow proto"),
        ("dom/a.cc", "#include <js/Value.h>", "only script/ may include SpiderMonkey"),
        ("dom/a_test.cc", '#include "jsapi.h"', "only script/ may include SpiderMonkey"),
        ("script/value.h", "#include <jsapi.h>", "only headers in script/internal"),
        ("dom/a.cc", '#include "script/internal/engine.h"', "is internal to script"),
        ("dom/a.h", "#include <gumbo.h>", "may include gumbo.h"),
        ("new/a.cc", "", "new: no README.md here or above"),
        ("base/README.md", "May include: css", "may include each other"),
    ],
)
def test_each_breach_is_found(tmp_path: Path, file: str, text: str, problem: str) -> None:
    (found,) = problems_with(tmp_path, {file: text})
    assert problem in found
