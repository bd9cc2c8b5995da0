"""Muggleton and Xu's comparison on Nim: `python nim.py KIBITZ`, with scikit-learn and swipl.

Each figure is the accuracy, in percent, of ten-fold cross-validation on so many positions of three
heaps under 32, half of which are P-positions.
"""

import itertools
import random
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from statistics import mean
from typing import Any

from sklearn.model_selection import StratifiedKFold
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

Position = tuple[int, ...]
Learner = Callable[[list[Position], list[Position]], list[bool]]

BITS = 5
SIZES = range(20, 201, 20)


def is_p(position: Position) -> bool:
    return position[0] ^ position[1] == position[2]


def binary(position: Position) -> list[int]:
    return [heap >> bit & 1 for heap in position for bit in range(BITS)]


def classifier(model: Any, form: Callable[[Position], list[int]]) -> Learner:
    def predict(examples: list[Position], tests: list[Position]) -> list[bool]:
        fitted = make_pipeline(StandardScaler(), model)
        fitted.fit([form(one) for one in examples], [is_p(one) for one in examples])
        return list(fitted.predict([form(one) for one in tests]))

    return predict


def kibitz(examples: list[Position], tests: list[Position]) -> list[bool]:
    rows = (",".join([*map(str, one), "P" if is_p(one) else "N"]) for one in examples)
    goal = (
        f"forall(member(T, {[list(one) for one in tests]}), (p_position(T) -> write(1) ; write(0)))"
    )
    with tempfile.TemporaryDirectory() as folder:
        sheet, strategy = Path(folder, "examples.csv"), Path(folder, "strategy.pl")
        sheet.write_text("\n".join(rows))
        learn = [sys.argv[1], "strategy", "learn", str(sheet), "-o", str(strategy)]
        subprocess.run(learn, check=True, capture_output=True)
        said = subprocess.check_output(["swipl", "-q", "-g", goal, "-t", "halt", str(strategy)])
    return [digit == ord("1") for digit in said]


def accuracy(learner: Learner, sample: list[Position]) -> float:
    right: list[bool] = []
    folds = StratifiedKFold(10, shuffle=True, random_state=0)
    for known, held in folds.split(sample, [is_p(one) for one in sample]):
        tests = [sample[index] for index in held]
        answers = learner([sample[index] for index in known], tests)
        right += [bool(said == is_p(one)) for one, said in zip(tests, answers, strict=True)]
    return mean(right)


def main() -> None:
    dice, everything = random.Random(0), list(itertools.product(range(2**BITS), repeat=3))
    kinds = [[one for one in everything if is_p(one) == kind] for kind in (True, False)]
    samples = [[one for kind in kinds for one in dice.sample(kind, size // 2)] for size in SIZES]
    models = {
        "nearest neighbour": KNeighborsClassifier(1),
        "SVM, RBF": SVC(),
        "SVM, cubic": SVC(kernel="poly", coef0=1),
        "neural network": MLPClassifier(
            (10, 10), "tanh", solver="lbfgs", max_iter=5000, random_state=0
        ),
    }
    learners: dict[str, Learner] = {"kibitz": kibitz}
    for name, model in models.items():
        learners[f"{name}, decimal"] = classifier(model, list)
        learners[f"{name}, binary"] = classifier(model, binary)
    print(f"{'examples':28}", *(f"{size:4}" for size in SIZES))
    for name, learner in learners.items():
        print(f"{name:28}", *(f"{100 * accuracy(learner, sample):4.0f}" for sample in samples))


if __name__ == "__main__":
    main()
