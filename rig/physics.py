"""The table in motion, and what its owner does on it."""

import math
import random

import mujoco
import numpy as np

from . import lerobot, scene
from .kit import JOINTS
from .paper import Array, Mat
from .scene import CELLS, PIECES_A_SIDE, SIDES, Things

# The servos think, and the forces are read, once in so many of MuJoCo's steps.
STEPS_A_TICK = 2
TICK = STEPS_A_TICK * scene.TIMESTEP
# How an arm is put away: folded up, with its hand down.
FOLDED = [0.0, -1.7, 1.5, 1.1, 0.0, 0.1]
# How far off a person sets a piece or the board, and how far askew the board, in radians.
CARELESS, ASKEW = 0.002, 0.03
# Metres between jaws that a hand has shut.
TOUCHING = 0.0001
EMPTY = "/".join(["." * CELLS] * CELLS)


class Physics:
    def __init__(self, things: Things) -> None:
        self.kit, self.dice = things.kit, random.Random(things.kit.seed)
        model = self.model = scene.build(things)
        self.data = mujoco.MjData(model)
        self.joints = [int(model.joint(name).qposadr[0]) for name in JOINTS]
        self.motors = [model.actuator(name).id for name in JOINTS]
        self.torques = model.actuator_forcerange.copy()
        pieces = range(len(SIDES) * PIECES_A_SIDE)
        self.pieces = [model.joint(f"piece {piece}") for piece in pieces]
        self.is_ground = np.isin(
            np.arange(model.ngeom), [model.geom("table").id, model.geom("board").id]
        )
        self.is_finger = np.isin(
            model.geom_bodyid, [model.joint(name).bodyid[0] for name in JOINTS[-2:]]
        )

        stops = [tuple(model.joint(name).range) for name in JOINTS]
        stops[-1] = self.jaws_touch(), stops[-1][1]
        self.servos, self.calibration = lerobot.calibrate(stops, self.kit.seed)
        self.data.qpos[self.joints] = FOLDED
        for _ in range(round(2 / TICK)):
            self.tick()

    def jaws_touch(self) -> float:
        model, data = self.model, self.data
        pairs = list(zip(model.pair_geom1, model.pair_geom2, strict=True))
        for angle in np.arange(0, -0.3, -0.001):
            data.qpos[self.joints[-1]] = angle
            mujoco.mj_kinematics(model, data)
            if (
                min(mujoco.mj_geomDistance(model, data, *pair, 0.01, None) for pair in pairs)
                < TOUCHING
            ):
                break
        return float(angle)

    def tick(self) -> None:
        angles = self.data.qpos[self.joints].tolist()
        for servo, motor, angle in zip(self.servos, self.motors, angles, strict=True):
            self.data.ctrl[motor], share = servo.drive(angle, TICK)
            self.model.actuator_forcerange[motor] = self.torques[motor] * share
        mujoco.mj_step(self.model, self.data, STEPS_A_TICK)

    def finger_force(self) -> float:
        """Newtons with which the hand presses on the table or the board."""
        pairs, force, total = self.data.contact.geom, np.zeros(6), 0.0
        for contact in np.flatnonzero(self.is_ground[pairs].any(1) & self.is_finger[pairs].any(1)):
            mujoco.mj_contactForce(self.model, self.data, contact, force)
            total += force[0]
        return total

    def angles(self) -> Array:
        """Of the arm's joints, as their encoders would read them if they were exact."""
        angles: Array = self.data.qpos[self.joints[:-1]]
        return angles

    def lay_board(self, mat: Mat) -> None:
        turn = self.dice.uniform(-ASKEW, ASKEW)
        self.data.mocap_pos[0] = [*self.about(mat.board), 0]
        self.data.mocap_quat[0] = [math.cos(turn / 2), 0, 0, math.sin(turn / 2)]

    def about(self, place: Array) -> Array:
        return place + [self.dice.uniform(-CARELESS, CARELESS) for _ in range(2)]

    def squares(self) -> Array:
        """Row by row from the arm, and in each row from the arm's right."""
        w, _, _, z = self.data.mocap_quat[0]
        along = (np.array(list(np.ndindex(CELLS, CELLS))) - (CELLS - 1) / 2) @ [1, 1j]
        turned = along * self.kit.cell * complex(w, z) ** 2
        squares: Array = self.data.mocap_pos[0, :2] + np.column_stack([turned.real, turned.imag])
        return squares

    def arrange(self, board: str, mat: Mat | None) -> None:
        """Lays out `board`, as in x.o/.../..x. The other pieces go to the caches of `mat`, or away."""
        cells = board.replace("/", "")
        if len(cells) != CELLS**2 or set(cells) - {*SIDES, "."}:
            raise ValueError(f"{board!r} is not a board like x.o/.../..x")
        if max(cells.count(side) for side in SIDES) > PIECES_A_SIDE:
            raise ValueError(f"a side has only {PIECES_A_SIDE} pieces")
        for number, side in enumerate(SIDES):
            taken = zip(self.squares(), cells, strict=True)
            places = [(at, self.kit.thickness) for at, cell in taken if cell == side]
            places += [(at, 0.0) for at in mat.caches[number]] if mat else []
            for nth in range(PIECES_A_SIDE):
                piece = number * PIECES_A_SIDE + nth
                at, floor = places[nth] if nth < len(places) else (scene.on_shelf(piece), 0)
                joint = self.data.joint(self.pieces[piece].id)
                joint.qpos = [*self.about(at), floor + self.kit.piece_height / 2, 1, 0, 0, 0]
                joint.qvel = 0

    def board(self) -> str:
        """The pieces that are down on the board, each in the cell that its middle is over."""
        cells, squares = ["."] * CELLS**2, self.squares()
        for number, piece in enumerate(self.pieces):
            at = self.data.qpos[piece.qposadr[0] :][:3]
            apart = np.abs(squares - at[:2]).max(axis=1)
            if (
                apart.min() < self.kit.cell / 2
                and at[2] < self.kit.thickness + self.kit.piece_width * 0.6
            ):
                cells[apart.argmin()] = SIDES[number // PIECES_A_SIDE]
        return "/".join("".join(cells[row * CELLS :][:CELLS]) for row in range(CELLS))
