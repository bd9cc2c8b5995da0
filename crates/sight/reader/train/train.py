"""Trains one of the board reader's networks on the studio's pictures.

Beside the output it keeps a checkpoint, so the same command goes on with a run that was stopped.
"""

import argparse
import time
from collections import defaultdict
from pathlib import Path

import cv2
import finder
import numpy as np
import reader
import scenes
import torch
from muon import Muon
from network import Network

Task = finder.Finder | reader.Reader
TASKS: dict[str, Task] = {
    "go-finder": finder.GO,
    "go-reader": reader.GO,
    "cell-finder": finder.OF_CELLS,
    "cell-reader": reader.OF_CELLS,
}
BATCH = 16
# The rates rise for so many steps, and then fall to nothing.
MUON_RATE, ADAM_RATE, WARM_UP = 0.012, 0.004, 100
REPORT_EVERY = 250
# What is saved is the mean over about so many steps, so an unfinished run is of use too.
AVERAGED = 150


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", choices=TASKS)
    parser.add_argument("pictures", type=Path, help="the folder that training_set writes")
    parser.add_argument("output", type=Path, help="a .safetensors file")
    parser.add_argument("--steps", type=int, required=True)
    parser.add_argument("--start", type=Path, help="a .safetensors file to improve on")
    parser.add_argument("--rate", type=float, default=1, help="a factor for the learning rates")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--bfloat16", action="store_true", help="faster on a CPU that has it")
    return parser.parse_args()


def batch(task: Task, pictures: list[Path], seed: list[int], size: int) -> list[torch.Tensor]:
    """The inputs and the targets."""
    dice = np.random.default_rng(seed)
    chosen = dice.integers(len(pictures), size=size)
    samples = [task.sample(dice, scenes.load(pictures[index])) for index in chosen]
    parts = zip(*samples, strict=True)
    return [torch.from_numpy(np.stack(part)).permute(0, 3, 1, 2) for part in parts]


class Run:
    """A network, its optimisers, and how far they have come."""

    def __init__(self, task: Task) -> None:
        self.task, self.network, self.step = task, Network(task.layers, task.outputs), 0
        self.average, self.averaged = Network(task.layers, task.outputs), 0
        others = [*self.network.norms.parameters(), *self.network.head.parameters()]
        self.muon, self.adam = Muon(self.network.kernels, decay=0.03), torch.optim.Adam(others)

    def tensors(self) -> list[torch.Tensor]:
        return [*self.network.state().values(), *self.muon.means]

    def keep(self, checkpoint: Path) -> None:
        unfinished = checkpoint.with_suffix(".unfinished")
        torch.save((self.step, self.tensors(), self.adam.state_dict()), unfinished)
        unfinished.replace(checkpoint)

    def resume(self, checkpoint: Path) -> None:
        self.step, tensors, adam = torch.load(checkpoint)
        for own, kept in zip(self.tensors(), tensors, strict=True):
            own.copy_(kept)
        self.adam.load_state_dict(adam)

    def learn(self, loss: torch.Tensor, rate: float) -> None:
        loss.backward()
        self.muon.step(MUON_RATE * rate)
        self.adam.param_groups[0]["lr"] = ADAM_RATE * rate
        self.adam.step()
        self.adam.zero_grad()
        self.step, self.averaged = self.step + 1, min(self.averaged + 1, AVERAGED)
        states = self.average.state().values(), self.network.state().values()
        for mean, latest in zip(*states, strict=True):
            if mean.is_floating_point():
                mean.lerp_(latest, 1 / self.averaged)


def main() -> None:
    args = arguments()
    cv2.setNumThreads(1)
    torch.set_num_threads(args.threads)
    torch.set_flush_denormal(True)
    torch.manual_seed(args.seed)
    run, checkpoint = Run(TASKS[args.network]), args.output.with_suffix(".checkpoint")
    pictures = sorted(args.pictures.glob("*.json"))
    if checkpoint.exists():
        run.resume(checkpoint)
    elif args.start:
        run.network.start_from(args.start, batch(run.task, pictures, [args.seed], 8 * BATCH)[0])

    recent: dict[str, list[float]] = defaultdict(list)
    while run.step < args.steps:
        inputs, targets = batch(run.task, pictures, [args.seed, run.step], BATCH)
        with torch.autocast("cpu", torch.bfloat16, enabled=args.bfloat16):
            output = run.network(inputs)
        losses = run.task.losses(output, targets)
        share = min((run.step + 1) / WARM_UP, 1 - run.step / args.steps)
        run.learn(torch.stack(list(losses.values())).sum(), args.rate * share)
        for name, loss in losses.items():
            recent[name].append(loss.item())
        if run.step % REPORT_EVERY == 0 or run.step == args.steps:
            means = " ".join(f"{name} {np.mean(values):.4f}" for name, values in recent.items())
            print(f"step {run.step}, {time.process_time():.0f} CPU s: {means}", flush=True)
            recent.clear()
            run.average.save(args.output)
            run.keep(checkpoint)
            # More may have been rendered meanwhile.
            pictures = sorted(args.pictures.glob("*.json"))


if __name__ == "__main__":
    main()
