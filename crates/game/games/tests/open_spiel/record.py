"""Records random games of OpenSpiel, for the tests to hold kibitz's rules against.

`python record.py GAMES FOLDER [NAME...]` writes a file for each of kibitz's games, with a line for each
game. A line has a word for each turn, and then how the game ended. A turn is the place of its board among
the sorted next boards, and the CRC-32 of those boards, joined by spaces.
"""

import random
import sys
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pyspiel

Rows = Callable[[str], list[str]]


def cut(first: int, count: int, start: int, stop: int) -> Rows:
    return lambda text: [row[start:stop] for row in text.split("\n")[first : first + count]]


def fen(text: str) -> list[str]:
    return "".join("." * int(c) if c.isdigit() else c for c in text.split()[0]).split("/")


def spaced(text: str) -> list[str]:
    return text.replace(" ", "").split()


def go(text: str) -> list[str]:
    return [row[3:] for row in text.split("\n")[2:] if row[1:2].isdigit()]


def othello(text: str) -> list[str]:
    return [row[2:17:2] for row in text.split("\n") if row[:1].isdigit()]


def morris(text: str) -> list[str]:
    rows = text.split("\n")[:13:2]
    return ["".join(row[column] for column in (0, 2, 4, 7, 10, 12, 14)) for row in rows]


def upside_down(rows: Rows) -> Rows:
    return lambda text: rows(text)[::-1]


@dataclass(frozen=True)
class Peer:
    """One of OpenSpiel's games, with its letters and kibitz's for them."""

    name: str
    rows: Rows
    theirs: str = ""
    ours: str = ""


PEERS = {
    "tictactoe": Peer("tic_tac_toe", spaced),
    "misere-tictactoe": Peer("misere(game=tic_tac_toe())", spaced),
    "connect-four": Peer("connect_four", spaced),
    "gomoku": Peer("gomoku", cut(1, 15, 0, 15), "bw", "xo"),
    "breakthrough": Peer("breakthrough", cut(0, 8, 1, 9), "bw", "xo"),
    "clobber": Peer("clobber(rows=6,columns=5)", upside_down(cut(0, 6, 1, 6)), "ox", "xo"),
    "othello:8": Peer("othello", othello, "-", "."),
    "chess": Peer("chess", fen),
    "checkers": Peer("checkers", cut(0, 8, 1, 9), "o8+*", "MKmk"),
    "go:9": Peer("go(board_size=9)", go, "XO+", "xo."),
    "go": Peer("go", go, "XO+", "xo."),
    "hex": Peer("hex", spaced, "XYZyzOPQpq", "xxxxxooooo"),
    "nine-mens-morris": Peer("nine_mens_morris", morris, "WB-| ", "xo###"),
    "amazons": Peer("amazons", spaced, "XO#", "xo*"),
    "lines-of-action": Peer("lines_of_action", cut(0, 8, 1, 9)),
    "xiangqi": Peer("xiangqi", cut(0, 10, 0, 9)),
}


def turns(peer: Peer, state: Any) -> dict[str, Any]:
    """The state for each board that all of one player's actions in a row can lead to."""
    letters, mover = str.maketrans(peer.theirs, peer.ours), state.current_player()
    found, waiting = {}, [state]
    while waiting:
        parent = waiting.pop()
        for child in map(parent.child, parent.legal_actions()):
            if child.current_player() == mover:
                waiting.append(child)
            else:
                found["/".join(peer.rows(str(child))).translate(letters)] = child
    return found


def game(peer: Peer, dice: random.Random) -> str:
    state = pyspiel.load_game(peer.name).new_initial_state()
    first, words = state.current_player(), []
    while not state.is_terminal():
        nexts = turns(peer, state)
        boards = sorted(nexts)
        place = dice.randrange(len(boards))
        words.append(f"{place}:{zlib.crc32(' '.join(boards).encode()):x}")
        state = nexts[boards[place]]
    gain = state.returns()[first]
    return " ".join([*words, "x_wins" if gain > 0 else "o_wins" if gain < 0 else "draw"])


def main(games: str, folder: str, *names: str) -> None:
    for name in names or PEERS:
        lines = [game(PEERS[name], random.Random(seed)) + "\n" for seed in range(int(games))]
        Path(folder, name.replace(":", "_") + ".txt").write_text("".join(lines))


if __name__ == "__main__":
    main(*sys.argv[1:])
