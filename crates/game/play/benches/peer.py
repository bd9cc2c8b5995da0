"""OpenSpiel's side of the benchmark: it answers each line of standard input with a number."""

import sys
import time

import pyspiel


def playouts_a_second(name: str, count: int) -> float:
    """One simulation of a search runs all of its evaluator's playouts from the root, in C++."""
    game = pyspiel.load_game(name)
    bot = pyspiel.MCTSBot(
        game, pyspiel.RandomRolloutEvaluator(count, 0), 2, 1, 1000, False, 0, False
    )
    start = time.perf_counter()
    root = bot.mcts_search(game.new_initial_state())
    assert root.explore_count == 1
    return count / (time.perf_counter() - start)


def move(seconds: float, columns: str, seed: int) -> int:
    """With the settings of OpenSpiel's own example, solver included, but limited by time."""
    game = pyspiel.load_game("connect_four")
    state = game.new_initial_state()
    for column in columns:
        state.apply_action(int(column))
    bot = pyspiel.MCTSBot(
        game,
        pyspiel.RandomRolloutEvaluator(1, seed),
        uct_c=2,
        max_simulations=10**9,
        max_memory_mb=1000,
        solve=True,
        seed=seed,
        verbose=False,
        max_wall_clock_time=seconds,
    )
    return int(bot.step(state))


for number, line in enumerate(sys.stdin):
    match line.split():
        case ["longest", name]:
            print(pyspiel.load_game(name).max_game_length())
        case ["playouts", name, count]:
            print(playouts_a_second(name, int(count)))
        case ["move", seconds, *columns]:
            print(move(float(seconds), "".join(columns), number))
