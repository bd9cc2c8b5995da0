"""Reads the boards in a bag with PyPI's rosbags, as Board.msg describes them.

Usage: boards_in_bag.py BAG
Prints each board's letters, and then its owners, with n for neither.
"""

import string
import sys
from pathlib import Path

from rosbags.highlevel import AnyReader

LETTERS = string.ascii_uppercase + string.ascii_lowercase + string.digits + "*@+=%&$!?^~"


def describe(board):
    meanings = {board.EMPTY: "..", board.X: "xx", board.O: "oo", board.HOLE: "#."}
    for first, owner in [(board.X_KINDS, "x"), (board.O_KINDS, "o"), (board.NEUTRAL_KINDS, "n")]:
        meanings.update({first + place: letter + owner for place, letter in enumerate(LETTERS)})
    rows = board.squares.reshape(board.rows, board.cols)
    letters = "/".join("".join(meanings[code][0] for code in row) for row in rows)
    return letters, "".join(meanings[code][1] for code in board.squares)


with AnyReader([Path(sys.argv[1])]) as bag:
    for connection, _, raw in bag.messages():
        print(*describe(bag.deserialize(raw, connection.msgtype).target))
