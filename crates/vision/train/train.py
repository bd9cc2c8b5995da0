"""Trains one of the Go reader's two networks on the studio's pictures."""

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

BATCH = 16
# The rates rise for so many steps, and then fall to nothing.
MUON_RATE, ADAM_RATE, WARM_UP = 0.012, 0.004, 100
REPORT_EVERY = 250


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", choices=["finder", "reader"])
    parser.add_argument("pictures", type=Path, help="the folder that training_set wrote")
    parser.add_argument("output", type=Path, help="a .safetensors file")
    parser.add_argument("--steps", type=int, required=True)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--bfloat16", action="store_true", help="faster on a CPU that has it")
    return parser.parse_args()


def main() -> None:
    args = arguments()
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(args.seed)
    dice = np.random.default_rng(args.seed)
    # All at once: loaded between steps, they would fragment the heap to several times their size.
    pictures = [scenes.load(path) for path in sorted(args.pictures.glob("*.json"))]
    task = {"finder": finder, "reader": reader}[args.network]
    network = Network(task.LAYERS, task.OUTPUTS)
    others = [*network.norms.parameters(), *network.head.parameters()]
    muon, adam = Muon(network.kernels, decay=0.03), torch.optim.Adam(others)

    start = time.process_time()
    recent: dict[str, list[float]] = defaultdict(list)
    for step in range(1, args.steps + 1):
        chosen = dice.integers(len(pictures), size=BATCH)
        samples = [task.sample(dice, pictures[index]) for index in chosen]
        inputs, targets = (
            torch.from_numpy(np.stack(part)).permute(0, 3, 1, 2)
            for part in zip(*samples, strict=True)
        )
        with torch.autocast("cpu", torch.bfloat16, enabled=args.bfloat16):
            output = network(inputs)
        losses = task.losses(output, targets)
        torch.stack(list(losses.values())).sum().backward()
        share = min(step / WARM_UP, 1 - (step - 1) / args.steps)
        muon.step(MUON_RATE * share)
        adam.param_groups[0]["lr"] = ADAM_RATE * share
        adam.step()
        adam.zero_grad()
        for name, loss in losses.items():
            recent[name].append(loss.item())
        if step % REPORT_EVERY == 0 or step == args.steps:
            means = " ".join(f"{name} {np.mean(values):.4f}" for name, values in recent.items())
            print(f"step {step}, {time.process_time() - start:.0f} CPU s: {means}", flush=True)
            recent.clear()
            network.save(args.output)


if __name__ == "__main__":
    main()
