"""The kitchen table: the arm, the paper, the board, the pieces, a lamp and the camera."""

import math
from dataclasses import dataclass
from pathlib import Path

import mujoco
import numpy as np
from PIL import Image, ImageDraw

from . import arm
from .kit import JOINTS, Colour, Kit
from .paper import Array, Mat, Sheet

SIDES = "xo"
CELLS = 3
PIECES_A_SIDE = 6
# Where the board and the pieces wait, out of the camera's sight.
SHELF = np.array([2.0, 0.0])
WOOD_DENSITY = 700
# Wood or plastic on paper or varnish. Where two things touch, MuJoCo takes the higher.
FRICTION = [0.5, 0.005, 0.0001]
# Hard things: the shortest time constant that the step allows, and an impedance near 1. With MuJoCo's
# own, a finger sinks 3 mm into a piece of a few grams.
HARD, IMPEDANCE = [0.005, 1], [0.99, 0.999, 0.0002, 0.5, 2]
TIMESTEP = 0.0025
# The camera draws this many pixels, and its sensor takes the middle ones through its lens.
DRAWN_SIZE = (720, 540)


@dataclass(frozen=True)
class Things:
    """All that a model is built from. Paper is only drawn, so physics needs none of it."""

    model: Path
    gain: str
    kit: Kit
    mat: Mat | None = None
    card: Sheet | None = None


def build(things: Things) -> mujoco.MjModel:
    kit = things.kit
    spec = arm.load(things.model, things.gain, kit).copy()
    spec.option.timestep = TIMESTEP
    spec.option.integrator = mujoco.mjtIntegrator.mjINT_IMPLICITFAST
    # Without these a piece creeps out of the fingers, which real friction does not let it.
    spec.option.cone, spec.option.impratio = mujoco.mjtCone.mjCONE_ELLIPTIC, 10
    # Pieces at rest cost nothing.
    spec.option.enableflags |= mujoco.mjtEnableBit.mjENBL_SLEEP
    world, plane = spec.worldbody, mujoco.mjtGeom.mjGEOM_PLANE
    world.add_geom(name="table", type=plane, size=[3, 3, 1], group=arm.SOLID, friction=FRICTION)
    top = grain(kit.table_top, 768, kit.seed)
    lay(spec, world, "top", Sheet(top, np.array([0.15, 0]), np.array([1.2, 1.2])), -0.0004, 0.15)
    if things.mat:
        lay(spec, world, "mat", things.mat.sheet, 0, 0.03)
    if things.card:
        tape_card(spec, things.card, kit)
    add_board(spec, kit)
    add_pieces(spec, kit)
    add_lamp_and_camera(spec, kit)
    for geom in spec.geoms:
        geom.solref, geom.solimp = HARD, IMPEDANCE
    return spec.compile()


