"""Prints kibitz's sheets, and reads off them what their owner does."""

import io
import subprocess
import xml.etree.ElementTree as xml
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Array = NDArray[np.float64]

DOTS_PER_INCH = 75
# Office paper, and a laser printer's toner, from 0 to 255.
WHITE, BLACK = 235, 28
SVG = "{http://www.w3.org/2000/svg}"


@dataclass(frozen=True)
class Sheet:
    """A printed rectangle. Its own frame has x up the page and y to the left."""

    picture: Image.Image
    middle: Array
    size: Array


@dataclass(frozen=True)
class Mat:
    """Its origin is the crossing."""

    sheet: Sheet
    board: Array
    caches: tuple[list[Array], list[Array]]


class Page:
    def __init__(self, path: Path) -> None:
        self.root = xml.parse(path).getroot()
        if not all(self.root.get(side, "").endswith("mm") for side in ("width", "height")):
            raise ValueError(f"{path} is not a sheet from `kibitz calibrate --sheets`")
        command = ["rsvg-convert", f"--dpi-x={DOTS_PER_INCH}", f"--dpi-y={DOTS_PER_INCH}"]
        width, height = (float(self.root.attrib[side][:-2]) for side in ("width", "height"))
        self.size = np.array([width, height]) / 1e3
        pixels = np.round(self.size / 0.0254 * DOTS_PER_INCH).astype(int)
        command += [f"--width={pixels[0]}", f"--height={pixels[1]}"]
        png = subprocess.run(command, input=path.read_bytes(), capture_output=True, check=True)
        picture = Image.open(io.BytesIO(png.stdout)).convert("RGB")
        self.picture = picture.point(lambda level: BLACK + level * (WHITE - BLACK) // 255)

    def outlines(self, corners: int) -> list[Array]:
        polygons = (shape.attrib["points"].split() for shape in self.root.iter(f"{SVG}polygon"))
        return [
            np.array([point.split(",") for point in points], float) / 1e3
            for points in polygons
            if len(points) == corners
        ]

    def white_discs(self) -> list[Array]:
        discs = (disc.attrib for disc in self.root.iter(f"{SVG}circle"))
        return [np.array([d["cx"], d["cy"]], float) / 1e3 for d in discs if d["fill"] == "white"]

    def cut(self, low: Array, high: Array, origin: Array) -> Sheet:
        box = np.concatenate([low, high]) * np.tile(self.picture.size / self.size, 2)
        size = np.round(box[2:] - box[:2]).astype(int)
        whole = np.minimum(box, np.tile(self.picture.size, 2))
        picture = self.picture.resize(tuple(size), Image.Resampling.BICUBIC, tuple(whole))
        return Sheet(picture, on_table((low + high) / 2, origin), (high - low)[::-1])


def on_table(point: Array, origin: Array) -> Array:
    return (origin - point)[::-1]


def mat(path: Path) -> Mat:
    page = Page(path)
    upright = [line for line in page.outlines(2) if line[0, 0] == line[1, 0]]
    if not upright or not page.outlines(4):
        raise ValueError(f"{path} is not a mat: it has no crossing for the arm")
    crossing = upright[0][0]
    squares = [on_table(disc, crossing) for disc in page.white_discs()]
    return Mat(
        page.cut(np.zeros(2), page.size, crossing),
        on_table(page.outlines(4)[0].mean(axis=0), crossing),
        ([at for at in squares if at[1] < 0], [at for at in squares if at[1] > 0]),
    )


def card(path: Path) -> Sheet:
    """Cut out, with its origin where the tab begins."""
    page = Page(path)
    if len(page.outlines(4)) != 2:
        raise ValueError(f"{path} is not a card with a tab")
    body, tab = page.outlines(4)
    root = np.array([tab[:, 0].mean(), tab[:, 1].min()])
    return page.cut(body.min(axis=0), body.max(axis=0), root)
