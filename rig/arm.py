"""The makers' model, with backlash, with fingers that can hold, and clamped to the table."""

import functools
import itertools
import math
import xml.etree.ElementTree as xml
from pathlib import Path

import mujoco
import numpy as np

from . import meshes
from .kit import JOINTS, Kit
from .paper import Array

# The groups in which the makers keep their geoms.
DRAWN, SOLID = 2, 3
HULL_VERTICES = 40
# A real jaw opens further than the model's, and shuts until it touches the other.
JAW_TRAVEL = [-0.3, 2.0]


@functools.cache
def load(path: Path, gain: str, kit: Kit) -> mujoco.MjSpec:
    """`gain` is "stiff", as the model has it, or "soft", as in the file beside it."""
    spec = mujoco.MjSpec.from_file(str(path))
    if not all(spec.joint(name) and spec.actuator(name) for name in JOINTS):
        raise ValueError(f"{path} is not the makers' scene.xml: it lacks the SO-101's servos")
    for scenery in [*spec.worldbody.geoms, *spec.worldbody.lights]:
        spec.delete(scenery)
    model = spec.compile()
    clamp(spec, model, kit)
    replace_meshes(spec, model)
    if gain == "soft":
        servo = xml.parse(path.with_name("joints_properties.xml")).findall(".//position")[0].attrib
        for actuator in spec.actuators:
            actuator.set_to_position(kp=float(servo["kp"]), kv=float(servo["kv"]))
    for name, (low, high) in zip(JOINTS, kit.stops, strict=True):
        joint = spec.joint(name)
        joint.range = JAW_TRAVEL if name == "gripper" else joint.range + np.array([-low, high])
        spec.actuator(name).ctrllimited = mujoco.mjtLimited.mjLIMITED_FALSE
        # The encoder is before the play, and does not see it.
        play = joint.parent.add_joint(spec.find_default("backlash"))
        play.name, play.axis = f"{name}_play", joint.axis
    # MuJoCo lets a body pass through its parent, unless they are paired.
    hand, jaw = (solids(spec.joint(name).parent) for name in JOINTS[-2:])
    for one, other in itertools.product(hand[:2], jaw[:2]):
        spec.add_pair(geomname1=one.name, geomname2=other.name, solref=[0.005, 1])
    return spec


def solids(body: mujoco.MjsBody) -> list[mujoco.MjsGeom]:
    """From the one that reaches furthest."""
    return sorted(
        (geom for geom in body.geoms if geom.name.startswith("finger")), key=lambda g: g.name
    )


def corners(model: mujoco.MjModel, geom: int) -> Array:
    """The vertices of a mesh or of an upright box, in its body's frame."""
    if model.geom_type[geom] == mujoco.mjtGeom.mjGEOM_MESH:
        return meshes.in_body(model, geom)[0]
    ends: Array = model.geom_pos[geom] + np.outer([-1, 1], model.geom_size[geom])
    return ends


def lowest(model: mujoco.MjModel, body: int) -> float:
    own = np.flatnonzero(model.geom_bodyid == body).tolist()
    return min(float(corners(model, geom)[:, 2].min()) for geom in own)


def clamp(spec: mujoco.MjSpec, model: mujoco.MjModel, kit: Kit) -> None:
    shoulder = spec.joint(JOINTS[0]).parent
    base = shoulder.parent
    base.pos = kit.arm_shift - np.array([*shoulder.pos[:2], lowest(model, base.id)])
    roll, pitch, yaw = kit.arm_turn
    base.quat = [math.cos(yaw / 2), roll / 2, pitch / 2, math.sin(yaw / 2)]


def replace_meshes(spec: mujoco.MjSpec, model: mujoco.MjModel) -> None:
    hands = [spec.joint(name).parent.id for name in JOINTS[-2:]]
    fingers = [
        max(
            np.flatnonzero((model.geom_bodyid == body) & (model.geom_group == SOLID)).tolist(),
            key=lambda geom: np.abs(corners(model, geom)).max(),
        )
        for body in hands
    ]
    originals = list(spec.meshes)
    for index, geom in [(geom.id, geom) for geom in spec.geoms]:
        if geom.type != mujoco.mjtGeom.mjGEOM_MESH:
            geom.name = f"finger {index}" if index in fingers else geom.name
            continue
        body, (vertices, faces) = geom.parent, meshes.in_body(model, index)
        if geom.group == DRAWN:
            vertices, faces = meshes.coarse(vertices, faces)
            mesh = spec.add_mesh(
                name=f"drawn {index}", uservert=vertices.ravel(), userface=faces.ravel()
            )
            mesh.inertia = mujoco.mjtMeshInertia.mjMESH_INERTIA_SHELL
            geom.meshname, geom.pos, geom.quat = mesh.name, [0, 0, 0], [1, 0, 0, 0]
            continue
        parts = meshes.slices(vertices, faces) if index in fingers else [vertices]
        for number, part in enumerate(parts):
            name = f"{'finger' if index in fingers else 'part'} {index} {number}"
            spec.add_mesh(name=name, uservert=part.ravel(), maxhullvert=HULL_VERTICES)
            body.add_geom(name=name, type=mujoco.mjtGeom.mjGEOM_MESH, meshname=name, group=SOLID)
        spec.delete(geom)
    for mesh in originals:
        spec.delete(mesh)
