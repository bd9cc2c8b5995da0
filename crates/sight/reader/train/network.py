"""A plain stack of convolutions, and the file that kibitz reads it from."""

import json
from dataclasses import asdict, dataclass
from itertools import pairwise
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch.nn import functional


@dataclass(frozen=True)
class Layer:
    """A 3×3 convolution and a ReLU. One that keeps its input's shape also adds its input."""

    channels: int
    stride: int = 1
    dilation: int = 1


class Network:
    """`layers`, and then a linear map from each cell's channels to its `outputs`."""

    def __init__(self, layers: list[Layer], outputs: int) -> None:
        self.layers = layers
        widths = [3] + [layer.channels for layer in layers]
        # As matrices, which is how the optimiser and kibitz both want them.
        self.kernels = [
            (torch.randn(after, 9 * before) / (9 * before) ** 0.5).requires_grad_()
            for before, after in pairwise(widths)
        ]
        self.norms = torch.nn.ModuleList(torch.nn.BatchNorm2d(width) for width in widths[1:])
        self.head = torch.nn.Conv2d(widths[-1], outputs, 1)

    def __call__(self, cells: torch.Tensor) -> torch.Tensor:
        for index in range(len(self.layers)):
            cells = self.step(index, cells)
        with torch.autocast("cpu", enabled=False):
            return self.head(cells.float())

    def convolve(self, index: int, cells: torch.Tensor) -> torch.Tensor:
        layer = self.layers[index]
        kernel = self.kernels[index].view(layer.channels, 3, 3, -1).permute(0, 3, 1, 2)
        return functional.conv2d(cells, kernel, None, layer.stride, layer.dilation, layer.dilation)

    def step(self, index: int, cells: torch.Tensor) -> torch.Tensor:
        new = functional.relu(self.norms[index](self.convolve(index, cells)), inplace=True)
        return cells + new if new.shape == cells.shape else new

    def state(self) -> dict[str, torch.Tensor]:
        """All that training changes. The tensors are the network's own, and no copies."""
        kernels = {f"kernel.{index}": matrix.data for index, matrix in enumerate(self.kernels)}
        return {**kernels, **self.norms.state_dict(), **self.head.state_dict(prefix="head.")}

    def start_from(self, path: Path, batch: torch.Tensor) -> None:
        """Takes saved weights, and sets the batch norms so that they change nothing on `batch`."""
        saved = load_file(path)
        with torch.no_grad():
            self.head.weight.copy_(saved["head.weight"][..., None, None])
            self.head.bias.copy_(saved["head.bias"])
            for index, (matrix, norm) in enumerate(zip(self.kernels, self.norms, strict=True)):
                gain = saved[f"{index}.weight"].norm(dim=1).clamp(min=1e-6)
                matrix.copy_(saved[f"{index}.weight"] / gain[:, None])
                sums = self.convolve(index, batch)
                norm.weight.copy_(gain * (sums.var((0, 2, 3)) + norm.eps).sqrt())
                norm.bias.copy_(gain * sums.mean((0, 2, 3)) + saved[f"{index}.bias"])
                batch = self.step(index, batch)

    def save(self, path: Path) -> None:
        """With the batch norms folded in, and a probe and its answer for kibitz's tests."""
        self.norms.eval()
        with torch.no_grad():
            tensors = {"head.weight": self.head.weight.flatten(1), "head.bias": self.head.bias}
            for index, (matrix, norm) in enumerate(zip(self.kernels, self.norms, strict=True)):
                gain = norm.weight / (norm.running_var + norm.eps).sqrt()
                tensors[f"{index}.weight"] = matrix * gain[:, None]
                tensors[f"{index}.bias"] = norm.bias - norm.running_mean * gain
            tensors["probe"] = torch.rand(17, 33, 3, generator=torch.Generator()) - 0.5
            tensors["answer"] = self(tensors["probe"].permute(2, 0, 1)[None])[0].permute(1, 2, 0)
            layers = json.dumps([asdict(layer) for layer in self.layers])
            tensors = {name: tensor.detach().contiguous() for name, tensor in tensors.items()}
            save_file(tensors, path, {"layers": layers})
        self.norms.train()
