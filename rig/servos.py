"""Feetech STS3215 servos, as their serial protocol and their memory table describe them."""

import math
from dataclasses import dataclass, field

STEPS = 4096
PER_RADIAN = STEPS / math.tau

PING, READ, WRITE, SYNC_READ, SYNC_WRITE = 1, 2, 3, 0x82, 0x83
HEADER = b"\xff\xff"

MODEL, MIN_POSITION, MAX_POSITION, MAX_TEMPERATURE, MAX_VOLTAGE, MIN_VOLTAGE = 3, 9, 11, 13, 14, 15
MAX_TORQUE, HOMING_OFFSET, TORQUE_ENABLE, ACCELERATION, GOAL, GOAL_SPEED = 16, 31, 40, 41, 42, 46
TORQUE_LIMIT, POSITION, VOLTAGE, TEMPERATURE = 48, 56, 62, 63
# In steps a second, and in steps a second squared for each unit of its register.
TOP_SPEED, ACCELERATION_UNIT = 3400, 100


@dataclass
class Servo:
    # What the encoder reads when the model's joint is at 0. It depends on how the horn was put on.
    mounting: float
    homing_offset: int = 0
    memory: bytearray = field(default_factory=lambda: bytearray(256))
    # Where its own profile has got to on the way to the goal, and how fast that moves, in steps.
    setpoint: float = 0.0
    speed: float = 0.0

    def __post_init__(self) -> None:
        for address, word in [(MODEL, 777), (MAX_TORQUE, 1000), (TORQUE_LIMIT, 1000)]:
            self.store(address, word)
        self.memory[MAX_TEMPERATURE : MIN_VOLTAGE + 1] = 70, 80, 40
        self.memory[VOLTAGE : TEMPERATURE + 1] = 74, 31

    def store(self, address: int, word: int, sign_bit: int = 15) -> None:
        signed = abs(word) | (word < 0) << sign_bit
        self.memory[address : address + 2] = signed.to_bytes(2, "little")

    def word(self, address: int) -> int:
        return self.memory[address] | self.memory[address + 1] << 8

    def steps(self, radians: float) -> int:
        return round(self.mounting + radians * PER_RADIAN - self.homing_offset) % STEPS

    def drive(self, radians: float, seconds: float) -> tuple[float, float]:
        """For a joint at `radians`: where the motor pulls, and with what share of its torque."""
        steps = self.steps(radians)
        self.store(POSITION, steps)
        if self.memory[TORQUE_ENABLE] != 1:
            self.setpoint, self.speed = steps, 0
            return radians, 0
        goal = min(max(self.word(GOAL), self.word(MIN_POSITION)), self.word(MAX_POSITION))
        way, change = goal - self.setpoint, (self.memory[ACCELERATION] or 254) * ACCELERATION_UNIT
        top = min(self.word(GOAL_SPEED) or TOP_SPEED, TOP_SPEED)
        wanted = math.copysign(min(top, math.sqrt(2 * change * abs(way)), abs(way) / seconds), way)
        self.speed += min(max(wanted - self.speed, -change * seconds), change * seconds)
        self.setpoint += self.speed * seconds
        exact = (self.mounting + radians * PER_RADIAN - self.homing_offset) % STEPS
        return radians + (self.setpoint - exact) / PER_RADIAN, self.word(TORQUE_LIMIT) / 1000


def packet(servo_id: int, code: int, parameters: bytes) -> bytes:
    body = bytes([servo_id, len(parameters) + 2, code]) + parameters
    return HEADER + body + bytes([~sum(body) & 255])


class Bus:
    """The servos' end of the wire. Their ids count from 1."""

    def __init__(self, servos: list[Servo]) -> None:
        self.servos = dict(enumerate(servos, 1))
        self.heard = b""

    def hear(self, data: bytes) -> bytes:
        """What the servos answer."""
        self.heard += data
        answers = b""
        while len(self.heard) >= 4:
            if not self.heard.startswith(HEADER) or self.heard[2] == 255 or self.heard[3] < 2:
                self.heard = self.heard[1:]
                continue
            length = self.heard[3] + 4
            if len(self.heard) < length:
                break
            whole, self.heard = self.heard[:length], self.heard[length:]
            if whole == packet(whole[2], whole[4], whole[5:-1]):
                answers += self.obey(whole[2], whole[4], whole[5:-1])
        return answers

    def obey(self, servo_id: int, code: int, data: bytes) -> bytes:
        if code == SYNC_READ:
            return b"".join(self.obey(each, READ, data[:2]) for each in data[2:])
        if code == SYNC_WRITE and len(data) > 2:
            for at in range(2, len(data), data[1] + 1):
                self.obey(data[at], WRITE, data[:1] + data[at + 1 : at + 1 + data[1]])
            return b""
        if servo_id not in self.servos:
            return b""
        memory = self.servos[servo_id].memory
        if code == READ and len(data) == 2:
            return packet(servo_id, 0, bytes(memory[data[0] :][: min(data[1], 250)]))
        if code == WRITE and data:
            memory[data[0] : data[0] + len(data) - 1] = data[1:]
        return packet(servo_id, 0, b"") if code in (PING, WRITE) else b""
