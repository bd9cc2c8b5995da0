"""What `lerobot-calibrate` leaves in the servos and in its file, when a person moves the joints."""

import math
import random

from . import servos
from .kit import JOINTS
from .servos import Servo

# In degrees: how well a pose is held by eye, and how far short of a stop a sweep may turn back.
BY_EYE = 10
SHORT = 1.5
# A hand that shuts the gripper may bend it so far past where the fingers touch.
SQUEEZED = 2.5


def calibrate(
    stops: list[tuple[float, float]], seed: int
) -> tuple[list[Servo], dict[str, dict[str, int]]]:
    """`stops` are the radians at which each joint can go no further."""
    dice, made, file = random.Random(seed), [], {}
    for number, (name, (low, high)) in enumerate(zip(JOINTS, stops, strict=True), 1):
        servo = Servo(mounting=dice.uniform(0, servos.STEPS))
        middle = 0 if name == "wrist_roll" else (low + high) / 2
        held = middle + math.radians(dice.uniform(-BY_EYE, BY_EYE))
        servo.homing_offset = servo.steps(held) - (servos.STEPS // 2 - 1)
        short = [math.radians(dice.uniform(0, SHORT)) for _ in range(2)]
        if name == "gripper":
            short[0] = math.radians(dice.uniform(-SQUEEZED, SHORT))
        swept = servo.steps(low + short[0]), servo.steps(high - short[1])
        least, most = (0, servos.STEPS - 1) if name == "wrist_roll" else swept
        servo.store(servos.HOMING_OFFSET, servo.homing_offset, sign_bit=11)
        servo.store(servos.MIN_POSITION, least)
        servo.store(servos.MAX_POSITION, most)
        made.append(servo)
        file[name] = {
            "id": number,
            "drive_mode": 0,
            "homing_offset": servo.homing_offset,
            "range_min": least,
            "range_max": most,
        }
    return made, file
