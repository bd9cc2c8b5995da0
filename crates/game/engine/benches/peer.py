"""OpenSpiel's side of the benchmark: it answers each line of standard input with a line."""

import sys
import time
from typing import Any

import pyspiel
from record import PEERS, turns


def playouts_a_second(game: Any, count: int) -> float:
    """One simulation of a search runs all of its evaluator's playouts from the root, in C++."""
    bot = pyspiel.MCTSBot(
        game, pyspiel.RandomRolloutEvaluator(count, 0), 2, 1, 1000, False, 0, False
    )
    start = time.perf_counter()
    root = bot.mcts_search(game.new_initial_state())
    assert root.explore_count == 1
    return count / (time.perf_counter() - start)


def move(state: Any, seconds: float, seed: int) -> None:
    """With the settings of OpenSpiel's own example, solver included, but limited by time.

    Each jump of a chain is an action of its own, and gets the time again.
    """
    bot = pyspiel.MCTSBot(
        state.get_game(),
        pyspiel.RandomRolloutEvaluator(1, seed),
        uct_c=2,
        max_simulations=10**9,
        max_memory_mb=1000,
        solve=True,
        seed=seed,
        verbose=False,
        max_wall_clock_time=seconds,
    )
    mover = state.current_player()
    while state.current_player() == mover:
        state.apply_action(bot.step(state))


for number, line in enumerate(sys.stdin):
    match line.split():
        case ["longest", name]:
            print(pyspiel.load_game(PEERS[name].name).max_game_length())
        case ["playouts", name, count]:
            print(playouts_a_second(pyspiel.load_game(PEERS[name].name), int(count)))
        case ["new", name]:
            peer = PEERS[name]
            state = pyspiel.load_game(peer.name).new_initial_state()
            first = state.current_player()
            print("ready")
        case ["result"]:
            print(int(state.returns()[first]) if state.is_terminal() else "none")
        case ["play", board]:
            state = turns(peer, state)[board]
            print("legal")
        case ["move", seconds]:
            move(state, float(seconds), number)
            print("/".join(peer.rows(str(state))).translate(str.maketrans(peer.theirs, peer.ours)))
