"""Whether a description is valid GDL. `validity.py GAME.kif` fails with the cause if it is not."""

import re
import sys
from collections import defaultdict
from pathlib import Path

# What each of GDL's relations may not depend on.
OF_PLAY = {"true", "does", "legal", "next", "terminal", "goal"}
FORBIDDEN = dict.fromkeys(["role", "init", "base", "input"], OF_PLAY)
FORBIDDEN |= {relation: {"does"} for relation in ["legal", "terminal", "goal"]}


def rules(text):
    """Each sentence as a head and a body."""
    open_lists = [[]]
    for token in re.findall(r"[()]|[^\s()]+", re.sub(";.*", "", text)):
        if token == "(":
            open_lists.append([])
        else:
            item = tuple(open_lists.pop()) if token == ")" else token
            open_lists[-1].append(item)
    return [(one[1], one[2:]) if name(one) == "<=" else (one, ()) for one in open_lists[0]]


def name(term):
    return term if isinstance(term, str) else term[0]


def arguments(term):
    return () if isinstance(term, str) else term[1:]


def atom(literal):
    return literal[1] if name(literal) == "not" else literal


def variables(*terms):
    words = {term for term in terms if isinstance(term, str) and term.startswith("?")}
    return words.union(*(variables(*term) for term in terms if not isinstance(term, str)))


def uses(some):
    used = defaultdict(set)
    for head, body in some:
        used[name(head)] |= {name(atom(literal)) for literal in body}
    return used


def reached(used, starts):
    found, waiting = set(), list(starts)
    while waiting:
        fresh = used.get(waiting.pop(), set()) - found
        found |= fresh
        waiting += fresh
    return found


def needed(some, relations):
    """The rules for `relations`, and for all that they depend on."""
    wanted = relations | reached(uses(some), relations)
    return [(head, body) for head, body in some if name(head) in wanted]


def check_arities(some):
    arities = defaultdict(set)
    terms = [("relation", atom(one)) for head, body in some for one in (head, *body)]
    while terms:
        sort, term = terms.pop()
        arities[sort, name(term)].add(len(arguments(term)))
        terms += [("function", one) for one in arguments(term) if not isinstance(one, str)]
    for (sort, symbol), all_ in arities.items():
        assert len(all_) == 1, f"the {sort} {symbol} has several arities"


def check(some):
    check_arities(some)
    used = uses(some)
    below = {relation: reached(used, [relation]) for relation in used}
    for relation, others in FORBIDDEN.items():
        assert not others & below.get(relation, set()), f"{relation} depends on play"
    for head, body in some:
        assert name(head) not in ("true", "does"), f"{head} is not for rules to say"
        cyclic = [one for one in body if name(head) in below.get(name(atom(one)), ())]
        positive = [one for one in body if name(one) not in ("not", "distinct")]
        assert variables(head, *body) <= variables(*positive), f"{head} is unsafe"
        assert all(one in positive for one in cyclic), f"{head} is not stratified"
        bound = variables(*(one for one in positive if one not in cyclic))
        for argument in (argument for one in cyclic for argument in arguments(one)):
            is_bounded = argument in bound or argument in arguments(head) or not variables(argument)
            assert is_bounded, f"{head} breaks the recursion restriction"


if __name__ == "__main__":
    check(rules(Path(sys.argv[1]).read_text()))
