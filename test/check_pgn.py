"""Prints the boards that python-chess finds in a PGN file, and writes the games again with comments.

It fails unless each move is spelt as python-chess spells it.
"""

import json
import re
import sys
from pathlib import Path

import chess.pgn

source, target = (Path(name) for name in sys.argv[1:])
games, spelt = [], []
with source.open() as records, target.open("w") as out:
    while game := chess.pgn.read_game(records):
        assert not game.errors
        board = game.board()
        games.append([str(board).replace(" ", "").replace("\n", "/")])
        for node in game.mainline():
            node.parent.add_variation(next(iter(board.legal_moves)), comment="or (so)", nags=[2])
            spelt.append(board.san(node.move))
            board.push(node.move)
            games[-1].append(str(board).replace(" ", "").replace("\n", "/"))
        print(game, end="\n\n", file=out)
words = re.sub(r"\[.*\]", "", source.read_text()).split()
assert [word for word in words if word[0].isalpha()] == spelt
print(json.dumps(games))
