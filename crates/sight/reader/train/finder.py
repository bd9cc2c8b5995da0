"""The networks that find a board's points in a picture, whether or not pieces stand on them."""

from dataclasses import dataclass

import numpy as np
import torch
from network import Layer
from numpy.random import Generator
from scenes import (
    HIDDEN,
    Array,
    Flaws,
    Scene,
    affine,
    degrade,
    linear_input,
    project,
    scale,
    symmetry,
    turn,
)
from torch.nn import functional

STRIDE, CELLS = 4, 28
NEAR = 2.4


@dataclass(frozen=True)
class Finder:
    layers: list[Layer]
    pitches: tuple[float, float]
    # How far from square the rows and the columns may be drawn.
    shear: float
    flaws: Flaws
    # For each 4×4 pixels: the log odds that a point is near, and the way to it in cells.
    outputs: int = 3

    def sample(self, dice: Generator, scene: Scene) -> tuple[Array, Array]:
        if dice.random() < self.flaws.cropped:
            scene = scene.cropped(dice)
        point = dice.uniform(-1.5, scene.last + 1.5)
        step = scene.pitch(point.clip(0, scene.last)) / scale(dice, *self.pitches)
        stretch = np.array([[1, dice.normal(0, self.shear)], [0, scale(dice, 0.85, 1.18)]])
        linear = step * symmetry(dice) @ turn(dice.normal(0, 0.05)) @ stretch
        side = STRIDE * CELLS
        middle = np.clip(project(scene.homography, point), 0, scene.picture.shape[1::-1])
        to_pixel = affine(linear, middle - linear @ np.full(2, side / 2))
        picture = degrade(dice, scene.warp(to_pixel, side, step > 1.3), self.flaws)

        to_board = np.linalg.inv(scene.homography) @ to_pixel
        centres = np.stack(np.meshgrid(*[np.arange(CELLS) * STRIDE] * 2), -1)
        nearest = project(to_board, centres).round().clip(0, scene.last)
        ways = project(np.linalg.inv(to_board), scene.true_place(nearest)) - centres
        is_seen = (scene.state(nearest) < HIDDEN) & scene.shows(nearest)
        nearness = is_seen * np.exp(-(ways**2).sum(-1) / (2 * NEAR**2))
        return linear_input(dice, picture), np.dstack([nearness, ways / STRIDE]).astype(np.float32)

    def losses(self, output: torch.Tensor, target: torch.Tensor) -> dict[str, torch.Tensor]:
        nearness = target[:, 0]
        miss = functional.smooth_l1_loss(output[:, 1:], target[:, 1:], reduction="none", beta=0.1)
        return {
            "near": functional.binary_cross_entropy_with_logits(output[:, 0], nearness),
            "way": 0.5 * (miss.sum(1) * nearness).mean(),
        }


STEM = [Layer(16, stride=2), Layer(32, stride=2), Layer(32), Layer(32, dilation=2)]
GO = Finder(
    [*STEM, Layer(32, dilation=3), Layer(32)], (9, 32), 0, Flaws(1.5, 6, tinted=0.1, cropped=0)
)
# Nothing marks the middle of a cell, so this one sees further.
OF_CELLS = Finder(
    [*STEM, Layer(32, dilation=4), Layer(32, dilation=6), Layer(32, dilation=2), Layer(32)],
    (10, 28),
    0.1,
    Flaws(1.2, 5, tinted=0.02, cropped=0.1),
)
