"""The studio's pictures, and what cameras and their software do to a picture."""

import json
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

Array = NDArray[Any]
Picture = NDArray[np.uint8]

EMPTY, BLACK, WHITE, HIDDEN, OFF_BOARD = range(5)
# How pixels are scaled for a network. `tensor.rs` has the same numbers, and their reasons.
SHARED, DARK, FLARE = 0.25, 5.0, 12.0
NOISE = np.random.default_rng(0).standard_normal((512, 512, 3), dtype=np.float32)


@dataclass(frozen=True)
class Scene:
    """A point is where a piece belongs: a crossing of a Go board, or the middle of a cell."""

    picture: Picture
    homography: Array  # from a column and a row to a pixel
    states: Picture  # by row and column, with a ring of OFF_BOARD round them
    astray: Array  # likewise, how far each point of a hand-drawn grid is from its place
    is_decoy: bool  # it shows a board of another kind than is looked for

    @property
    def last(self) -> Array:
        """The last column and row."""
        return np.asarray(np.array(self.states.shape[::-1]) - 3)

    def state(self, points: Array) -> Picture:
        """What is at whole columns and rows."""
        return np.asarray(self.states[self.index(points)])

    def true_place(self, points: Array) -> Array:
        return np.asarray(points + self.astray[self.index(points)])

    def index(self, points: Array) -> tuple[Array, Array]:
        index = np.clip(points + 1, 0, self.last + 2).astype(int)
        return index[..., 1], index[..., 0]

    def cropped(self, dice: Generator) -> "Scene":
        """With nothing but the cells left, as when someone has cut the board out of a photo."""
        low, high = -dice.uniform(0.35, 0.8, 2), self.last + dice.uniform(0.35, 0.8, 2)
        corners = np.array([low, [high[0], low[1]], high, [low[0], high[1]]])
        mask = np.zeros(self.picture.shape[:2], np.uint8)
        cv2.fillConvexPoly(mask, project(self.homography, corners).round().astype(np.int32), 1)
        return replace(self, picture=cv2.bitwise_and(self.picture, self.picture, mask=mask))

    def shows(self, points: Array) -> NDArray[np.bool_]:
        pixels = project(self.homography, points)
        return np.asarray(((pixels > -1) & (pixels < self.picture.shape[1::-1])).all(-1))

    def pitch(self, point: Array) -> float:
        """In pixels, the way that it is longest."""
        steps = project(self.homography, point + np.eye(2)) - project(self.homography, point)
        return float(np.linalg.norm(steps, 2))

    def warp(self, to_pixel: Array, side: int, shrinks: bool) -> Picture:
        """A square view, whose pixels `to_pixel` takes to the picture's."""
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        if not shrinks:
            return np.asarray(
                cv2.warpPerspective(self.picture, to_pixel, (side, side), None, flags)
            )
        halved = to_pixel @ affine(np.eye(2) / 2, np.full(2, -0.25))
        large = cv2.warpPerspective(self.picture, halved, (2 * side, 2 * side), None, flags)
        return np.asarray(cv2.resize(large, (side, side), interpolation=cv2.INTER_AREA))


def load(path: Path) -> Scene:
    truth = json.loads(path.read_text())
    rows = truth["board"].split("/")
    states = np.array([[".xo".index(sign) for sign in row] for row in rows], np.uint8)
    for row, column in truth["hidden"]:
        states[row, column] = HIDDEN
    if truth["is_decoy"]:
        states[:] = OFF_BOARD
    return Scene(
        np.asarray(cv2.imread(str(path.with_suffix(".jpg")), cv2.IMREAD_COLOR_RGB)),
        np.reshape(truth["homography"], (3, 3)),
        np.pad(states, 1, constant_values=OFF_BOARD),
        np.pad(np.reshape(truth["astray"], (*states.shape, 2)), ((1, 1), (1, 1), (0, 0))),
        truth["is_decoy"],
    )


def project(homography: Array, points: Array) -> Array:
    image = points @ homography[:, :2].T + homography[:, 2]
    return np.asarray(image[..., :2] / image[..., 2:])


def affine(linear: Array, shift: Array) -> Array:
    matrix = np.eye(3)
    matrix[:2, :2], matrix[:2, 2] = linear, shift
    return matrix


def turn(angle: float) -> Array:
    return np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])


def symmetry(dice: Generator) -> Array:
    return np.asarray(np.eye(2)[dice.permutation(2)] * dice.choice([-1, 1], 2))


def scale(dice: Generator, low: float, high: float) -> float:
    return float(np.exp(dice.uniform(np.log(low), np.log(high))))


@dataclass(frozen=True)
class Flaws:
    """How bad a camera may be."""

    blur: float
    noise: float
    # The shares of pictures that get a light of nearly one colour, and that are cut down to the board.
    tinted: float
    cropped: float


def degrade(dice: Generator, picture: Picture, flaws: Flaws) -> Picture:
    """The picture as some other camera would give it."""
    side = len(picture)
    image = picture.astype(np.float32)
    if dice.random() < 0.4:
        blur = scale(dice, 0.4, flaws.blur)
        image = cv2.GaussianBlur(image, (0, 0), blur, None, blur * scale(dice, 0.5, 1.3))
    if dice.random() < 0.45:
        soft = cv2.GaussianBlur(image, (0, 0), scale(dice, 0.7, 2.5))
        amount = scale(dice, 0.2, 2.0)
        image = cv2.addWeighted(image, 1 + amount, soft, -amount, 0)
    saturation = scale(dice, 0.6, 1.6) if dice.random() < 0.97 else 0.0
    mix = saturation * np.eye(3) + (1 - saturation) / 3 + dice.normal(0, 0.025, (3, 3))
    contrast = scale(dice, 0.8, 1.35)
    lift = np.full(3, (1 - contrast) * dice.random() * image[::8, ::8].mean())
    if dice.random() < flaws.tinted:
        gains = dice.uniform(0.05, 1, 3)
        vivid = np.eye(3) + dice.uniform(0, 1) * (np.eye(3) - 1 / 3)
        mix = vivid @ (mix * gains[:, None] / gains.max())
    image = cv2.transform(image, np.column_stack([mix * contrast, lift]))
    top, left = dice.integers(len(NOISE) - side, size=2)
    noise = NOISE[top : top + side, left : left + side]
    image = cv2.scaleAdd(noise, scale(dice, 0.3, flaws.noise), image)
    picture = cv2.convertScaleAbs(np.maximum(image, 0))
    if dice.random() < 0.3:
        quality = [cv2.IMWRITE_JPEG_QUALITY, int(dice.integers(30, 90))]
        picture = cv2.imdecode(cv2.imencode(".jpg", picture, quality)[1], cv2.IMREAD_COLOR)
    return np.asarray(picture)


def channel_means(dice: Generator, picture: Picture) -> Array:
    """A whole board has other means than a part of it."""
    error = dice.lognormal(dice.normal(0, 0.1), 0.03, 3)
    return np.asarray(np.array(cv2.mean(picture)[:3]) * error)


def linear_input(dice: Generator, picture: Picture) -> Array:
    means = channel_means(dice, picture)
    levels = (1 - SHARED) * means + SHARED * means.mean() + DARK
    scaling = np.column_stack([np.eye(3), -means]) / levels[:, None]
    return np.asarray(cv2.transform(picture.astype(np.float32), scaling))


def logarithmic_input(dice: Generator, picture: Picture) -> Array:
    table = np.log((np.arange(256)[:, None] + FLARE) / (channel_means(dice, picture) + FLARE))
    return np.asarray(cv2.LUT(picture, table[None].astype(np.float32)))
