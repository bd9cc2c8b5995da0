"""What one owner has bought, and how exactly they have set it up. A seed decides it all."""

import math
import random
from dataclasses import dataclass

Colour = tuple[float, float, float]

JOINTS = ["shoulder_pan", "shoulder_lift", "elbow_flex", "wrist_flex", "wrist_roll", "gripper"]

# A pattern, its two colours, and the pieces that come with it.
SETS: list[tuple[str, tuple[Colour, Colour], tuple[Colour, Colour]]] = [
    ("lines", ((0.80, 0.64, 0.42), (0.22, 0.13, 0.07)), ((0.72, 0.10, 0.10), (0.10, 0.22, 0.62))),
    ("checks", ((0.90, 0.88, 0.76), (0.28, 0.50, 0.32)), ((0.75, 0.12, 0.10), (0.09, 0.09, 0.10))),
    ("lines", ((0.16, 0.24, 0.46), (0.88, 0.88, 0.86)), ((0.92, 0.74, 0.12), (0.78, 0.16, 0.14))),
    ("checks", ((0.86, 0.74, 0.54), (0.42, 0.26, 0.15)), ((0.12, 0.52, 0.26), (0.42, 0.18, 0.58))),
]
TABLE_TOPS: list[Colour] = [(0.62, 0.44, 0.27), (0.78, 0.75, 0.70), (0.33, 0.21, 0.14)]
# A warm bulb, a cool tube and daylight, as a camera's white balance leaves them.
LAMPS: list[Colour] = [(1.0, 0.88, 0.72), (0.88, 0.96, 1.0), (1.0, 1.0, 1.0)]


@dataclass(frozen=True)
class Kit:
    seed: int
    pattern: str
    board_colours: tuple[Colour, Colour]
    piece_colours: tuple[Colour, Colour]
    table_top: Colour
    cell: float
    border: float
    thickness: float
    piece_width: float
    piece_height: float
    # The arm's shift from the crossing, with the pads under it; and its tilt and turn, in radians.
    arm_shift: tuple[float, ...]
    arm_turn: tuple[float, ...]
    # How far each joint's two stops lie beyond the model's limits, in radians.
    stops: tuple[tuple[float, float], ...]
    camera: tuple[float, ...]
    camera_aim: tuple[float, ...]
    camera_roll: float
    focal_pixels: float
    distortion: float
    lamp: tuple[float, ...]
    lamp_colour: Colour
    room_light: float


def draw(seed: int) -> Kit:
    dice = random.Random(seed)

    def around(middle: tuple[float, ...], reach: float) -> tuple[float, ...]:
        return tuple(value + dice.uniform(-reach, reach) for value in middle)

    def degrees(low: float, high: float) -> float:
        return math.radians(dice.uniform(low, high))

    pattern, board_colours, piece_colours = SETS[seed % len(SETS)]
    bearing = dice.uniform(-math.pi, math.pi)
    return Kit(
        seed=seed,
        pattern=pattern,
        board_colours=board_colours,
        piece_colours=piece_colours,
        table_top=dice.choice(TABLE_TOPS),
        cell=dice.uniform(0.040, 0.048),
        border=dice.uniform(0.003, 0.008),
        thickness=dice.uniform(0.003, 0.010),
        piece_width=dice.uniform(0.020, 0.028),
        piece_height=dice.uniform(0.010, 0.016),
        arm_shift=(*around((0, 0), 0.003), dice.uniform(0, 0.004)),
        arm_turn=(degrees(-0.3, 0.3), degrees(-0.3, 0.3), degrees(-2, 2)),
        stops=tuple((degrees(-1, 7), degrees(-1, 7)) for _ in JOINTS),
        camera=around((0.24, 0, 0.45), 0.03),
        camera_aim=around((0.12, 0, 0), 0.012),
        camera_roll=dice.choice([0, math.pi]) + degrees(-4, 4),
        focal_pixels=dice.uniform(500, 610),
        distortion=dice.uniform(-0.1, 0.1),
        lamp=(0.15 + 0.7 * math.cos(bearing), 0.7 * math.sin(bearing), dice.uniform(0.7, 1.3)),
        lamp_colour=LAMPS[seed % len(LAMPS)],
        room_light=dice.uniform(0.3, 0.5),
    )
