"""What a recording cannot show of the DOM and of loading: sizes, encodings, time and messages."""

import pytest

from harness import Browsersim


def test_deep_tree_overflows_nothing(browsersim: Browsersim) -> None:
    run = browsersim.run_script("""
        const root = document.createElement('div');
        const all = root.getElementsByTagName('b');
        let leaf = root;
        console.log(all.length);
        for (let i = 0; i < 100000; i++) leaf = leaf.appendChild(document.createElement('b'));
        leaf.append('x');
        const copy = root.cloneNode(true);
        document.implementation.createHTMLDocument().body.append(copy);
        copy.normalize();
        const range = new Range();
        range.setEnd(leaf, 1);
        range.setStart(root, 0);
        console.log(all.length, copy.isEqualNode(root), copy.innerHTML.length, `${range}`);
    """)
    assert run.lines == ["0", "100000 true 700001 x"]


def test_loops_over_live_lists_are_not_quadratic(browsersim: Browsersim) -> None:
    """Any of these would run into hang.timeout if each step started from the beginning."""
    run = browsersim.run_script("""
        const box = document.createElement('div');
        const { children, childNodes } = box;
        const all = box.getElementsByTagName('p');
        while (children.length < 60000) box.append(document.createElement('p'));
        for (let i = 0; i < all.length; i++) all[i].className = all[i].textContent = 'a';
        for (let i = childNodes.length; i--;) childNodes[i].append(document.createElement('i'));
        console.log(box.getElementsByClassName('a').length);
        while (children.length > 30000) children[children.length - 1].remove();
        while (all[0]) all[0].remove();
        console.log(childNodes.length);
    """)
    assert run.lines == ["60000", "0"]


@pytest.mark.parametrize(
    ("head", "codec", "name"),
    [
        ("", "utf-8", "UTF-8"),
        ("<meta charset=gbk>", "utf-8-sig", "UTF-8"),
        ("", "utf-16", "UTF-16LE"),
    ],
)
def test_page_is_read_in_its_encoding(
    browsersim: Browsersim, head: str, codec: str, name: str
) -> None:
    page = f"""<!DOCTYPE html>{head}\r\n<p id=p>中\r\n文</p><script>
        console.log(escape(p.textContent), document.characterSet, document.compatMode)</script>"""
    browsersim.write({"page.html": page.encode(codec)})
    assert browsersim.run("page.html").lines == [f"%u4E2D%0A%u6587 {name} CSS1Compat"]


def test_error_in_inline_script_names_its_place_in_the_page(browsersim: Browsersim) -> None:
    run = browsersim.run_html("<p>\r\n\r\n\t<script>missing();</script>", status=1)
    assert ".html:3:10" in run.stderr


def test_dialog_holds_the_loop_for_as_long_as_the_user_takes(browsersim: Browsersim) -> None:
    script = """
        setTimeout(() => console.log('timer'), 10);
        const start = performance.now();
        alert('Saved');
        console.log(confirm('Sure?'), prompt('Name?', 'Ada'));
        console.log(Math.floor((performance.now() - start) / 1000));
    """
    run = browsersim.run_script(script, "--set", "dialog.duration=1s")
    assert run.lines == ["true Ada", "3", "timer"]
    assert "[alert] Saved" in run.stderr
    assert browsersim.run_script(script, "--set", "dialog.accept=false").lines[0] == "false null"


def test_preload_scan_fetches_blocking_scripts_side_by_side(browsersim: Browsersim) -> None:
    files = {
        "page.html": """<script>const start = performance.now();</script>
            <script src=a.js></script><script src=b.js></script><script src=c.js></script>
            <script>console.log(performance.now() - start);</script>""",
        **{f"{name}.js": "" for name in "abc"},
    }
    browsersim.write(files)
    run = browsersim.run("page.html", "--set", "network.rtt=100ms")
    # A new connection and its request take two round trips. One after another would take three.
    assert 100 <= float(run.lines[0]) < 250


def test_long_page_lets_timers_and_frames_run_while_it_is_parsed(browsersim: Browsersim) -> None:
    page = """<body><script>
        const report = (who) => () => console.log(who, document.readyState);
        setTimeout(report('timer'));
        requestAnimationFrame(report('frame'));
        </script>"""
    run = browsersim.run_html(page + "<!---->" * 1000, "--set", "cost.parse=100us")
    assert sorted(run.lines) == ["frame loading", "timer loading"]


def test_style_sheet_in_the_head_holds_back_the_first_frame(browsersim: Browsersim) -> None:
    files = {
        "page.html": """<script>
            requestAnimationFrame(() => console.log(document.styleSheets.length));
            </script><link rel=stylesheet href=a.css><body>text""",
        "a.css": "",
    }
    browsersim.write(files)
    assert browsersim.run("page.html", "--set", "network.rtt=100ms").lines == ["1"]


def test_leaving_the_page_is_reported(browsersim: Browsersim) -> None:
    run = browsersim.run_script("location.href = '/next'; console.log(location.search === '')")
    assert run.lines == ["true"]
    assert "http://localhost/next" in run.stderr
