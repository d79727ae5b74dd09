"""Image files as people save them, and pictures, canvases and layers that are too large."""

import io

import pytest
from PIL import Image, ImageOps

from harness import Browsersim
from test_frames import named
from test_screenshots import count_differences, shoot

ORIENTATION_TAG = 0x112
# JPEG blurs the edges between the quarters, and two decoders do so differently.
NOTICEABLE = 100


def quarters() -> Image.Image:
    """No turn or mirror image of it looks like another."""
    picture = Image.new("RGB", (2, 2))
    picture.putdata([(255, 0, 0), (0, 255, 0), (0, 0, 255), (0, 0, 0)])
    return picture.resize((64, 32), Image.Resampling.NEAREST)


def saved(picture: Image.Image, kind: str, **options: object) -> bytes:
    file = io.BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


def turned_jpeg(orientation: int) -> bytes:
    exif = Image.Exif()
    exif[ORIENTATION_TAG] = orientation
    return saved(quarters(), "JPEG", exif=exif, subsampling=0)


def test_every_format_and_orientation_is_drawn_upright(browsersim: Browsersim) -> None:
    files = [
        *(saved(quarters(), kind) for kind in ("PNG", "GIF", "BMP")),
        saved(quarters(), "WEBP", lossless=True),
        saved(quarters(), "JPEG", progressive=True, subsampling=0),
        *map(turned_jpeg, range(1, 9)),
    ]
    page = "<style>img { position: absolute }</style>"
    expected = Image.new("RGB", (800, 600), "white")
    for index, file in enumerate(files):
        browsersim.write({f"{index}": file})
        left, top = index % 8 * 80, index // 8 * 80
        page += f'<img src="{index}" style="left: {left}px; top: {top}px">'
        expected.paste(ImageOps.exif_transpose(Image.open(io.BytesIO(file))), (left, top))
    browsersim.write({"page.html": page})
    assert count_differences(shoot(browsersim, "page.html"), expected, NOTICEABLE) == 0


def test_a_photograph_that_is_shown_small_is_averaged(browsersim: Browsersim) -> None:
    stripes = Image.frombytes("L", (1600, 1600), bytes([0, 255]) * (800 * 1600))
    browsersim.write({"a.png": saved(stripes, "PNG"), "page.html": "<img src=a.png width=90>"})
    assert shoot(browsersim, "page.html").getpixel((50, 50)) == pytest.approx((127,) * 3, abs=2)


def test_a_file_that_is_cut_short_or_too_large_harms_nothing(browsersim: Browsersim) -> None:
    browsersim.write(
        {
            "huge.png": saved(Image.new("1", (9000, 9000)), "PNG"),
            "cut.jpg": turned_jpeg(6)[:30],
            "cut.webp": saved(quarters(), "WEBP")[:40],
        }
    )
    run = browsersim.run_html(
        """<img src="huge.png"><img src="cut.jpg"><img src="cut.webp"><script>
        for (const image of document.images) image.decode().catch(({ name }) => console.log(name));
        </script>""",
        *("--screenshot", "screen.png"),
    )
    assert run.lines == ["EncodingError"] * 3


def test_a_canvas_that_is_too_large_stays_blank_and_says_so(browsersim: Browsersim) -> None:
    run = browsersim.run_html(
        """<canvas id="big" width="30000" height="30000"></canvas><script>
        const context = big.getContext('2d');
        context.fillRect(0, 0, 30000, 30000);
        console.log(context.getImageData(0, 0, 1, 1).data.join(), big.toDataURL());
        try { context.getImageData(0, 0, 30000, 30000); } catch ({ name }) { console.log(name); }
        </script>""",
        *("--screenshot", "screen.png"),
    )
    assert run.lines == ["0,0,0,0 data:,", "RangeError"]
    assert run.stderr.count("A canvas of 30000 x 30000 stays blank") == 1


@pytest.mark.parametrize("scale", [1, 0.01])
def test_a_huge_layer_costs_only_the_tiles_on_the_screen(
    browsersim: Browsersim, scale: float
) -> None:
    run = browsersim.run_html(
        f"""<div style="width: 1e7px; height: 1e7px; will-change: transform; scale: {scale};
                        transform-origin: 0 0; background: radial-gradient(red, blue)"></div>""",
    )
    assert 12 <= len(named(run, "raster")) <= 48


def test_layers_past_the_budget_are_left_out_and_frames_go_on(browsersim: Browsersim) -> None:
    run = browsersim.run_html(
        """<body><script>
        for (let i = 0; i < 1000; i++) document.body.insertAdjacentHTML('beforeend', `<div style="
          position: fixed; inset: 0; will-change: opacity;
          background: linear-gradient(${i / 3}deg, red, blue)"></div>`);
        requestAnimationFrame(() => requestAnimationFrame(() => console.log('frame')));
        </script>"""
    )
    assert run.lines == ["frame"]
    assert run.trace.marks("FRAME_PRESENTED")
    assert "layers: too many to draw" in run.stderr
