"""A webcam above the table. It runs in a process of its own, since drawing is slow.

It leaves each frame in a file, from which `v4l2.c` hands it to whoever has opened the device.
"""

import math
import os
import struct
import time
from multiprocessing.connection import Connection
from pathlib import Path

import mujoco
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from . import scene
from .kit import Kit
from .paper import Array
from .scene import DRAWN_SIZE, Things

SIZE = WIDTH, HEIGHT = 640, 480
# Seconds between frames. While things move only one in a while is drawn, which spares the processor.
PERIOD, PERIOD_IN_MOTION = 0.1, 0.6
# Metres or radians that no picture would show.
UNSEEN = 4e-4
NOISE, VIGNETTE = 2.0, 0.25
# Automatic exposure aims at this mean level. The exposure control is in tenths of a millisecond.
MID_GREY, USUAL_EXPOSURE, GAMMA = 125, 150, 2.2
# Blur in pixels: in focus, and while automatic focus hunts, as it does when the scene has changed.
SHARP, HUNTING, HUNT_SECONDS = 0.7, 2.5, 0.8
# In the file of controls, as V4L2 counts them: exposure mode, exposure, automatic focus.
CONTROLS = struct.Struct("3i")
MANUAL, AUTOMATIC = 1, 3


def lens_mesh(kit: Kit) -> list[tuple[tuple[int, ...], list[float]]]:
    """For each tile of the sensor, the corners of what it sees in the drawn picture."""

    def seen(x: int, y: int) -> list[float]:
        ray = (np.array([x, y]) - np.array(SIZE) / 2 + [5, -4]) / kit.focal_pixels
        ideal = ray / (1 + kit.distortion * (ray @ ray) * (1 - 1.5 * (ray @ ray)))
        return list(ideal * kit.focal_pixels + np.array(DRAWN_SIZE) / 2)

    tile = 20
    return [
        (
            (x, y, x + tile, y + tile),
            seen(x, y) + seen(x, y + tile) + seen(x + tile, y + tile) + seen(x + tile, y),
        )
        for x in range(0, WIDTH, tile)
        for y in range(0, HEIGHT, tile)
    ]


class Webcam:
    def __init__(self, things: Things, folder: Path) -> None:
        self.folder, self.mesh = folder, lens_mesh(things.kit)
        self.dice = np.random.default_rng(things.kit.seed)
        self.noise = self.dice.normal(0, NOISE, 4 * WIDTH * HEIGHT).round().astype(np.int16)
        y, x = np.mgrid[:HEIGHT, :WIDTH]
        off_axis = np.hypot(x - WIDTH / 2, y - HEIGHT / 2) / math.hypot(WIDTH / 2, HEIGHT / 2)
        self.falloff = (1 - VIGNETTE * off_axis**2).astype(np.float32)[..., None]
        self.renderer: mujoco.Renderer | None = None
        self.show(things)

    def show(self, things: Things) -> None:
        if self.renderer:
            self.renderer.close()
        self.model = scene.build(things)
        self.data = mujoco.MjData(self.model)
        self.renderer = mujoco.Renderer(self.model, DRAWN_SIZE[1], DRAWN_SIZE[0])

    def draw(self, pose: Array) -> Image.Image:
        assert self.renderer
        self.data.qpos, self.data.mocap_pos[0], self.data.mocap_quat[0] = np.split(pose, [-7, -4])
        mujoco.mj_kinematics(self.model, self.data)
        mujoco.mj_camlight(self.model, self.data)
        self.renderer.update_scene(self.data, "webcam")
        self.renderer.scene.flags[mujoco.mjtRndFlag.mjRND_SKYBOX] = 0
        drawn = Image.fromarray(self.renderer.render())
        return drawn.transform(SIZE, Image.Transform.MESH, self.mesh, Image.Resampling.BILINEAR)

    def develop(self, light: Image.Image, blur: float, exposure: int) -> NDArray[np.int16]:
        """As YUYV, in the range of levels that ITU-R BT.601 gives."""
        gain = np.float32((exposure / USUAL_EXPOSURE) ** (1 / GAMMA))
        levels = np.asarray(light.filter(ImageFilter.GaussianBlur(blur))) * (self.falloff * gain)
        full = np.asarray(Image.fromarray(levels.clip(0, 255).astype(np.uint8)).convert("YCbCr"))
        frame = np.empty((HEIGHT, WIDTH, 2), np.int16)
        frame[..., 0] = 16.5 + full[..., 0] * np.float32(219 / 255)
        for place in (0, 1):
            frame[:, place::2, 1] = 16 + full[:, ::2, 1 + place] * np.float32(224 / 255)
        return frame.ravel()

    def publish(self, frame: NDArray[np.int16], stamp: float) -> None:
        noisy = frame + self.noise[self.dice.integers(len(self.noise) - len(frame)) :][: len(frame)]
        draft = self.folder / "draft"
        draft.write_bytes(struct.pack("d", stamp) + noisy.clip(1, 254).astype(np.uint8).tobytes())
        draft.replace(self.folder / "frame")


def run(things: Things, folder: Path, table: Connection) -> None:
    """Asks `table` how things stand, again and again, until it is gone."""
    # Ctrl-C is for the rig, which then ends this.
    os.setpgrp()
    webcam, controls = Webcam(things, folder), (folder / "controls").open("r+b", buffering=0)
    shown = before = np.full(webcam.model.nq + 7, np.inf)
    drawn_at, settings = -math.inf, None
    while True:
        try:
            table.send(None)
            stamp, pose, changed = table.recv()
        except (EOFError, ConnectionError):
            # MuJoCo's renderer fails if it is left to the end of the interpreter.
            os._exit(0)
        if changed:
            webcam.show(changed)
            shown = np.full_like(shown, np.inf)
            continue
        is_stale = np.abs(pose - shown).max() > UNSEEN
        is_still, before = np.abs(pose - before).max() <= UNSEEN, pose
        if is_stale and (is_still or stamp > drawn_at + PERIOD_IN_MOTION):
            light, shown, drawn_at = webcam.draw(pose), pose, stamp
            is_stale, settings, level = False, None, float(np.asarray(light)[::8, ::8].mean())
        if not is_stale:
            mode, exposure, autofocus = CONTROLS.unpack(
                os.pread(controls.fileno(), CONTROLS.size, 0)
            )
            if mode != MANUAL:
                # As many webcams do, it does not tell the exposure that it has chosen.
                exposure = round(USUAL_EXPOSURE * (MID_GREY / level) ** GAMMA)
            blur = HUNTING if autofocus and stamp < drawn_at + HUNT_SECONDS else SHARP
            if settings != (blur, exposure):
                frame, settings = webcam.develop(light, blur, exposure), (blur, exposure)
            webcam.publish(frame, stamp)
        time.sleep(max(0, stamp + PERIOD - time.monotonic()))
