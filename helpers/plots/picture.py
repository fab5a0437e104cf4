"""From a drawing function to a frame for the screen, a file or an animation."""

from collections.abc import Callable, Iterable
from io import BytesIO

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from PIL import Image

from helpers.plots.panel import Panel

Drawing = Callable[[Panel], None]
Size = tuple[int, int]
KINDS = ("png", "svg", "pdf")

# Image pixels to a screen pixel. 1.5 is sharp on a high-density screen; 2 makes a slider lag.
LIVE, STILL, PRINT = 1.5, 1.25, 2


def render(draw: Drawing, size: Size, scale: float) -> Image.Image:
    renderer = RendererAgg(round(size[0] * scale), round(size[1] * scale), 72 * scale)
    pixels = np.asarray(renderer.buffer_rgba())
    pixels.fill(255)
    draw(Panel(renderer, scale, 0, 0, *size))
    return Image.frombuffer("RGBX", pixels.shape[1::-1], pixels, "raw", "RGBX", 0, 1)


def frame(draw: Drawing, size: Size) -> bytes:
    """A JPEG, which is several times quicker to make than a PNG."""
    file = BytesIO()
    render(draw, size, LIVE).save(file, "jpeg", quality=88, subsampling=0)
    return file.getvalue()


def export(draw: Drawing, size: Size, kind: str) -> bytes:
    """The picture as a png, svg or pdf file."""
    file = BytesIO()
    if kind == "png":
        render(draw, size, PRINT).convert("RGB").save(file, "png", compress_level=3)
        return file.getvalue()

    from matplotlib.figure import Figure  # slow to import, and only needed here

    class Sheet(Artist):
        def draw(self, renderer: RendererBase) -> None:
            draw(Panel(renderer, 1, 0, 0, *size))

    figure = Figure((size[0] / 72, size[1] / 72))
    figure.set_layout_engine("none")
    figure.add_artist(Sheet())
    figure.savefig(
        file, format=kind, dpi=72 * PRINT, facecolor="white", bbox_inches=figure.bbox_inches
    )
    return file.getvalue()


def animation(drawings: Iterable[Drawing], size: Size) -> bytes:
    """A GIF that rests on its last picture before it starts again."""
    frames = [_in_256_colours(draw, size, 1) for draw in drawings]
    file, pauses = BytesIO(), [140] * (len(frames) - 1) + [2000]
    frames[0].save(
        file,
        "gif",
        save_all=True,
        append_images=frames[1:],
        duration=pauses,
        loop=0,
        optimize=False,
    )
    return file.getvalue()


def still(draw: Drawing, size: Size) -> bytes:
    """A small PNG, to be stored in a notebook."""
    file = BytesIO()
    _in_256_colours(draw, size, STILL).save(file, "png")
    return file.getvalue()


def _in_256_colours(draw: Drawing, size: Size, scale: float) -> Image.Image:
    return render(draw, size, scale).convert("RGB").quantize(method=Image.Quantize.FASTOCTREE)
