"""A fixed scipy matrix inside a torch computation; far quicker on a CPU than torch's own."""

from typing import Any

import numpy as np
import torch
from scipy.sparse import csr_array


class _Product(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, matrix: csr_array, dense: torch.Tensor) -> torch.Tensor:
        context.matrix = matrix
        return torch.from_numpy(np.asarray(matrix @ dense.detach().numpy(), np.float32))

    @staticmethod
    def backward(context: Any, gradient: torch.Tensor) -> tuple[None, torch.Tensor]:
        return None, torch.from_numpy(np.asarray(context.matrix.T @ gradient.numpy(), np.float32))


def times(matrix: csr_array, dense: torch.Tensor) -> torch.Tensor:
    return _Product.apply(matrix, dense)
