"""The optimiser Muon. PyTorch's own works in bfloat16, which most CPUs can only emulate."""

import torch

MOMENTUM = 0.95
# Five rounds of this odd polynomial take every singular value to about 1.
POLYNOMIAL, ROUNDS = (3.4445, -4.775, 2.0315), 5


class Muon:
    """Steps each matrix along its gradient with momentum, made nearly orthogonal."""

    def __init__(self, matrices: list[torch.Tensor], decay: float) -> None:
        self.matrices, self.decay = matrices, decay
        self.means = [torch.zeros_like(matrix) for matrix in matrices]

    def step(self, rate: float) -> None:
        for matrix, mean in zip(self.matrices, self.means, strict=True):
            mean.lerp_(matrix.grad, 1 - MOMENTUM)
            way = orthogonal(matrix.grad.lerp(mean, MOMENTUM))
            matrix.data.mul_(1 - rate * self.decay).sub_(way, alpha=rate)
            matrix.grad = None


def orthogonal(wide: torch.Tensor) -> torch.Tensor:
    linear, cubic, quintic = POLYNOMIAL
    wide = wide / wide.norm().clamp(min=1e-7)
    for _ in range(ROUNDS):
        gram = wide @ wide.T
        wide = linear * wide + (cubic * gram + quintic * gram @ gram) @ wide
    return wide
