"""What recordings cannot show of layout: that reuse is right, and what it costs."""

from pathlib import Path

import pytest

from harness import Browsersim

CASES = Path(__file__).parent / "conformance"
RANDOM_PAGE = CASES / "layout/assets/random-page.js"

INCREMENTAL = """<!doctype html>
<style>
section { width: 400px; position: absolute; top: 0; counter-reset: n }
.before::before { content: "before "; font-size: 20px }
.after::after { content: ""; display: block; height: 5px; clear: both }
.counted::before { counter-increment: n 7; content: counter(n, upper-roman) }
@keyframes change { to { width: 70px; display: flex; float: left } }
</style>
<body>
<script src="random-page.js"></script>
<script>
function geometry(root) {
  return [root, ...root.querySelectorAll("*")].map((each) =>
    JSON.stringify([[...each.getClientRects()], each.scrollWidth, each.scrollHeight])).join();
}
function check(seed) {
  const page = new RandomPage(seed, {
    display: DECLARATIONS.display + " none contents table table-row table-cell",
    position: "relative absolute fixed sticky static",
    transform: "translate(3px,4px) none",
    color: "red blue",
    direction: "rtl",
    "aspect-ratio": "2",
    "border-collapse": "collapse",
    "list-style": "inside_decimal",
    "grid-template-rows": "50% 1fr_auto",
    "align-content": "center",
    "table-layout": "fixed",
    bottom: "0 10%",
    animation: "change_1s_-0.5s_paused",
  });
  page.tags.push("table", "tr", "td", "td", "ol", "li", "br", "button", "canvas", "input",
                 "fieldset", "legend");
  const root = document.body.appendChild(document.createElement("section"));
  root.append(page.node(3), page.node(3));
  for (let step = 0; step < 25; step++) {
    const before = root.outerHTML;
    for (let count = 1 + page.below(3); count > 0; count--) page.change(root);
    const reused = geometry(root);
    const copy = document.body.appendChild(root.cloneNode(true));
    if (reused !== geometry(copy)) return console.log(seed, step, before, root.outerHTML);
    copy.remove();
  }
  root.remove();
}
for (let seed = FIRST; seed < FIRST + 10; seed++) check(seed);
console.log("checked");
</script>
"""


@pytest.mark.parametrize("first_seed", [0, 10, 20])
def test_incremental_layout_equals_layout_from_scratch(
    browsersim: Browsersim, first_seed: int
) -> None:
    browsersim.write({"random-page.js": RANDOM_PAGE.read_text()})
    run = browsersim.run_html(INCREMENTAL.replace("FIRST", str(first_seed)))
    assert run.lines == ["checked"]


def boxes_laid_out(browsersim: Browsersim, prepare: str, change: str) -> int:
    """Counts by the virtual clock, on which each box then takes a millisecond."""
    run = browsersim.run_script(
        f"""{prepare};
        document.body.offsetHeight;
        const start = performance.now();
        {change};
        document.body.offsetHeight;
        console.log(Math.floor(performance.now() - start));""",
        *("--set", "cost.layout=1ms", "--set", "cost.style=0ms", "--set", "hang.timeout=60s"),
    )
    return int(run.lines[0])


@pytest.mark.parametrize("display", ["block", "grid", "flex; flex-direction: column", "table"])
def test_one_change_lays_out_only_its_ancestors(browsersim: Browsersim, display: str) -> None:
    page = f"<div style='width: 50%; display: {display}'>" + "<p>row</p>" * 200
    prepare = f'document.body.innerHTML = "{page}"'
    change = "document.querySelectorAll('p')[100].firstChild.data = 'changed'"
    assert 4 <= boxes_laid_out(browsersim, prepare, change) <= 10


def test_a_change_of_colour_or_transform_lays_out_nothing(browsersim: Browsersim) -> None:
    prepare = "document.body.innerHTML = '<p style=\"transform: scale(2)\">text</p>'"
    change = "document.body.firstChild.style.cssText = 'color: red; transform: scale(3)'"
    assert boxes_laid_out(browsersim, prepare, change) == 0


@pytest.mark.parametrize(
    "displays",
    [["flex"], ["flex; flex-direction: column"], ["grid"], ["table"], ["grid", "flex"]],
    ids="+".join,
)
def test_nesting_is_not_exponential(browsersim: Browsersim, displays: list[str]) -> None:
    depth = 30
    level = "".join(
        f"<div style='display: {display}; padding: 1px; min-height: 50%'><p>text</p>"
        for display in displays
    )
    change = f'document.body.innerHTML = "{level}".repeat({depth // len(displays)})'
    assert depth <= boxes_laid_out(browsersim, "", change) <= depth * depth


@pytest.mark.parametrize(
    "display",
    ["block", "inline", "inline-block", "grid", "table-cell", "block; position: sticky; top: 0"],
)
def test_a_very_deep_tree_shows_its_text(browsersim: Browsersim, display: str) -> None:
    run = browsersim.run_script(f"""
        document.head.innerHTML = "<style>b {{ display: {display} }}</style>";
        let node = document.createTextNode("deep");
        for (let i = 0; i < 10000; i++) {{
          const parent = document.createElement("b");
          parent.append(node);
          node = parent;
        }}
        document.body.append(node);
        const y = document.querySelectorAll("b")[500].offsetTop;
        console.log(document.body.offsetHeight, document.body.innerText, y < 20);""")
    assert run.lines == ["18 deep true"]


@pytest.mark.parametrize(
    "case",
    [
        "animations/playback",
        "animations/transitions-start-reverse-and-cancel",
        "frames/intersection-observer-clips-and-margins",
        "frames/resize-observer-boxes",
        "layout/script-sees-sizes-and-offsets",
        "style/style-sheets",
    ],
)
def test_the_collector_frees_nothing_that_is_in_use(
    browsersim: Browsersim, monkeypatch: pytest.MonkeyPatch, case: str
) -> None:
    monkeypatch.setenv("BROWSERSIM_GC_STRESS", "1")
    page = CASES / f"{case}.html"
    run = browsersim.run(page.name, status={0, 1}, cwd=page.parent)
    assert run.stdout == page.with_suffix(".expected").read_text(encoding="utf-8")


def test_the_trace_shows_the_line_that_forced_each_layout(browsersim: Browsersim) -> None:
    browsersim.write(
        {
            "thrash.js": """document.body.style.width = "100px";
            document.body.offsetWidth;
            document.body.offsetHeight;
            document.body.style.width = "200px";
            document.body.getBoundingClientRect();"""
        }
    )
    run = browsersim.run_html("<!doctype html><body><script src=thrash.js></script>")
    layouts = [work for work in run.trace.work("gui", "renderer main") if work["name"] == "layout"]
    assert [work["args"]["detail"] for work in layouts][:2] == [
        "forced by offsetWidth at thrash.js:2",
        "forced by getBoundingClientRect at thrash.js:5",
    ]
