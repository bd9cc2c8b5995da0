"""Runs the rig in real time, and does what is typed."""

import argparse
import dataclasses
import fcntl
import json
import multiprocessing
import os
import select
import shlex
import subprocess
import sys
import time
import tty
import xml.etree.ElementTree as xml
from pathlib import Path

import numpy as np

from . import camera, kit, paper
from .physics import EMPTY, TICK, Physics
from .scene import Things
from .servos import Bus
from .truth import Truth

COMMANDS = """Type what you would do with your hands:
  mat FILE       print mat.svg, and tape it down under the arm
  card FILE      print card.svg, and tape it to the fixed finger
  card           take the card off
  board          lay the board on the mat
  pieces BOARD   lay out a board such as x.x/.../x.x, and take the other pieces away
  fill [BOARD]   the same, with the other pieces in the caches; by default the board is empty
  tidy           centre the pieces that are on the board, and put the others in the caches"""
# Seconds of physics that are done at one go, unless a servo is asked something sooner.
BATCH = 0.02
MOST_TICKS = 20


class Owner:
    def __init__(self, things: Things, physics: Physics) -> None:
        self.things, self.physics = things, physics

    def do(self, line: str) -> None:
        mat = self.things.mat
        match shlex.split(line):
            case ["mat", file]:
                self.things = dataclasses.replace(self.things, mat=paper.mat(Path(file)))
            case ["card", file]:
                self.things = dataclasses.replace(self.things, card=paper.card(Path(file)))
            case ["card"]:
                self.things = dataclasses.replace(self.things, card=None)
            case ["board" | "pieces" | "fill" | "tidy", *_] if mat is None:
                raise ValueError("the mat comes first")
            case ["board"] if mat:
                self.physics.lay_board(mat)
            case ["pieces", board]:
                self.physics.arrange(board, None)
            case ["fill", *board] if len(board) <= 1:
                self.physics.arrange("".join(board) or EMPTY, mat)
            case ["tidy"]:
                self.physics.arrange(self.physics.board(), mat)
            case _:
                raise ValueError(COMMANDS)


def plug_in(folder: Path, things: Things, physics: Physics) -> int:
    """Makes the devices and their files, and gives the servos' end of the serial line."""
    line, port = os.openpty()
    tty.setraw(port)
    (folder / "ttyACM0").unlink(missing_ok=True)
    (folder / "ttyACM0").symlink_to(os.ttyname(port))
    (folder / "my_arm.json").write_text(json.dumps(physics.calibration, indent=4))
    (folder / "kit.json").write_text(json.dumps(dataclasses.asdict(things.kit)))
    (folder / "frame").unlink(missing_ok=True)
    (folder / "video0").touch()
    (folder / "controls").write_bytes(
        camera.CONTROLS.pack(camera.AUTOMATIC, camera.USUAL_EXPOSURE, 1)
    )
    source, library = Path(__file__).with_name("v4l2.c"), folder / "v4l2.so"
    subprocess.run(["cc", "-O", "-shared", "-fPIC", source, "-o", library], check=True)
    # The loader splits LD_PRELOAD at spaces, and LD_LIBRARY_PATH not.
    place = shlex.quote(str(folder))
    (folder / "plug").write_text(
        f"export RIG_CAMERA={place} LD_PRELOAD=v4l2.so\n"
        f"export LD_LIBRARY_PATH={place}${{LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}}\n"
    )
    return line


def greeting(folder: Path, bought: kit.Kit) -> str:
    thickness, width, height = (
        round(1e3 * metres)
        for metres in (bought.thickness, bought.piece_width, bought.piece_height)
    )
    return f"""The rig is running. In the terminal where you run kibitz, first: source {shlex.quote(str(folder / "plug"))}
  port         {folder / "ttyACM0"}
  calibration  {folder / "my_arm.json"}
  device       {folder / "video0"}
By a ruler, the board is {thickness} mm thick, and the pieces are {width} mm wide and {height} mm high.
{COMMANDS}
Ready."""


def serve(things: Things, folder: Path) -> None:
    physics = Physics(things)
    line = plug_in(folder, things, physics)
    owner, bus, truth = Owner(things, physics), Bus(physics.servos), Truth(folder)
    lens, other_end = multiprocessing.Pipe()
    spawn = multiprocessing.get_context("spawn")
    spawn.Process(target=camera.run, args=(things, folder, other_end), daemon=True).start()
    other_end.close()
    # A command is done once the camera shows its result: it has asked for so many more frames.
    now, shown, typed, awaited, reply = (
        time.monotonic(),
        things,
        b"",
        2,
        greeting(folder, things.kit),
    )
    while True:
        if b"\n" in typed and not awaited:
            command, _, typed = typed.partition(b"\n")
            try:
                owner.do(command.decode(errors="replace"))
                awaited, reply = 5, "Done."
            except (
                ValueError,
                KeyError,
                OSError,
                xml.ParseError,
                subprocess.CalledProcessError,
            ) as error:
                print(f"{error}\nNot done.", flush=True)
        is_free = not awaited and b"\n" not in typed
        ready, _, _ = select.select(
            [line, lens.fileno(), *[0] * is_free], [], [], max(0, now + BATCH - time.monotonic())
        )
        # On a busy machine the physics may lag, but a servo still answers at once.
        for _ in range(min(int((time.monotonic() - now) / TICK), MOST_TICKS)):
            now += TICK
            physics.tick()
            truth.watch(physics, now)
        if line in ready:
            os.write(line, bus.hear(os.read(line, 4096)))
        if lens.fileno() in ready:
            lens.recv()
            data = physics.data
            pose = np.concatenate([data.qpos, data.mocap_pos[0], data.mocap_quat[0]])
            lens.send((now, pose, None if owner.things is shown else owner.things))
            shown = owner.things
            if awaited == 1:
                print(reply, flush=True)
            awaited = max(0, awaited - 1)
        if 0 in ready:
            if not (more := os.read(0, 4096)):
                return
            typed += more


def main() -> None:
    parser = argparse.ArgumentParser("rig", description="An SO-101 and a webcam, in MuJoCo.")
    boxes = Path(__file__).parent / "boxes" / "arm.xml"
    parser.add_argument(
        "model",
        type=Path,
        nargs="?",
        default=boxes,
        help="the makers' scene.xml; by default a model of boxes",
    )
    parser.add_argument(
        "--gain", choices=["soft", "stiff"], default="soft", help="the servos' gain"
    )
    parser.add_argument(
        "--seed", type=int, default=0, help="decides the board, the lamp and all errors"
    )
    parser.add_argument(
        "--out", type=Path, default=Path("kibitz-rig"), help="the folder for its devices"
    )
    given = parser.parse_args()
    try:
        given.out.mkdir(parents=True, exist_ok=True)
        fcntl.flock(os.open(given.out, os.O_RDONLY), fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        sys.exit(f"rig: another is running in {given.out}: give this one a folder with --out")
    except OSError as error:
        sys.exit(f"rig: {error}")
    try:
        serve(
            Things(given.model.resolve(), given.gain, kit.draw(abs(given.seed))),
            given.out.resolve(),
        )
    except (ValueError, OSError) as error:
        sys.exit(f"rig: {error}")
    except EOFError:
        sys.exit("rig: its camera has failed. It needs the library OSMesa")
    except KeyboardInterrupt:
        pass
    finally:
        (given.out / "frame").unlink(missing_ok=True)


if __name__ == "__main__":
    main()
