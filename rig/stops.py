"""Stops the rig's arm at full speed, through ROS 2, and measures how long its joints take to be still.

It needs rclpy, kibitz's messages and control_msgs.
"""

import argparse
import contextlib
import os
import random
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import rclpy
from kibitz_msgs import msg, srv
from sensor_msgs.msg import JointState
from std_srvs.srv import SetBool

from .kit import JOINTS
from .remote import ROOT, Remote

# The lines of a robot's file that choose each driver. Feetech's are those that it comes with.
DRIVERS = {
    "feetech": "",
    "action": "action = 'arm_controller/follow_joint_trajectory'",
    "topic": "trajectory = 'arm_controller/joint_trajectory'",
}
# The arm swings between these, stretched out, where it has most inertia. Its fingers move too.
ENDS = [[-1.2, 0.0, 0.0, 0.3, 0.0, 0.2], [1.2, -0.6, 0.3, 0.9, 0.8, 1.2]]
PATIENCE = 120
SUCCESS, PREEMPTED = 1, -7


class Operator:
    def __init__(self, namespace: str) -> None:
        self.node = rclpy.create_node("operator", namespace=namespace)
        self.results: dict[int, int] = {}
        self.node.create_subscription(msg.MotionResult, "arm/result", self.hear, 10)
        kinds = {
            "plan_kinematic_path": srv.PlanKinematicPath,
            "execute_trajectory": srv.ExecuteTrajectory,
            "stop": SetBool,
        }
        self.clients = {
            name: self.node.create_client(kind, f"arm/{name}") for name, kind in kinds.items()
        }
        self.wait(lambda: all(client.service_is_ready() for client in self.clients.values()))
        self.wait(lambda: self.plan(ENDS[0]).error_code.val == SUCCESS)

    def hear(self, result: Any) -> None:
        self.results[result.motion] = result.error_code.val

    def wait(self, is_over: Callable[[], bool]) -> None:
        deadline = time.monotonic() + PATIENCE
        while not is_over():
            if time.monotonic() > deadline:
                raise TimeoutError("kibitz does not answer")
            rclpy.spin_once(self.node, timeout_sec=0.05)

    def call(self, name: str, **fields: Any) -> Any:
        client = self.clients[name]
        answer = client.call_async(client.srv_type.Request(**fields))
        self.wait(answer.done)
        return answer.result()

    def plan(self, goal: list[float]) -> Any:
        return self.call("plan_kinematic_path", goal=JointState(name=JOINTS, position=goal))

    def begin(self, goal: list[float]) -> int:
        return int(self.call("execute_trajectory", trajectory=self.plan(goal).trajectory).motion)

    def await_result(self, motion: int, wanted: int) -> None:
        self.wait(lambda: motion in self.results)
        if self.results[motion] != wanted:
            raise RuntimeError(f"a move ended with the code {self.results[motion]}, not {wanted}")


def start(stack: contextlib.ExitStack, command: list[str]) -> None:
    process = stack.enter_context(subprocess.Popen(command, cwd=ROOT))
    stack.callback(process.send_signal, signal.SIGINT)


def measure(given: argparse.Namespace, stack: contextlib.ExitStack) -> list[float]:
    folder, lab = Path(stack.enter_context(tempfile.TemporaryDirectory())), f"/lab_{os.getpid()}"
    rig = Remote(given.python, folder / "rig", given.model, given.gain, seed=0)
    stack.callback(rig.close)
    robot = folder / "robot.toml"
    rig.write_robot_file(robot)
    text = (
        robot.read_text()
        .replace("# count = 12", "count = 0")
        .replace("# speed = 0.25", "speed = 1.0")
    )
    if DRIVERS[given.driver]:
        start(
            stack,
            [
                sys.executable,
                "-B",
                "-m",
                "rig.ros2_control",
                str(rig.folder),
                "--ros-args",
                "-r",
                f"__ns:={lab}",
            ],
        )
        # The controllers have the names that kibitz has itself, so it gets a namespace and remaps.
        names = (
            DRIVERS[given.driver]
            .replace("action = '", f"action = '{lab}/")
            .replace("y = '", "y = 'lab/")
        )
        grip = f"gripper_action = '{lab}/gripper_controller/gripper_cmd'"
        text = (
            f"[ros2_control]\n{names}\n{grip}\njoint_states = 'lab/joint_states'\n"
            + text[text.index("[joints]") :]
        )
    robot.write_text(text)
    shared = ["--ros-args", "-r", f"__ns:={lab}/kibitz", "-p", "table:=so101-webcam"]
    remaps = [
        f"-r lab/{name}:={lab}/{name}"
        for name in ("joint_states", "arm_controller/joint_trajectory")
    ]
    start(
        stack,
        rig.plugged(
            [
                str(given.nodes / "table"),
                *shared,
                "-p",
                f"robot:={robot}",
                *" ".join(remaps).split(),
            ]
        ),
    )
    start(stack, [str(given.nodes / "arm"), *shared])

    operator, dice, seconds = Operator(f"{lab}/kibitz"), random.Random(0), []
    for number in range(given.stops):
        operator.await_result(operator.begin(ENDS[number % 2]), SUCCESS)
        motion = operator.begin(ENDS[1 - number % 2])
        # The swing takes 1.9 seconds, and is fastest in the middle.
        time.sleep(dice.uniform(0.5, 1.2))
        asked = time.time()
        operator.call("stop", data=True)
        operator.await_result(motion, PREEMPTED)
        time.sleep(1.5)
        changed, is_moving = rig.truth("moving")[-1]
        if is_moving or changed < asked:
            raise RuntimeError("the arm was not moving at the stop, or has not come to rest")
        seconds.append(changed - asked)
        operator.call("stop", data=False)
    return sorted(seconds)


def main() -> None:
    parser = argparse.ArgumentParser("rig.stops", description=__doc__)
    parser.add_argument("nodes", type=Path, help="the folder lib/kibitz of an installed kibitz")
    parser.add_argument("python", help="one that has the rig's packages")
    parser.add_argument("model", type=Path, nargs="?", help="the makers' scene.xml")
    parser.add_argument("--driver", choices=DRIVERS, default="feetech")
    parser.add_argument("--gain", choices=["soft", "stiff"], default="soft")
    parser.add_argument("--stops", type=int, default=20)
    given = parser.parse_args()
    given.nodes = given.nodes.absolute()
    rclpy.init()
    with contextlib.ExitStack() as stack:
        seconds = measure(given, stack)
    print(
        f"{len(seconds)} stops: median {seconds[len(seconds) // 2]:.2f} s, longest {seconds[-1]:.2f} s"
    )


if __name__ == "__main__":
    main()
