"""What pages look like: beside Chromium's screenshots, and after changes."""

import random
from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageFilter

from harness import ROOT, Browsersim

SCREENSHOTS = Path(__file__).parent / "screenshots"
PAGES = sorted([*(ROOT / "examples/pages").glob("*.html"), *SCREENSHOTS.glob("*.html")])

# The two smooth their edges differently. After a slight blur, that makes no pixel differ by this
# much, while a missing line or a word that is out of place does.
BLUR_RADIUS = 1.5
NOTICEABLE = 32
MOST_NOTICEABLE_PIXELS = 250


def shoot(browsersim: Browsersim, page: Path | str, clock: str = "virtual") -> Image.Image:
    browsersim.run(page, "--screenshot", "screen.png", clock=clock)
    return Image.open(browsersim.folder / "screen.png").convert("RGB")


def count_differences(ours: Image.Image, theirs: Image.Image, least: int) -> int:
    red, green, blue = ImageChops.difference(ours, theirs).split()
    return sum(ImageChops.lighter(ImageChops.lighter(red, green), blue).histogram()[least:])


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_looks_as_in_chromium(browsersim: Browsersim, page: Path) -> None:
    blur = ImageFilter.GaussianBlur(BLUR_RADIUS)
    theirs = Image.open(SCREENSHOTS / f"{page.stem}.png").convert("RGB").filter(blur)
    ours = shoot(browsersim, page).filter(blur)
    assert count_differences(ours, theirs, NOTICEABLE) <= MOST_NOTICEABLE_PIXELS


def test_both_clocks_give_the_same_pixels(browsersim: Browsersim) -> None:
    page = ROOT / "examples/pages/cards.html"
    assert count_differences(shoot(browsersim, page), shoot(browsersim, page, "real"), 1) == 0


def random_style(dice: random.Random) -> str:
    def px(most: int) -> str:
        return f"{dice.randrange(most)}px"

    def color() -> str:
        return f"#{dice.randrange(0x1000):03x}{dice.choice('f8')}"

    choices = [
        f"position: {dice.choice(['absolute', 'relative', 'fixed'])}; inset: {px(400)} {px(300)}",
        f"z-index: {dice.randrange(-2, 3)}",
        f"width: {px(500)}; height: {px(300)}",
        f"background: {color()}",
        f"color: {color()}; font-size: {px(60)}",
        f"border: {px(12)} {dice.choice(['solid', 'dashed'])} {color()}",
        f"border-radius: {px(60)}",
        f"box-shadow: {px(20)} {px(20)} {px(30)} {color()}",
        f"opacity: {dice.randrange(10) / 10}",
        f"overflow: {dice.choice(['hidden', 'auto'])}",
        f"transform: rotate({dice.randrange(40)}deg)",
        f"translate: {px(90)} {px(90)}",
        f"filter: blur({px(6)})",
        "will-change: transform",
        "visibility: hidden",
    ]
    return "; ".join(choice for choice in choices if dice.random() < 0.25)


@pytest.mark.parametrize("seed", range(8))
def test_changing_a_page_gives_the_pixels_of_loading_it_afresh(
    browsersim: Browsersim, seed: int
) -> None:
    """Tiles and damage are reused from frame to frame, and none of it may be stale."""
    dice = random.Random(seed)
    boxes = "<div>one<div>two<div>three</div></div><div>four</div></div>" * 3
    changes = [[dice.randrange(12), random_style(dice)] for _ in range(40)]

    def after(wait: str) -> Image.Image:
        page = f"""Boxes:{boxes}<script type="module">
          for (const [index, style] of {changes}) {{
            document.querySelectorAll('div')[index].style.cssText = style; {wait}
          }}</script>"""
        browsersim.write({"page.html": page})
        return shoot(browsersim, "page.html")

    afresh = after("")
    assert len(afresh.getcolors(1 << 20) or []) > 1
    assert count_differences(after("await new Promise(requestAnimationFrame);"), afresh, 2) == 0


@pytest.mark.parametrize("row", ["<div>{}</div>", "<b>{}</b><br>"], ids=["blocks", "lines"])
def test_the_middle_of_a_long_list_looks_like_a_short_one(browsersim: Browsersim, row: str) -> None:
    """Paint passes over most of the list, but not over a row that is drawn far from its place."""

    def rows(first: int, last: int, scroll: int, shift: int) -> Image.Image:
        page = f"""<!doctype html><body style="margin: 0; line-height: 20px">
          <p id="far" style="margin: 0; float: right">far</p>
          {"".join(map(row.format, range(first, last)))}<script type="module">
          scrollTo(0, {scroll});
          await new Promise(requestAnimationFrame);
          await new Promise(requestAnimationFrame);
          far.style.translate = '0 {shift}px';</script>"""
        browsersim.write({"page.html": page})
        return shoot(browsersim, "page.html")

    assert count_differences(rows(0, 900, 10_000, 10_040), rows(500, 540, 0, 40), 1) == 0
