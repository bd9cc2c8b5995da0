"""The network that reads each point of a board that is redrawn as if from above."""

import numpy as np
import torch
from network import Layer
from numpy.random import Generator
from scenes import HIDDEN, OFF_BOARD, Array, Scene, affine, degrade, project, symmetry
from torch.nn import functional

LAYERS = [
    Layer(16, stride=2),
    Layer(32, stride=2),
    Layer(32),
    Layer(64, stride=2),
    Layer(64),
    Layer(96, stride=2),
    Layer(96),
    Layer(96, dilation=2),
    Layer(96),
]
# For each point: the logits of empty, black, white and hidden; the log odds that it is a point of
# the board; and the way, in pitches, to where the lines really cross.
OUTPUTS = 7
PITCH, POINTS = 16, 11
# Lattices that pass through a board's points, but are not its grid.
FALSE_GRIDS = [[[1, 1], [-1, 1]], [[1, 1], [0, 1]], [[2, 0], [0, 1]], [[0.5, 0], [0, 0.5]]]


def sample(dice: Generator, scene: Scene) -> tuple[Array, Array]:
    is_false = dice.random() < 0.04
    error = dice.choice([0.02, 0.05, 0.2], p=[0.5, 0.3, 0.2])
    grid = np.array(FALSE_GRIDS[dice.integers(len(FALSE_GRIDS))]) if is_false else np.eye(2)
    linear = symmetry(dice) @ grid @ symmetry(dice) + dice.normal(0, error / 5, (2, 2))
    middle = dice.integers(2, scene.lines - 2, 2) + dice.normal(0, error, 2)
    to_board = affine(linear / PITCH, middle - linear @ np.full(2, POINTS // 2))
    side, shrinks = PITCH * (POINTS - 1) + 1, scene.pitch(middle) > 1.3 * PITCH
    picture = degrade(dice, scene.warp(scene.homography @ to_board, side, shrinks), 2.4)

    places = project(to_board, np.stack(np.meshgrid(*[np.arange(POINTS) * PITCH] * 2), -1))
    nearest = places.round()
    ways = (nearest - places) @ np.linalg.inv(linear).T
    states = np.where(is_false, OFF_BOARD, scene.state(nearest))
    # Halfway between two points, neither answer is wrong.
    is_clear = is_false | (np.abs(ways).max(-1) < 0.4)
    is_seen = is_clear & (states != OFF_BOARD) & scene.shows(nearest)
    return picture, np.dstack([states, is_clear, is_seen, ways]).astype(np.float32)


def losses(output: torch.Tensor, target: torch.Tensor) -> dict[str, torch.Tensor]:
    states, is_clear, is_seen = target[:, 0].long(), target[:, 1], target[:, 2]
    state = functional.cross_entropy(output[:, :4], states.clamp(max=HIDDEN), reduction="none")
    on_board = functional.binary_cross_entropy_with_logits(
        output[:, 4], (states != OFF_BOARD).float(), is_clear
    )
    miss = functional.smooth_l1_loss(output[:, 5:], target[:, 3:], reduction="none", beta=0.05)
    return {
        "state": (state * is_seen).mean(),
        "board": 0.5 * on_board,
        "way": 0.7 * (miss.sum(1) * is_seen * (states < HIDDEN)).mean(),
    }
