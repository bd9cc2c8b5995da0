"""Makes the makers' meshes fit for contact and quick to draw."""

import itertools

import mujoco
import numpy as np
from numpy.typing import NDArray

from .paper import Array

Faces = NDArray[np.int64]

# A drawn mesh keeps one vertex in each cube of this side.
GRAIN = 0.003
# Where a finger is cut, from its tip. The cuts are closest where it meets the pieces.
CUTS = [0.0, 0.003, 0.0079, 0.0101, 0.0179, 0.0201, 0.038, 0.058, 0.066, 1.0]


def in_body(model: mujoco.MjModel, geom: int) -> tuple[Array, Faces]:
    """A mesh geom's vertices in its body's frame, and its faces."""
    mesh = model.mesh(model.geom_dataid[geom])
    vertices = model.mesh_vert[mesh.vertadr[0] :][: mesh.vertnum[0]]
    faces = model.mesh_face[mesh.faceadr[0] :][: mesh.facenum[0]]
    turn = np.zeros(9)
    mujoco.mju_quat2Mat(turn, model.geom_quat[geom])
    return vertices @ turn.reshape(3, 3).T + model.geom_pos[geom], faces.astype(np.int64)


def coarse(vertices: Array, faces: Faces) -> tuple[Array, Faces]:
    """By vertex clustering."""
    _, cell = np.unique(np.floor(vertices / GRAIN), axis=0, return_inverse=True)
    sums = np.stack([np.bincount(cell, vertices[:, axis]) for axis in range(3)], axis=1)
    a, b, c = cell[faces].T
    kept = cell[faces][(a != b) & (b != c) & (a != c)]
    return sums / np.bincount(cell)[:, None], np.unique(kept, axis=0)


def slices(vertices: Array, faces: Faces) -> list[Array]:
    """MuJoCo collides a mesh as its convex hull, which would fill the gap between the fingers."""
    axis = int(np.argmax(np.abs(vertices).max(axis=0)))
    along = vertices[:, axis] * np.sign(vertices[np.abs(vertices[:, axis]).argmax(), axis])
    from_tip = along.max() - along
    starts, ends = faces.ravel(), np.roll(faces, 1, axis=1).ravel()

    def section(cut: float) -> Array:
        crosses = (from_tip[starts] < cut) != (from_tip[ends] < cut)
        a, b = starts[crosses], ends[crosses]
        share = (cut - from_tip[a]) / (from_tip[b] - from_tip[a])
        points: Array = vertices[a] + (vertices[b] - vertices[a]) * share[:, None]
        return points

    return [
        np.concatenate(
            [vertices[(low <= from_tip) & (from_tip < high)], section(low), section(high)]
        )
        for low, high in itertools.pairwise(CUTS)
    ]
