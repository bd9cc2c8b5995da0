"""A GDL reasoner on clingo: `reasoner.py GAME.kif "x xxx/.../ooo"...` answers a line for each."""

import re
import sys
from pathlib import Path

import clingo

PLAY = """
1 { does(R, M) : legal(R, M) } 1 :- role(R), not terminal.
#show next/1. #show goal/2. #show terminal/0.
unlisted :- legal(R, M), not input(R, M).
unlisted :- next(F), not base(F).
:- unlisted.
"""
OUTCOMES = {(100, 0): "x_wins", (0, 100): "o_wins", (50, 50): "draw"}


def sentences(text):
    open_lists = [[]]
    for token in re.findall(r"[()]|[^\s()]+", re.sub(";.*", "", text)):
        if token == "(":
            open_lists.append([])
        else:
            item = open_lists.pop() if token == ")" else token
            open_lists[-1].append(item)
    return open_lists[0]


def logic(item):
    match item:
        case ["<=", head, *body]:
            return f"{logic(head)} :- {', '.join(map(logic, body))}"
        case ["not", atom]:
            return f"not {logic(atom)}"
        case ["distinct", one, other]:
            return f"{logic(one)} != {logic(other)}"
        case [name, *arguments]:
            return f"{name}({', '.join(map(logic, arguments))})"
    return item.replace("?", "V")


def answer(program, side, rows):
    squares = [(r, c) for r, row in enumerate(rows) for c in range(len(row))]
    facts = [f"true(cell({r}, {c}, {rows[r][c]}))." for r, c in squares if rows[r][c] != "."]
    control = clingo.Control(["0", "--warn=none"])
    control.add("base", [], f"{program} {PLAY} true(control({side})). {' '.join(facts)}")
    control.ground([("base", [])])
    with control.solve(yield_=True) as models:
        for model in models:
            atoms = {str(atom) for atom in model.symbols(shown=True)}
            if "terminal" in atoms:
                goals = [g for p in "xo" for g in (0, 50, 100) if f"goal({p},{g})" in atoms]
                yield OUTCOMES[tuple(goals)]
                continue
            assert f"next(control({side}))" not in atoms
            pieces = [[p for p in "xo" if f"next(cell({r},{c},{p}))" in atoms] for r, c in squares]
            cells = "".join("".join(piece) or "." for piece in pieces)
            yield "/".join(re.findall("." * len(rows[0]), cells))


rules = "".join(f"{logic(one)}.\n" for one in sentences(Path(sys.argv[1]).read_text()))
for position in sys.argv[2:]:
    to_move, board = position.split()
    print(*answer(rules, to_move, board.split("/")))
