"""Style and animations: what a change costs, what is reported, and outsize CSS."""

import pytest

from harness import ROOT, Browsersim

RANDOM_RESTYLE = ROOT / "tests/conformance/style/assets/random-restyle.js"

# Each element restyled costs a millisecond of virtual time, so the clock counts them.
COUNTING = ("--set", "cost.style=1ms")
LIST = """<!doctype html>
<style>%s</style><main></main>
<script>
const main = document.querySelector('main');
main.innerHTML = '<p><b></b><i></i></p>'.repeat(200);
const rows = main.children;
getComputedStyle(main).color;
const start = performance.now();
%s;
getComputedStyle(main).color;
console.log(Math.round(performance.now() - start));
</script>"""


@pytest.mark.parametrize(
    ("sheet", "change", "restyled"),
    [
        (".on { top: 0 }", "rows[9].className = 'unused'", 0),
        (".on { top: 0 }", "rows[9].className = 'on'", 1),
        (".on { color: red }", "rows[9].className = 'on'", 3),
        (".on b { top: 0 }", "main.className = 'on'", 200),
        (".on + p { top: 0 }", "rows[9].className = 'on'", 1),
        ("p:has(.on) { top: 0 }", "rows[9].firstChild.className = 'on'", 1),
        ("p:nth-child(odd) { top: 0 }", "main.append(document.createElement('p'))", 2),
        ("p:last-child { top: 0 }", "rows[199].remove()", 1),
        ("", "main.style.marginTop = '1px'", 1),
        ("", "main.hidden = true; rows[9].style.top = 0", 1),
    ],
)
def test_a_change_restyles_only_what_it_can_reach(
    browsersim: Browsersim, sheet: str, change: str, restyled: int
) -> None:
    assert browsersim.run_html(LIST % (sheet, change), *COUNTING).lines == [str(restyled)]


@pytest.mark.parametrize("first_seed", [1000, 2000])
def test_incremental_restyling_equals_restyling_from_scratch(
    browsersim: Browsersim, first_seed: int
) -> None:
    run = browsersim.run_script(
        f"""{RANDOM_RESTYLE.read_text()}
        for (let i = 0; i < 50; i++) setTimeout(randomRestyle, 0, {first_seed} + i, 24);
        setTimeout(() => console.log('done'));"""
    )
    assert run.lines == ["done"]


def test_setting_one_inline_value_equals_restyling_from_scratch(browsersim: Browsersim) -> None:
    run = browsersim.run_html(
        """<!doctype html><style>
        .fixed { left: 1px !important } .heir, .marked::before { content: ""; left: inherit }
        [style*="7px"] { top: 2px } .large { font-size: 30px; --x: 3px } .gone { display: none }
        </style><div><div><div></div></div></div><script>
        const pick = (text, all = text.split(' ')) => all[Math.random() * all.length | 0];
        const boxes = [...document.querySelectorAll('div')];
        const read = () => boxes.flatMap((box) => ['', '::before'].map((pseudo) => {
          const { left, top, width, transform } = getComputedStyle(box, pseudo);
          return [left, top, width, transform];
        })).join();
        for (let i = 0; i < 400; i++) {
          for (let round = 0; round < 6; round++) {
            const box = boxes[pick('0 1 2')];
            const value = pick('7px 8px 2em 50% 9px 4px var(--x) inherit revert');
            const kind = Math.random() * 20 | 0;
            const name = pick('left inset-inline-start');
            if (kind === 0) box.className = pick('fixed heir marked large gone plain');
            else if (kind === 1) box.style.setProperty(name, value, pick('important '));
            else if (kind < 4) box.style.cssText = 'order: 1';
            else if (kind < 7) box.style.transform = `translate(${value})`;
            else box.style[pick('left left top width')] = value;
            read();
          }
          const seen = read();
          document.styleSheets[0].disabled = true;
          document.styleSheets[0].disabled = false;
          if (read() !== seen) console.log(boxes[0].outerHTML);
        }
        console.log('done');</script>"""
    )
    assert run.lines == ["done"]


def test_what_is_skipped_is_reported_once(browsersim: Browsersim) -> None:
    run = browsersim.run_html(
        """<!doctype html><style>
        @container (width > 0) { p { top: 0 } }
        p { column-count: 2; display: ruby; -moz-appearance: none; color: red }
        p:nonsense { top: 0 } p { column-count: 3 } .unused { clip-path: none }
        @media (scan: interlace) { p { top: 0 } }
        p::first-letter, div::first-letter { top: 0 } p { align-items: safe end }
        </style><p></p><p></p>
        <script>console.log(getComputedStyle(document.querySelector('p')).color)</script>"""
    )
    assert run.lines == ["rgb(255, 0, 0)"]
    skipped = sorted(mark["args"]["detail"] for mark in run.trace.marks("UNSUPPORTED"))
    assert skipped == [
        "(scan: interlace)",
        "::first-letter",
        "@container",
        "column-count",
        "display: ruby",
        "p:nonsense",
        "safe alignment",
    ]


def test_a_forced_update_names_its_line(browsersim: Browsersim) -> None:
    run = browsersim.run_script(
        "document.body.style.top = 0;\ngetComputedStyle(document.body).color;"
    )
    details = [lane["args"].get("detail") for lane in run.trace.work("gui") if "args" in lane]
    assert "forced by getComputedStyle at page.js:2" in details


