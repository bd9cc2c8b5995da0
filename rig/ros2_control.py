"""Puts the rig's servos behind the topics and actions of ros2_control's usual controllers.

It needs rclpy and control_msgs, and none of the rig's own packages. It prints what it is asked.
"""

import argparse
import contextlib
import json
import os
import tty
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import rclpy
from control_msgs.action import FollowJointTrajectory, GripperCommand
from rclpy.action import ActionServer, CancelResponse, GoalResponse
from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.executors import ExternalShutdownException
from rclpy.qos import qos_profile_sensor_data
from rclpy.task import Future
from sensor_msgs.msg import JointState
from trajectory_msgs.msg import JointTrajectory

from . import servos
from .kit import JOINTS

PERIOD = 0.02
ARM = JOINTS[:-1]
# The lower limit of the gripper in the makers' URDF, where its sweep begins.
SHUT = -0.174533
# A gripper's controller by default: radians within which it has arrived, and seconds until a stall.
ARRIVED, STALL = 0.01, 1.0


class Hardware:
    """The servos, as a hardware interface sees them."""

    def __init__(self, folder: Path) -> None:
        self.port = os.open(folder / "ttyACM0", os.O_RDWR | os.O_NOCTTY)
        tty.setraw(self.port)
        sweeps = json.loads((folder / "my_arm.json").read_text())
        self.zeros = np.array(
            [(sweeps[n]["range_min"] + sweeps[n]["range_max"]) / 2 for n in JOINTS]
        )
        self.zeros[-1] = sweeps["gripper"]["range_min"] - SHUT * servos.PER_RADIAN
        self.write(self.read())
        self.set(servos.TORQUE_LIMIT, [1000] * len(ARM) + [200])
        # The word also sets the acceleration, which follows the switch.
        self.set(servos.TORQUE_ENABLE, [1 | 254 << 8] * len(JOINTS))

    def set(self, address: int, words: list[int]) -> None:
        each = (bytes([n]) + word.to_bytes(2, "little") for n, word in enumerate(words, 1))
        os.write(
            self.port, servos.packet(254, servos.SYNC_WRITE, bytes([address, 2]) + b"".join(each))
        )

    def write(self, radians: list[float]) -> None:
        steps = np.round(self.zeros + np.multiply(radians, servos.PER_RADIAN))
        self.set(servos.GOAL, steps.clip(0, servos.STEPS - 1).astype(int).tolist())

    def read(self) -> list[float]:
        ids, heard = range(1, len(JOINTS) + 1), b""
        os.write(self.port, servos.packet(254, servos.SYNC_READ, bytes([servos.POSITION, 2, *ids])))
        while len(heard) < 8 * len(ids):
            heard += os.read(self.port, 64)
        steps = [int.from_bytes(heard[at + 5 : at + 7], "little") for at in range(0, len(heard), 8)]
        return [float(angle) for angle in (steps - self.zeros) / servos.PER_RADIAN]


@dataclass
class Motion:
    """What one controller is at. A new motion takes its place, and aborts its goal."""

    start: float
    times: list[float]
    positions: list[list[float]]
    goal: Any = None
    result: Future = field(default_factory=Future)

    def at(self, now: float) -> list[float]:
        return [
            float(np.interp(now - self.start, self.times, one))
            for one in np.transpose(self.positions)
        ]

    def end(self, how: str, result: Any) -> None:
        if self.goal:
            getattr(self.goal, how)()
            self.result.set_result(result)
            self.goal = None


class Controllers:
    def __init__(self, hardware: Hardware) -> None:
        self.hardware, self.state = hardware, hardware.read()
        node = self.node = rclpy.create_node("controller_manager")
        self.arm, self.gripper = self.holding(self.state[:-1]), self.holding(self.state[-1:])
        self.states = node.create_publisher(JointState, "joint_states", 10)
        node.create_subscription(
            JointTrajectory, "arm_controller/joint_trajectory", self.follow, qos_profile_sensor_data
        )
        shared = {"callback_group": ReentrantCallbackGroup(), "cancel_callback": self.cancel}
        ActionServer(
            node,
            FollowJointTrajectory,
            "arm_controller/follow_joint_trajectory",
            self.follow_goal,
            goal_callback=self.judge,
            **shared,
        )
        ActionServer(node, GripperCommand, "gripper_controller/gripper_cmd", self.grip, **shared)
        node.create_timer(PERIOD, self.update)

    def now(self) -> float:
        return float(self.node.get_clock().now().nanoseconds) / 1e9

    def holding(self, positions: list[float]) -> Motion:
        return Motion(self.now(), [0], [positions])

    def cancel(self, goal: Any) -> Any:
        print("cancel", type(goal.request).__name__.removesuffix("_Goal"), flush=True)
        return CancelResponse.ACCEPT

    def judge(self, goal: Any) -> Any:
        is_sound = sorted(goal.trajectory.joint_names) == sorted(ARM) and goal.trajectory.points
        return GoalResponse.ACCEPT if is_sound else GoalResponse.REJECT

    def follow(self, trajectory: Any) -> None:
        order = [trajectory.joint_names.index(name) for name in ARM]
        times = [p.time_from_start.sec + p.time_from_start.nanosec / 1e9 for p in trajectory.points]
        positions = [[point.positions[at] for at in order] for point in trajectory.points]
        self.arm.end("abort", FollowJointTrajectory.Result(error_code=-1, error_string="preempted"))
        self.arm = Motion(self.now(), times, positions)

    async def follow_goal(self, goal: Any) -> Any:
        print("FollowJointTrajectory", flush=True)
        self.follow(goal.request.trajectory)
        self.arm.goal = goal
        return await self.arm.result

    async def grip(self, goal: Any) -> Any:
        print(f"GripperCommand {goal.request.command.position:.2f}", flush=True)
        self.gripper.end("abort", GripperCommand.Result())
        self.gripper = self.holding([goal.request.command.position])
        self.gripper.goal = goal
        return await self.gripper.result

    def update(self) -> None:
        self.state, now = self.hardware.read(), self.now()
        if self.arm.goal and self.arm.goal.is_cancel_requested:
            self.arm.end("canceled", FollowJointTrajectory.Result())
            self.arm = self.holding(self.state[:-1])
        elif now > self.arm.start + self.arm.times[-1]:
            self.arm.end("succeed", FollowJointTrajectory.Result())
        if self.gripper.goal and self.gripper.goal.is_cancel_requested:
            self.gripper.end("canceled", GripperCommand.Result())
            self.gripper = self.holding(self.state[-1:])
        elif abs(self.gripper.at(now)[0] - self.state[-1]) < ARRIVED:
            self.gripper.end("succeed", GripperCommand.Result(reached_goal=True))
        elif now > self.gripper.start + STALL:
            self.gripper.end("abort", GripperCommand.Result(stalled=True))
        self.hardware.write(self.arm.at(now) + self.gripper.at(now))
        message = JointState(name=JOINTS, position=self.state)
        message.header.stamp = self.node.get_clock().now().to_msg()
        self.states.publish(message)


def main() -> None:
    parser = argparse.ArgumentParser("rig.ros2_control", description=__doc__)
    parser.add_argument("folder", type=Path, help="that of a rig that is running")
    given, _ = parser.parse_known_args()
    rclpy.init()
    with contextlib.suppress(KeyboardInterrupt, ExternalShutdownException):
        rclpy.spin(Controllers(Hardware(given.folder)).node)


if __name__ == "__main__":
    main()
