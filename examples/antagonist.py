#!/usr/bin/env python3
"""An agent of your own: plays o at hexapawn, in the place of kibitz's antagonist.

    ros2 launch kibitz demo.launch.xml antagonist:=false
    ros2 run kibitz antagonist.py

Before the first game it listens to the sensors and bows, to show the arm's services.
"""

import contextlib
import random
import time
from collections.abc import Callable
from typing import Any

import rclpy
from geometry_msgs.msg import Point, Pose, Quaternion
from kibitz_msgs import msg, srv
from rclpy.executors import ExternalShutdownException
from rclpy.qos import DurabilityPolicy, QoSProfile, qos_profile_sensor_data
from sensor_msgs.msg import Image, JointState

LATCHED = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)
EMPTY, X, O_PIECE = msg.Board.EMPTY, msg.Board.X, msg.Board.O
SIDE = 3


def next_boards(board: list[int]) -> list[list[int]]:
    """The boards after each move of o: a step toward row 0, or a capture on the diagonal."""
    boards = []
    for start in (square for square in range(SIDE, len(board)) if board[square] == O_PIECE):
        for aside, needed in ((-1, X), (0, EMPTY), (1, X)):
            end = start - SIDE + aside
            if 0 <= start % SIDE + aside < SIDE and board[end] == needed:
                after = list(board)
                after[start], after[end] = EMPTY, O_PIECE
                boards.append(after)
    return boards


class Antagonist:
    def __init__(self) -> None:
        self.node = rclpy.create_node("antagonist")
        self.latest: dict[str, Any] = {}
        # A look's number must be new, even after a restart.
        self.looks = time.time_ns() // 10**6 % 2**31
        for kind, topic, qos in (
            (msg.Turn, "turn", LATCHED),
            (msg.View, "antagonist/view", 10),
            (msg.Moved, "antagonist/moved", 10),
            (msg.MotionResult, "arm/result", 10),
            (Image, "camera/image_raw", qos_profile_sensor_data),
            (JointState, "joint_states", qos_profile_sensor_data),
        ):
            self.node.create_subscription(kind, topic, self.keeper(topic), qos)
        publisher = self.node.create_publisher
        self.look_out = publisher(msg.Look, "antagonist/look", 10)
        self.move_out = publisher(msg.Move, "antagonist/move", 10)
        self.end_out = publisher(msg.TurnEnd, "antagonist/turn_end", 10)
        self.label_out = publisher(msg.Label, "antagonist/outcome", LATCHED)
        beats = publisher(msg.Heartbeat, "antagonist/heartbeat", 10)
        self.node.create_timer(0.2, lambda: beats.publish(msg.Heartbeat()))

    def keeper(self, topic: str) -> Callable[[Any], None]:
        return lambda message: self.latest.update({topic: message})

    def hear(self, topic: str, wanted: Callable[[Any], bool], ask: Callable[[], Any] = bool) -> Any:
        """The next wanted message on a topic. Until it comes, asks twice a second."""
        due = 0.0
        while not (topic in self.latest and wanted(self.latest[topic])):
            if time.monotonic() > due:
                ask()
                due = time.monotonic() + 0.5
            rclpy.spin_once(self.node, timeout_sec=0.1)
        return self.latest.pop(topic)

    def call(self, kind: Any, name: str, **request: Any) -> Any:
        client = self.node.create_client(kind, f"arm/{name}")
        while not client.service_is_ready():
            rclpy.spin_once(self.node, timeout_sec=0.1)
        response = client.call_async(kind.Request(**request))
        rclpy.spin_until_future_complete(self.node, response)
        self.node.destroy_client(client)
        return response.result()

    def go_to(self, goal: JointState) -> None:
        plan = succeeded(self.call(srv.PlanKinematicPath, "plan_kinematic_path", goal=goal))
        begun = self.call(srv.ExecuteTrajectory, "execute_trajectory", trajectory=plan.trajectory)
        succeeded(self.hear("arm/result", lambda result: result.motion == begun.motion))

    def bow(self, turn: msg.Turn) -> None:
        # A best-effort frame can be lost, and the simulated camera sends one only for a look.
        image = self.hear("camera/image_raw", bool, lambda: self.look(turn))
        parked = self.hear("joint_states", bool)
        print(f"The camera gives {image.width}x{image.height}; the joints are {parked.name}.")
        down = Pose(position=Point(x=0.2, z=0.07), orientation=Quaternion(y=1.0, w=0.0))
        self.go_to(succeeded(self.call(srv.ComputeIk, "compute_ik", pose=down)).solution)
        tool = succeeded(self.call(srv.ComputeFk, "compute_fk")).pose.position
        print(f"The arm bows to x = {tool.x:.3f}, z = {tool.z:.3f}.", flush=True)
        self.go_to(parked)

    def look(self, turn: msg.Turn) -> list[int]:
        """The board, square by square. In doubt it looks again."""
        while True:
            self.looks += 1
            view = self.view(
                msg.RequestId(game=turn.id.game, turn=turn.id.turn, sequence=self.looks)
            )
            beliefs = [list(view.beliefs[at : at + 3]) for at in range(0, len(view.beliefs), 3)]
            if view.status == msg.View.OK and all(max(belief) >= 0.99 for belief in beliefs):
                return [belief.index(max(belief)) for belief in beliefs]

    def view(self, look: msg.RequestId) -> Any:
        return self.hear(
            "antagonist/view",
            lambda view: view.id == look,
            lambda: self.look_out.publish(msg.Look(id=look)),
        )

    def take(self, turn: msg.Turn) -> Any:
        """Does what a turn asks, and gives the answer."""
        board = self.look(turn)
        if turn.task == msg.Turn.CALIBRATE:
            self.bow(turn)
        elif X in board[-SIDE:] or not next_boards(board):
            return msg.Label(id=turn.id, outcome=msg.Label.X_WINS)
        else:
            dice = random.Random(f"{turn.id.game} {turn.id.turn}")
            target = msg.Board(rows=SIDE, cols=SIDE, squares=dice.choice(next_boards(board)))
            self.hear(
                "antagonist/moved",
                lambda moved: moved.id == turn.id,
                lambda: self.move_out.publish(msg.Move(id=turn.id, target=target)),
            )
        return msg.TurnEnd(id=turn.id)

    def play(self) -> None:
        answer = None
        while (turn := self.hear("turn", bool)).phase != msg.Turn.FINISHED:
            if turn.agent == msg.Turn.ANTAGONIST:
                # A turn comes again until it is answered, and must be carried out only once.
                if answer is None or answer.id != turn.id:
                    answer = self.take(turn)
                out = self.label_out if isinstance(answer, msg.Label) else self.end_out
                out.publish(answer)


def succeeded(response: Any) -> Any:
    if response.error_code.val != msg.ErrorCode.SUCCESS:
        raise SystemExit(f"the arm says: {response.error_code.message}")
    return response


if __name__ == "__main__":
    rclpy.init()
    with contextlib.suppress(KeyboardInterrupt, ExternalShutdownException):
        Antagonist().play()
    rclpy.try_shutdown()
