"""A GDL reasoner on clingo, which shares no code with kibitz.

`reasoner.py GAME.kif LETTERS` checks that the description is valid, and then follows games on standard
input. LETTERS has a letter for each `piece` fact. A line is `start BOARD` or `then BOARD`, which gives the
next board of a game, or `ask`, which is answered with the outcome or the boards that can follow.
"""

import sys
from pathlib import Path

import clingo
from validity import check, name, needed, rules

CHOICE = "1 { does(R, M) : legal(R, M) } 1 :- role(R), not terminal."
OUTCOMES = {(100, 0): "x_wins", (0, 100): "o_wins", (50, 50): "draw"}


def logic(item):
    match item:
        case ("not", atom):
            return f"not {logic(atom)}"
        case ("distinct", one, other):
            return f"{logic(one)} != {logic(other)}"
        case (function, *arguments):
            return f"{function}({', '.join(map(logic, arguments))})"
    return item.replace("?", "V")


def program(some):
    return "".join(f"{logic(head)} :- {', '.join(map(logic, body))}.\n" for head, body in some)


def models(text, *shown):
    control = clingo.Control(["0", "--warn=none"])
    control.add("base", [], text + "".join(f"#show {one}." for one in shown))
    control.ground([("base", [])])
    with control.solve(yield_=True) as found:
        return [model.symbols(shown=True) for model in found]


def arguments(model, relation):
    return {str(atom.arguments[0]) for atom in model if atom.name == relation}


class Game:
    def __init__(self, text, letters):
        self.rules = rules(text)
        check(self.rules)
        pieces = [head[1] for head, _ in self.rules if name(head) == "piece"]
        self.symbols = dict(zip(letters, pieces, strict=True))
        self.letters = dict(zip(pieces, letters, strict=True))
        self.play = program(needed(self.rules, {"role", "legal", "next", "terminal", "goal"}))
        # Between questions the board is given, so only the rest of the state is worked out.
        rest = [
            rule for rule in self.rules if name(rule[0]) != "next" or name(rule[0][1]) != "cell"
        ]
        self.remember = program(needed(rest, {"next"}))
        self.initial = arguments(models(program(needed(self.rules, {"init"})), "init/1")[0], "init")
        self.used = {f"base({fact})" for fact in self.initial}

    def cells(self):
        places = ((r, c, own) for r, row in enumerate(self.rows) for c, own in enumerate(row))
        return {f"cell({r},{c},{self.symbols[own]})" for r, c, own in places if own not in ".#"}

    def start(self, board):
        self.rows, self.state = board.split("/"), self.initial
        assert self.cells() == {fact for fact in self.state if fact.startswith("cell(")}

    def then(self, board):
        rest, self.rows = self.rest(), board.split("/")
        self.state = rest | self.cells()

    def facts(self):
        return "".join(f"true({fact})." for fact in self.state)

    def rest(self):
        return arguments(models(self.remember + self.facts(), "next/1")[0], "next")

    def ask(self):
        self.used |= {f"base({fact})" for fact in self.state}
        shown = ("terminal/0", "goal/2", "does/2", "(R, C, P) : next(cell(R, C, P))")
        found = models(self.play + self.facts() + CHOICE, *shown)
        assert found, "a role has no move, and the game is not over"
        if any(atom.name == "terminal" for atom in found[0]):
            goals = sorted(atom.arguments for atom in found[0] if atom.name == "goal")
            return {OUTCOMES[tuple(goal.number for _, goal in reversed(goals))]}
        return {self.board(model) for model in found}

    def board(self, model):
        rows = [["#" if own == "#" else "." for own in row] for row in self.rows]
        for atom in model:
            relation = atom.name
            if relation == "does":
                self.used.add(f"input({','.join(map(str, atom.arguments))})")
            elif not relation:
                row, column, piece = atom.arguments
                assert rows[row.number][column.number] == ".", f"{atom} has no room"
                rows[row.number][column.number] = self.letters[piece.name]
        return "/".join(map("".join, rows))

    def check_lists(self):
        """Each fact that was true is in `base`, and each legal move in `input`, if there is one."""
        lists = {"base", "input"} & {name(head) for head, _ in self.rules}
        some = needed(self.rules, lists)
        narrowed = [(h, [("used", h), *b] if name(h) in lists else b) for h, b in some]
        used = {atom for atom in self.used if atom.split("(")[0] in lists}
        text = program(narrowed) + "".join(f"used({atom})." for atom in used)
        unlisted = used - set(map(str, models(text, "base/1", "input/2")[0]))
        assert not unlisted, f"unlisted: {sorted(unlisted)[:5]}"


if __name__ == "__main__":
    game = Game(Path(sys.argv[1]).read_text(), sys.argv[2])
    for line in sys.stdin:
        match line.split():
            case ["start", board]:
                game.start(board)
            case ["then", board]:
                game.then(board)
            case ["ask"]:
                print(*sorted(game.ask()), flush=True)
    game.check_lists()
