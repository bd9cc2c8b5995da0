"""Follows docs/robot.md on several rigs at once, and holds what kibitz did against the truth.

It ends with an error unless every step works and every target is met.
"""

import argparse
import re
import shlex
import signal
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rosbags.highlevel import AnyReader

from .remote import ROOT, Remote

MOST_NEWTONS = 2.0
# One intervention in so many picks and puts, and one misreading in so many boards.
ONE_IN = 1000
# A viewer accepts a board when it is this sure of every square.
SURE = 0.99
# What kibitz asks, and what the owner then does.
CHORES = {
    "Tape the card": "card {folder}/calibration/card.svg",
    "Take the card off": "card",
    "Take every piece off": "pieces .../.../...",
    "Put a piece of x": "pieces x.x/.../x.x",
    "Change those four": "pieces o.o/.../o.o",
    "Please help.": "tidy",
}


@dataclass
class Result:
    name: str
    failure: str = ""
    rules: str = ""
    picks_and_puts: int = 0
    retries: int = 0
    interventions: int = 0
    boards: int = 0
    misread: int = 0
    newtons: float = 0.0


class Owner:
    def __init__(self, kibitz: Path, rig: Remote, folder: Path, result: Result) -> None:
        self.kibitz, self.rig, self.folder, self.result = kibitz, rig, folder, result
        self.log = (folder / "terminal.txt").open("w", buffering=1)

    def type(
        self, line: str, more: str = "", is_enough: Callable[[str], bool] = lambda _: False
    ) -> tuple[bool, str]:
        """Runs a line of the guide, and does what it asks. Gives its success and its words."""
        assert line in (ROOT / "docs/robot.md").read_text(), f"the guide lacks: {line}"
        words = shlex.split(more or line)
        print("$", *words, file=self.log)
        command = self.rig.plugged([str(self.kibitz), *words[1:]])
        pipe, said, is_cut_short = subprocess.PIPE, "", False
        with subprocess.Popen(
            command, cwd=self.folder, stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT, text=True
        ) as run:
            for heard in run.stdout or []:
                said += heard
                self.log.write(heard)
                for chore in (chore for asked, chore in CHORES.items() if asked in heard):
                    self.result.interventions += chore == "tidy"
                    self.rig.do(chore.format(folder=shlex.quote(str(self.folder))))
                    print(file=run.stdin, flush=True)
                if not is_cut_short and is_enough(said):
                    run.send_signal(signal.SIGINT)
                    is_cut_short = True
        return run.returncode == 0 or is_cut_short, said

    def step(
        self, line: str, more: str = "", is_enough: Callable[[str], bool] = lambda _: False
    ) -> str:
        has_worked, said = self.type(line, more, is_enough)
        if not has_worked:
            raise RuntimeError(f"`{line}`: {said.splitlines()[-1]}")
        return said

    def follow_the_guide(self, games: int | None) -> None:
        self.rig.write_robot_file(self.folder / "robot.toml")
        _, said = self.type("kibitz doctor")
        if faults := re.findall(r"FAIL  (?!the calibration|the view).*", said):
            raise RuntimeError(f"`kibitz doctor`: {faults[0]}")

        self.step("kibitz calibrate --sheets --table so101-webcam")
        self.rig.do(f"mat {shlex.quote(str(self.folder))}/calibration/mat.svg")
        self.step("kibitz calibrate --robot robot.toml")

        self.rig.do("board")
        thickness, _, height = re.findall(r"(\d+) mm", self.rig.greeting)
        setup = "kibitz setup --size 3x3 --thickness {} --piece-height {} --robot robot.toml --calibration calibration"
        self.step(setup.format(6, 12), setup.format(thickness, height))

        self.rig.do("fill")
        self.step("kibitz doctor --table my-table/table.toml")
        demo = "kibitz demo tictactoe --robot robot.toml --table my-table/table.toml --calibration calibration"
        said = self.step(
            demo, is_enough=lambda said: len(re.findall(r"x wins|o wins|draw", said)) == games
        )
        if games is None:
            self.result.rules = "exact" if "match the true ones in all" in said else "wrong"

    def read_the_bag(self) -> None:
        boards, result = self.rig.truth("board"), self.result
        # An answer is sent again if its question is.
        moves, is_misread = {}, {}
        with AnyReader(list(self.folder.glob("**/bag"))) as bag:
            wanted = [own for own in bag.connections if own.topic.endswith(("/view", "/moved"))]
            for connection, _, data in bag.messages(wanted):
                message: Any = bag.deserialize(data, connection.msgtype)
                if connection.topic.endswith("/moved"):
                    moves[connection.topic, message.id.sequence] = message
                elif message.status == 0 and message.beliefs.reshape(-1, 3).max(1).min() >= SURE:
                    read = "".join(".xo"[n] for n in message.beliefs.reshape(-1, 3).argmax(1))
                    taken = message.stamp.sec + message.stamp.nanosec / 1e9
                    real = [board for since, board in boards if since <= taken][-1]
                    is_misread[taken] = read != real.replace("/", "")
        result.boards, result.misread = len(is_misread), sum(is_misread.values())
        result.picks_and_puts = sum(move.manipulations for move in moves.values())
        result.retries = sum(move.retries for move in moves.values())


