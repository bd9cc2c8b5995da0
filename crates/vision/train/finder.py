"""The network that finds a board's points in a picture, whether or not stones lie on them."""

import numpy as np
import torch
from network import Layer
from numpy.random import Generator
from scenes import HIDDEN, Array, Scene, affine, degrade, project, scale, symmetry, turn
from torch.nn import functional

LAYERS = [
    Layer(16, stride=2),
    Layer(32, stride=2),
    Layer(32),
    Layer(32, dilation=2),
    Layer(32, dilation=3),
    Layer(32),
]
# For each 4×4 pixels: the log odds that a point is near, and the way to it in cells.
OUTPUTS = 3
STRIDE, CELLS = 4, 28
PITCHES = (9, 32)
NEAR = 2.4


def sample(dice: Generator, scene: Scene) -> tuple[Array, Array]:
    point = dice.uniform(-1.5, scene.lines + 0.5, 2)
    step = scene.pitch(point) / scale(dice, *PITCHES)
    linear = step * symmetry(dice) @ turn(dice.normal(0, 0.05)) * [1, scale(dice, 0.85, 1.18)]
    side = STRIDE * CELLS
    middle = np.clip(project(scene.homography, point), 0, scene.picture.shape[1::-1])
    to_pixel = affine(linear, middle - linear @ np.full(2, side / 2))
    picture = degrade(dice, scene.warp(to_pixel, side, step > 1.3), 1.5)

    to_board = np.linalg.inv(scene.homography) @ to_pixel
    centres = np.stack(np.meshgrid(*[np.arange(CELLS) * STRIDE] * 2), -1)
    nearest = project(to_board, centres).round().clip(0, scene.lines - 1)
    ways = project(np.linalg.inv(to_board), nearest) - centres
    is_seen = (scene.state(nearest) < HIDDEN) & scene.shows(nearest)
    nearness = is_seen * np.exp(-(ways**2).sum(-1) / (2 * NEAR**2))
    return picture, np.dstack([nearness, ways / STRIDE]).astype(np.float32)


def losses(output: torch.Tensor, target: torch.Tensor) -> dict[str, torch.Tensor]:
    nearness = target[:, 0]
    miss = functional.smooth_l1_loss(output[:, 1:], target[:, 1:], reduction="none", beta=0.1)
    return {
        "near": functional.binary_cross_entropy_with_logits(output[:, 0], nearness),
        "way": 0.5 * (miss.sum(1) * nearness).mean(),
    }
