"""Reads an SGF file with sgfmill, replays it in GNU Go, and prints what they found as JSON."""

import json
import os
import shutil
import subprocess
import sys
from itertools import pairwise
from pathlib import Path

from sgfmill import common, sgf

game = sgf.Sgf_game.from_bytes(Path(sys.argv[1]).read_bytes())
root, size = game.get_root(), game.get_size()
black, white, _ = root.get_setup_stones()
moves = [node.get_move() for node in game.get_main_sequence()[1:]]
assert all(a[0] != b[0] for a, b in pairwise(moves)), "out of turn"

stones = [("b", point) for point in black] + [("w", point) for point in white] + moves
plays = [f"play {colour} {common.format_vertex(point)}" for colour, point in stones]
commands = [f"boardsize {size}", *plays, "list_stones black", "list_stones white", "quit"]
gnugo = shutil.which("gnugo", path=os.environ["PATH"] + ":/usr/games")
said = subprocess.check_output(
    [gnugo, "--mode", "gtp"], input="\n".join(commands) + "\n", text=True
)
answers = said.strip().split("\n\n")
for command, answer in zip(commands, answers, strict=True):
    assert answer.startswith("="), f"{command}: {answer}"

rows = [["."] * size for _ in range(size)]
for sign, answer in zip("xo", answers[-3:-1], strict=True):
    for vertex in answer[1:].split():
        row, column = common.move_from_vertex(vertex, size)
        rows[size - 1 - row][column] = sign
found = {name: root.get(name) for name in ("PB", "PW", "KM", "RE", "HA") if root.has_property(name)}
print(json.dumps(found | {"board": "/".join(map("".join, rows)), "moves": len(moves)}))
