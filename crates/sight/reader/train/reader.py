"""The networks that read each point of a board that is redrawn as if from above."""

from collections.abc import Callable
from dataclasses import dataclass
from math import prod

import numpy as np
import torch
from network import Layer
from numpy.random import Generator
from scenes import (
    BLACK,
    HIDDEN,
    OFF_BOARD,
    WHITE,
    Array,
    Flaws,
    Picture,
    Scene,
    affine,
    degrade,
    linear_input,
    logarithmic_input,
    project,
    symmetry,
)
from torch.nn import functional

# For each point: the logits of empty, dark, light and hidden; the log odds that it is a point of
# the board; and the way, in pitches, to where the point really is. Any more are the piece's look.
COMMON_OUTPUTS = 7
# Two pieces are as likely as not of one side when their looks are this far apart, squared.
ALIKE = 4.0
# A picture whose points have this loss together counts for 70%.
HOPELESS = 4.0
# Lattices that pass through a board's points, but are not its grid.
FALSE_GRIDS = [[[1, 1], [-1, 1]], [[1, 1], [0, 1]], [[2, 0], [0, 1]], [[0.5, 0], [0, 0.5]]]


@dataclass(frozen=True)
class Reader:
    layers: list[Layer]
    outputs: int
    # Each way, in one sample.
    points: int
    flaws: Flaws
    scaled: Callable[[Generator, Picture], Array]

    def sample(self, dice: Generator, scene: Scene) -> tuple[Array, Array]:
        if dice.random() < self.flaws.cropped:
            scene = scene.cropped(dice)
        pitch, is_false = prod(layer.stride for layer in self.layers), dice.random() < 0.04
        error = dice.choice([0.02, 0.05, 0.2], p=[0.5, 0.3, 0.2])
        grid = np.array(FALSE_GRIDS[dice.integers(len(FALSE_GRIDS))]) if is_false else np.eye(2)
        linear = symmetry(dice) @ grid @ symmetry(dice) + dice.normal(0, error / 5, (2, 2))
        inset = np.minimum(2, (scene.last - 1) // 2)
        middle = dice.integers(inset, scene.last + 1 - inset) + dice.normal(0, error, 2)
        middle += 0.5 * (scene.is_decoy and dice.random() < 0.7)
        to_board = affine(linear / pitch, middle - linear @ np.full(2, self.points // 2))
        side, shrinks = pitch * (self.points - 1) + 1, scene.pitch(middle) > 1.3 * pitch
        plan = scene.warp(scene.homography @ to_board, side, shrinks)
        picture = self.scaled(dice, degrade(dice, plan, self.flaws))

        places = project(to_board, np.stack(np.meshgrid(*[np.arange(self.points) * pitch] * 2), -1))
        nearest = places.round()
        ways = (scene.true_place(nearest) - places) @ np.linalg.inv(linear).T
        states = np.where(is_false, OFF_BOARD, scene.state(nearest))
        # Halfway between two points, neither answer is wrong.
        is_clear = is_false | scene.is_decoy | (np.abs(ways).max(-1) < 0.4)
        is_seen = is_clear & (states != OFF_BOARD) & scene.shows(nearest)
        # Half of each outermost point is cut off, which never happens to a board that is read.
        weight = is_seen * np.pad(np.ones([self.points - 2] * 2), 1, constant_values=0.25)
        # A small board has few points to learn from, and any board's edge has few.
        boost = np.clip(6 / np.sqrt(np.prod(scene.last + 1)), 1, 2)
        beyond = np.maximum(-nearest, nearest - scene.last).max(-1)
        stake = is_clear * np.where((beyond == 0) | (beyond == 1), 1.5 * boost, 0.7)
        return picture, np.dstack([states, stake, boost * weight, ways]).astype(np.float32)

    def losses(self, output: torch.Tensor, target: torch.Tensor) -> dict[str, torch.Tensor]:
        states, stake, weight = target[:, 0].long(), target[:, 1], target[:, 2]
        state = functional.cross_entropy(output[:, :4], states.clamp(max=HIDDEN), reduction="none")
        # A few pictures are past reading, and would drown the others' gradients.
        state = state * weight
        state = state / (1 + state.detach().sum((1, 2), keepdim=True) / HOPELESS).sqrt()
        on_board = functional.binary_cross_entropy_with_logits(
            output[:, 4], (states != OFF_BOARD).float(), stake
        )
        ways = output[:, 5:COMMON_OUTPUTS]
        miss = functional.smooth_l1_loss(ways, target[:, 3:], reduction="none", beta=0.05)
        losses = {
            "state": 3 * state.mean(),
            "board": 0.5 * on_board,
            "way": 0.7 * (miss.sum(1) * weight * (states < HIDDEN)).mean(),
        }
        if self.outputs > COMMON_OUTPUTS:
            losses["look"] = 0.1 * likeness(output[:, COMMON_OUTPUTS:], states, weight)
        return losses


def likeness(looks: torch.Tensor, states: torch.Tensor, weight: torch.Tensor) -> torch.Tensor:
    """A contrastive loss: in one picture, the pieces of a side look alike, and unlike the other's."""
    looks, states = looks.flatten(2), states.flatten(1)
    weight = weight.flatten(1) * ((states == BLACK) | (states == WHITE))
    weight = weight / (weight.sum(1, keepdim=True) + 2).sqrt()
    pairs = weight[:, :, None] * weight[:, None] * (1 - torch.eye(states.shape[1]))
    apart = (looks[..., None] - looks[..., None, :]).square().sum(1)
    are_allies = (states[:, :, None] == states[:, None]).float()
    loss = functional.binary_cross_entropy_with_logits(
        ALIKE - apart, are_allies, pairs, reduction="sum"
    )
    return loss / (pairs.sum() + 1)


TRUNK = [
    Layer(32, stride=2),
    Layer(32),
    Layer(64, stride=2),
    Layer(64),
    Layer(96, stride=2),
    Layer(96),
    Layer(96, dilation=2),
    Layer(96),
]
GO = Reader(
    [Layer(16, stride=2), *TRUNK],
    COMMON_OUTPUTS,
    11,
    Flaws(2.4, 6, tinted=0.1, cropped=0),
    linear_input,
)
OF_CELLS = Reader(
    [Layer(32, stride=3), *TRUNK],
    COMMON_OUTPUTS + 4,
    9,
    Flaws(1.7, 4, tinted=0.015, cropped=0.12),
    logarithmic_input,
)