def grain(colour: Colour, side: int, seed: int) -> Image.Image:
    dice = np.random.default_rng(seed)
    streaks = Image.fromarray(dice.normal(1, 0.06, (side // 5, 6)).astype(np.float32))
    shades = np.asarray(streaks.resize((side, side), Image.Resampling.BICUBIC))[..., None]
    return Image.fromarray(np.clip(shades * colour * 255, 0, 255).astype(np.uint8))


def lay(
    spec: mujoco.MjSpec, body: mujoco.MjsBody, name: str, sheet: Sheet, height: float, gloss: float
) -> None:
    """Draws `sheet` level in `body`. MuJoCo lights only vertices, so it has many."""
    side = 16
    down, across = np.divmod(np.arange(side * side), side)
    shares = np.stack([down, across], axis=1) / (side - 1)
    points = np.column_stack([sheet.middle + (0.5 - shares) * sheet.size, np.full(side**2, height)])
    corner = np.flatnonzero((down < side - 1) & (across < side - 1))[:, None]
    faces = corner + [0, side, 1, 1, side, side + 1]
    # MuJoCo wants a mesh to have some thickness.
    keel = [*sheet.middle, height - 0.001]
    mesh = spec.add_mesh(name=name, uservert=[*points.ravel(), *keel], userface=faces.ravel())
    mesh.usertexcoord = [*shares[:, ::-1].ravel(), 0, 0]
    mesh.inertia = mujoco.mjtMeshInertia.mjMESH_INERTIA_SHELL
    texture = spec.add_texture(name=name, type=mujoco.mjtTexture.mjTEXTURE_2D, nchannel=3)
    texture.width, texture.height = sheet.picture.size
    texture.data = sheet.picture.tobytes()
    material = spec.add_material(name=name, specular=gloss, shininess=0.3)
    material.textures[mujoco.mjtTextureRole.mjTEXROLE_RGB] = name
    geom = body.add_geom(type=mujoco.mjtGeom.mjGEOM_MESH, meshname=name, material=name)
    geom.contype = geom.conaffinity = geom.mass = 0


def tape_card(spec: mujoco.MjSpec, card: Sheet, kit: Kit) -> None:
    """Flat on the inside of the fixed finger, a little askew."""
    hand, dice = spec.joint(JOINTS[-2]).parent, np.random.default_rng(kit.seed)
    tip = arm.lowest(spec.compile(), hand.id)
    inside = spec.site("gripperframe").pos[0] + 0.001
    body = hand.add_body(pos=[inside, 0, tip] + dice.uniform(-1, 1, 3) * [0, 0.002, 0.003])
    body.quat = np.array([1, 0, 1, 0]) / math.sqrt(2) + dice.uniform(-0.015, 0.015, 4)
    lay(spec, body, "card", card, 0, 0.03)


def add_board(spec: mujoco.MjSpec, kit: Kit) -> None:
    side, pixels = CELLS * kit.cell + 2 * kit.border, 512
    ground, other = kit.board_colours
    picture, inked = grain(ground, pixels, kit.seed + 1), Image.new("L", (pixels, pixels))
    edges = [(kit.border + n * kit.cell) / side * pixels for n in range(CELLS + 1)]
    for row, col in np.ndindex(CELLS, CELLS):
        box = (edges[col], edges[row], edges[col + 1], edges[row + 1])
        is_dark = kit.pattern == "checks" and (row + col) % 2 == 0
        width = 3 if kit.pattern == "lines" else 0
        ImageDraw.Draw(inked).rectangle(box, 255 if is_dark else None, 255, width)
    picture.paste(grain(other, pixels, kit.seed + 2), mask=inked)

    board = spec.worldbody.add_body(name="board", mocap=True, pos=[*SHELF, 0])
    box, half = mujoco.mjtGeom.mjGEOM_BOX, kit.thickness / 2
    size = [side / 2, side / 2, half]
    board.add_geom(
        name="board", type=box, size=size, pos=[0, 0, half], group=arm.SOLID, friction=FRICTION
    )
    board.add_geom(
        type=box, size=size, pos=[0, 0, half - 0.0004], rgba=[*ground, 1], contype=0, conaffinity=0
    )
    lay(spec, board, "board", Sheet(picture, np.zeros(2), np.full(2, side)), kit.thickness, 0.3)


def on_shelf(piece: int) -> Array:
    return np.array([SHELF[0] + 0.3, SHELF[1] + 0.05 * piece])


def add_pieces(spec: mujoco.MjSpec, kit: Kit) -> None:
    for side, colour in zip(SIDES, kit.piece_colours, strict=True):
        spec.add_material(name=side, rgba=[*colour, 1], specular=0.4, shininess=0.4)
    for piece in range(len(SIDES) * PIECES_A_SIDE):
        body = spec.worldbody.add_body(pos=[*on_shelf(piece), kit.piece_height / 2])
        body.add_freejoint(name=f"piece {piece}")
        body.add_geom(
            type=mujoco.mjtGeom.mjGEOM_CYLINDER,
            size=[kit.piece_width / 2, kit.piece_height / 2, 0],
            material=SIDES[piece // PIECES_A_SIDE],
            density=WOOD_DENSITY,
            friction=FRICTION,
        )


def add_lamp_and_camera(spec: mujoco.MjSpec, kit: Kit) -> None:
    visual, colour = spec.visual, np.array(kit.lamp_colour)
    visual.headlight.diffuse, visual.headlight.specular = [0.1] * 3, [0] * 3
    visual.headlight.ambient = [kit.room_light * 0.8] * 3
    visual.global_.offwidth, visual.global_.offheight = DRAWN_SIZE
    visual.quality.offsamples, visual.quality.shadowsize = 0, 1024
    spec.stat.extent, visual.map.znear, visual.map.zfar = 1, 0.1, 3
    lamp = spec.worldbody.add_light(pos=kit.lamp, dir=np.subtract(kit.camera_aim, kit.lamp))
    lamp.diffuse, lamp.specular = colour * (1 - kit.room_light), colour * 0.6
    lamp.cutoff, lamp.exponent, lamp.castshadow = 45, 4, True

    back = np.subtract(kit.camera, kit.camera_aim)
    back /= np.linalg.norm(back)
    right = np.cross(back, [1, 0, 0])
    right /= np.linalg.norm(right)
    right = right * math.cos(kit.camera_roll) + np.cross(back, right) * math.sin(kit.camera_roll)
    fovy = math.degrees(2 * math.atan(DRAWN_SIZE[1] / 2 / kit.focal_pixels))
    spec.worldbody.add_camera(
        name="webcam", pos=kit.camera, xyaxes=[*right, *np.cross(back, right)], fovy=fovy
    )
