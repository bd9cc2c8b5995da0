"""Drives `kibitz uci` with python-chess, as a chess program does. It takes the command as its arguments."""

import random
import sys

import chess
from chess.engine import Limit, Mate, SimpleEngine


def only_moves(engine, fen, *names):
    """What it plays when it may choose only among these moves, legal or not."""
    board = chess.Board(fen)
    return engine.play(
        board, Limit(depth=2), root_moves=[chess.Move.from_uci(name) for name in names]
    ).move.uci()


with SimpleEngine.popen_uci(sys.argv[1:], timeout=600) as engine:
    assert engine.id["name"].startswith("kibitz")
    engine.configure({"KeepToChess": False})

    # python-chess raises an error at an illegal move.
    dice = random.Random(1)
    for side in chess.COLORS:
        board = chess.Board()
        while not board.is_game_over():
            ours = board.turn == side
            limit = Limit(nodes=3000)
            board.push(
                engine.play(board, limit, game=side).move
                if ours
                else dice.choice(list(board.legal_moves))
            )
        assert board.outcome().winner == side, board.fen()

    corners = "r3k2r/8/8/8/8/8/8/R3K2R"
    assert only_moves(engine, f"{corners} w KQkq - 0 1", "e1g1") == "e1g1"
    assert only_moves(engine, f"{corners} b Kq - 0 1", "e8c8") == "e8c8"
    assert only_moves(engine, "4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 2", "e5d6") == "e5d6"
    assert only_moves(engine, "4k3/P7/8/8/8/8/8/4K3 w - - 0 1", "a7a8n") == "a7a8n"
    assert only_moves(engine, f"{corners} w Qkq - 0 1", "e1g1") == "0000"
    assert only_moves(engine, "4k3/8/8/3pP3/8/8/8/4K3 w - - 0 2", "e5d6") == "0000"

    smothered = chess.Board("r6k/6pp/7N/8/8/1Q6/6PP/7K w - - 0 1")
    found = engine.analyse(smothered, Limit(depth=8))
    assert found["score"].white() == Mate(2)
    assert smothered.variation_san(found["pv"]) == "1. Qg8+ Rxg8 2. Nf7#"

    with engine.analysis(chess.Board()) as endless:
        assert (
            next(info for info in endless if info.get("depth", 0) >= 3)["pv"][0]
            in chess.Board().legal_moves
        )
    assert engine.play(chess.Board(), Limit(white_clock=0.01, black_clock=1)).move
print("all is well")