@pytest.mark.parametrize(
    "sheet",
    [
        "'p{' + 'top:calc('.repeat(1e5) + ')'.repeat(1e5) + '}'",
        "'@media all{'.repeat(1e5) + '}'.repeat(1e5)",
        "':is('.repeat(1e5) + ')'.repeat(1e5) + '{}'",
        "'* '.repeat(1e5) + '{}'",
        "'& & {'.repeat(60) + '}'.repeat(60)",
        "'p{--v0:x;' + count(60, i => `--v${i+1}:var(--v${i}) var(--v${i});`) + 'top:var(--v60)}'",
        "'p{' + count(2e4, i => `--v${i}:var(--v${i+1});`) + 'top:var(--v0)}'",
        "'p{grid-template-rows:' + 'repeat(99999999,1fr) '.repeat(100) + '}'",
        "'p{top:calc(1px / 0);left:calc(NaN * 1px);font-size:1e99em;order:99999999999}'",
        "'@layer ' + 'a.'.repeat(1e5) + 'a;'",
    ],
)
def test_the_rule_after_an_outsize_one_still_applies(browsersim: Browsersim, sheet: str) -> None:
    run = browsersim.run_script(
        f"""const count = (length, make) => Array.from({{ length }}, (_, i) => make(i)).join('');
        document.body.innerHTML = '<style></style><p></p>';
        document.querySelector('style').textContent = {sheet} + 'p {{ z-index: 7 }}';
        console.log(getComputedStyle(document.querySelector('p')).zIndex);"""
    )
    assert run.lines == ["7"]


def test_mangled_values_serialise_to_something_that_parses(browsersim: Browsersim) -> None:
    cases = "".join(
        path.read_text().split("`")[1]
        for path in sorted(RANDOM_RESTYLE.parent.parent.glob("*-serialise.html"))
    )
    browsersim.write({"cases.txt": cases})
    run = browsersim.run_script(
        r"""fetch('cases.txt').then((response) => response.text()).then((text) => {
          const lines = text.split('\n').filter((line) => /^\w/.test(line));
          const pick = (items) => items[Math.floor(Math.random() * items.length)];
          const pieces = (value) => value.match(/"[^"]*"|[\w.%#-]+|./g);
          const box = document.body.appendChild(document.createElement('p'));
          let valid = 0;
          for (let i = 0; i < 8000; i++) {
            const [name, value] = pick(lines).split(': ');
            const parts = pieces(value);
            const other = pick(pieces(pick(lines).split(': ')[1]));
            parts.splice(pick([...parts.keys()]), pick([0, 1, 2]), ...pick([[], [other, ' ']]));
            box.style.cssText = '';
            box.style.setProperty(name, parts.join(''));
            if (box.style.length === 0) continue;
            valid++;
            for (const style of [box.style, getComputedStyle(box)]) {
              const again = style.getPropertyValue(name);
              // As in Chromium, the computed `grid` is not in its own grammar.
              if (again && name !== 'grid' && !CSS.supports(name, again)) {
                console.log(name, parts.join(''), '=>', again);
              }
            }
          }
          console.log(valid > 1000);
        });"""
    )
    assert run.lines == ["true"]


MOVING = """<!doctype html>
<style>@keyframes move { to { %s } }
div { position: relative; left: 0; width: 9px; height: 9px; background: red; animation: move 2s }
</style><div onanimationend="console.log('end', Math.round(performance.now() / 1000))"></div>"""


@pytest.mark.parametrize(
    ("keyframe", "on_main"),
    [("left: 500px", True), ("transform: translateX(500px)", False), ("opacity: 0", False)],
)
def test_only_some_properties_need_main_frames(
    browsersim: Browsersim, keyframe: str, on_main: bool
) -> None:
    run = browsersim.run_html(MOVING % keyframe)
    assert run.lines == ["end 2"]
    main_frames = len(run.trace.marks("MAIN_FRAME"))
    assert main_frames > 100 if on_main else main_frames < 10
    assert len(run.trace.marks("FRAME_PRESENTED")) > 100


def test_script_sees_where_the_compositor_has_moved_a_box(browsersim: Browsersim) -> None:
    run = browsersim.run_script(
        """const box = document.body.appendChild(document.createElement('div'));
        box.animate({ translate: '1000px' }, 1000).ready.then(() => setTimeout(() => {
          console.log(Math.round(box.getBoundingClientRect().x / 100));
        }, 500));"""
    )
    assert run.lines == ["5"]


def test_only_a_running_animation_keeps_the_run_alive(browsersim: Browsersim) -> None:
    page = """const timing = { duration: 1000, iterations: Infinity };
        const endless = document.body.animate({ opacity: 0 }, timing);
        setTimeout(() => endless.%s(), 100);"""
    for method, lasts in (("pause", False), ("play", True)):
        run = browsersim.run_script(page % method, "--for", "5s")
        assert (
            run.trace.marks("RUN_END")[0]["ts"] - run.trace.marks("LOAD")[0]["ts"] > 4e6
        ) == lasts
