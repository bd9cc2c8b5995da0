"""Prints the tags and the moves that python-chess finds in a PGN file, or pydraughts in a PDN file."""

import json
import sys
from pathlib import Path

path = Path(sys.argv[1])
if path.suffix == ".pgn":
    import chess.pgn

    with path.open(encoding="utf-8") as records:
        game = chess.pgn.read_game(records)
    assert not game.errors
    tags, moves = dict(game.headers), [node.san() for node in game.mainline()]
    commented = [node.ply() for node in game.mainline() if node.comment]
else:
    from draughts import Board, Move
    from draughts.PDN import PDNReader

    [game] = PDNReader(filename=str(path)).games
    board, tags, moves, commented = Board(variant=game.variant), game.tags, game.moves, None
    for move in moves:
        board.push(Move(board, pdn_move=move))
print(json.dumps({**tags, "moves": " ".join(moves), "commented": commented}))
