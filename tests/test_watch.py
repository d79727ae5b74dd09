"""--watch runs a page again when one of its files changes."""

import signal

from background import finish, next_line, started
from harness import Browsersim


def test_a_saved_file_of_the_page_starts_a_new_run(browsersim: Browsersim) -> None:
    browsersim.write(
        {"page.html": "<script src=lib/app.js></script>", "lib/app.js": "console.log('one')"}
    )
    with started("run", "page.html", "--watch", "--trace=t.json", cwd=browsersim.folder) as process:
        assert next_line(process) == "one"
        while "Waiting for a change" not in next_line(process, "stderr"):
            pass
        # Neither a file that the page never read, nor an editor's scratch file, is the page's.
        browsersim.write(
            {"notes.txt": "", "lib/new": "console.log('two'); setInterval(() => {}, 9)"}
        )
        (browsersim.folder / "lib/new").replace(browsersim.folder / "lib/app.js")
        assert next_line(process) == "two"

        # This run is endless, and is ended for the next.
        browsersim.write({"page.html": "<script>console.log('three')</script>"})
        assert next_line(process) == "three"
        process.send_signal(signal.SIGINT)
        status, errors = finish(process)
    assert status == 0
    assert errors.count("changed; running again") == 2
    assert "lib/app.js changed" in errors
