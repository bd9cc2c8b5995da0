"""A match of `kibitz uci` against Stockfish, with python-chess as the referee.

`python stockfish.py KIBITZ RULES STOCKFISH [ELO [GAMES [SECONDS]]]`. Run `kibitz practise RULES` first.
Each takes White in turn, and a game is drawn as soon as a draw could be claimed.
"""

import sys
import time

import chess
from chess.engine import Limit, SimpleEngine


def game(
    engines: dict[chess.Color, SimpleEngine], limit: Limit, times: dict[int, list[float]]
) -> chess.Outcome:
    """python-chess raises an error at an illegal move."""
    board, name = chess.Board(), object()
    while not (
        outcome := board.outcome(claim_draw=board.is_repetition() or board.is_fifty_moves())
    ):
        engine, start = engines[board.turn], time.perf_counter()
        move = engine.play(board, limit, game=name).move
        times[id(engine)].append(time.perf_counter() - start)
        if move not in list(board.legal_moves):
            sys.exit(f"{engine.id['name']} played {move} in {board.fen()}")
        assert move
        board.push(move)
    return outcome


def main(
    kibitz: str,
    rules: str,
    stockfish: str,
    elo: str = "1500",
    games: str = "100",
    seconds: str = "0.1",
) -> None:
    with (
        SimpleEngine.popen_uci([kibitz, "uci", rules]) as ours,
        SimpleEngine.popen_uci(stockfish) as theirs,
    ):
        # Otherwise a mistake in the rules could not show as an illegal move.
        ours.configure({"KeepToChess": False})
        theirs.configure({"UCI_LimitStrength": True, "UCI_Elo": int(elo)})
        times: dict[int, list[float]] = {id(ours): [], id(theirs): []}
        won = drawn = lost = 0
        for number in range(int(games)):
            side = chess.COLORS[number % 2]
            winner = game({side: ours, not side: theirs}, Limit(time=float(seconds)), times).winner
            won, drawn, lost = (
                won + (winner == side),
                drawn + (winner is None),
                lost + (winner == (not side)),
            )
            print(f"\r{won} won, {drawn} drawn, {lost} lost", end="", file=sys.stderr)
    means = [f"{1000 * sum(own) / len(own):.0f} ms" for own in times.values()]
    print(
        f"\nElo {elo}: {won} won, {drawn} drawn, {lost} lost, {(won + drawn / 2) / int(games):.1%}"
    )
    print(f"A move took {means[0]}, and Stockfish's {means[1]}. None was illegal.")


if __name__ == "__main__":
    main(*sys.argv[1:])
