"""Writes down what really happens, for a benchmark to hold against what kibitz believes."""

import json
import time
from collections import deque
from pathlib import Path

import numpy as np

from .paper import Array
from .physics import TICK, Physics
from .remote import TRUTH
from .servos import TORQUE_ENABLE

# The arm is still while no joint turns faster than this, in radians a second: 25 mm at the hand.
STILL = 0.1
# The ticks over which that speed is taken, and those between two looks at the board.
SPAN, LOOKS = 4, 20


class Truth:
    """Each line has a wall `time`, and one of `board`, `moving` and `finger_force`."""

    def __init__(self, folder: Path) -> None:
        self.file = (folder / TRUTH).open("w", buffering=1)
        self.last: dict[str, object] = {}
        self.angles: deque[Array] = deque(maxlen=SPAN + 1)
        self.ticks, self.peak, self.is_lying = 0, 0.0, True

    def watch(self, physics: Physics, when: float) -> None:
        """`when` is by the monotonic clock."""
        self.ticks += 1
        self.angles.append(physics.angles())
        speed = np.abs(self.angles[-1] - self.angles[0]).max() / (SPAN * TICK)
        self.note(when - SPAN * TICK / 2, "moving", bool(speed > STILL))
        if self.ticks % LOOKS == 0:
            self.note(when, "board", physics.board())
        force = physics.finger_force()
        # A limp arm may rest on its fingers. That counts for nothing until it has lifted them.
        is_limp = physics.servos[1].memory[TORQUE_ENABLE] != 1
        self.is_lying = is_limp or (self.is_lying and force > 0)
        if force == 0 and self.peak > 0:
            self.note(when, "finger_force", round(self.peak, 2))
        self.peak = max(self.peak, force) if force > 0 and not self.is_lying else 0

    def note(self, when: float, name: str, value: object) -> None:
        if self.last.get(name) != value:
            self.last[name] = value
            wall = when + time.time() - time.monotonic()
            print(json.dumps({"time": round(wall, 4), name: value}), file=self.file)