def total(results: list[Result], name: str) -> int:
    return sum(vars(result)[name] for result in results)


def summary(results: list[Result]) -> str:
    counts = ["picks_and_puts", "retries", "interventions", "boards", "misread"]
    listed = ", ".join(f"{name.replace('_', ' ')}: {total(results, name)}" for name in counts)
    return f"{listed.capitalize()}, finger force: {max(r.newtons for r in results)} N."


def run(given: argparse.Namespace, gain: str, seed: int) -> Result:
    result, folder = Result(f"{gain} {seed}"), given.out.resolve() / f"{gain}-{seed}"
    folder.mkdir(parents=True)
    rig = Remote(sys.executable, folder / "rig", given.model, gain, seed)
    owner = Owner(given.kibitz.resolve(), rig, folder, result)
    try:
        owner.follow_the_guide(None if vars(given)[gain].index(seed) < given.learn else given.games)
    except RuntimeError as error:
        result.failure = str(error)
    finally:
        rig.close()
    if any(folder.glob("**/bag/metadata.yaml")):
        owner.read_the_bag()
    result.newtons = max((force for _, force in rig.truth("finger_force")), default=0)
    print(
        f"{result.name}: {result.failure or 'every step worked'}. Rules: {result.rules or 'not awaited'}.",
        summary([result]),
        flush=True,
    )
    return result


def main() -> None:
    parser = argparse.ArgumentParser("rig.guide", description=__doc__)
    parser.add_argument("kibitz", type=Path, help="the program")
    parser.add_argument("model", type=Path, nargs="?", help="the makers' scene.xml")
    parser.add_argument(
        "--soft", type=int, nargs="*", default=[], help="seeds of robots with that gain"
    )
    parser.add_argument(
        "--stiff", type=int, nargs="*", default=[], help="the same for the other gain"
    )
    parser.add_argument(
        "--learn", type=int, default=1, help="how many robots of each gain go on to the end"
    )
    parser.add_argument(
        "--games", type=int, default=3, help="the others get Ctrl-C after so many games"
    )
    parser.add_argument(
        "--at-once", type=int, default=4, help="robots; each takes up to half a core"
    )
    parser.add_argument("--out", type=Path, required=True, help="a new folder")
    given = parser.parse_args()
    robots = [(gain, seed) for gain in ("soft", "stiff") for seed in vars(given)[gain]]
    if not robots or given.out.exists():
        parser.error("give --soft or --stiff a seed, and --out a folder that does not exist")
    robots.sort(key=lambda robot: vars(given)[robot[0]].index(robot[1]))
    with ThreadPoolExecutor(given.at_once) as pool:
        results = list(pool.map(lambda robot: run(given, *robot), robots))

    print(f"In all: {summary(results)}")
    misses = {
        "a step has failed": any(result.failure for result in results),
        "rules are wrong": any(result.rules == "wrong" for result in results),
        "too many interventions": total(results, "interventions") * ONE_IN
        > total(results, "picks_and_puts"),
        "too many misreadings": total(results, "misread") * ONE_IN > total(results, "boards"),
        "a finger pressed too hard": any(result.newtons > MOST_NEWTONS for result in results),
    }
    sys.exit("; ".join(words for words, is_missed in misses.items() if is_missed) or None)


if __name__ == "__main__":
    main()
