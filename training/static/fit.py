"""Train the table so that a text's summed rows point where LaBSE's vector points."""

import numpy as np
import torch
from scipy.sparse import csr_array
from torch.nn import functional

from tatparya.models.algebra import unit
from training.sparse import times
from training.static.vocabulary import Rows

WIDTH = 256
INNER = 384
_BATCH = 1024
_EPOCHS = 4
_WHITENING = 0.8
_TEMPERATURE = 0.07
_ROW_RATE = 0.02
_ROW_DECAY = 0.02


def centred(vectors: np.ndarray, languages: np.ndarray) -> np.ndarray:
    vectors = vectors.copy()
    for language in np.unique(languages):
        vectors[languages == language] -= vectors[languages == language].mean(axis=0)
    return vectors


def starting_point(rows: Rows, targets: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The rows' and the texts' vectors from LaBSE, on the main axes of both."""
    alone = centred(rows.vectors, rows.languages)
    spread, axes = np.linalg.eigh(
        np.cov(np.vstack([unit(targets), unit(alone[::3])]).T, dtype=np.float32)
    )
    projection = (axes / spread.clip(1e-6) ** (_WHITENING / 2))[:, ::-1]
    return unit(alone @ projection[:, :INNER]), unit(targets @ projection[:, :WIDTH])


def fit(
    rows: Rows,
    alone: np.ndarray,
    texts: csr_array,
    targets: np.ndarray,
    fixed: np.ndarray | None = None,
) -> np.ndarray:
    """A shared map improves every row, seen or not; each seen row also learns its own offset.

    `fixed` is what other rows add to each text.
    """
    torch.manual_seed(0)
    chance = np.random.default_rng(0)
    inside = np.array([piece.startswith("##") for piece in rows.pieces])
    rarity = np.log(rows.shares.clip(1e-6)) / 5 + 2
    lengths = np.log([len(piece.removeprefix("##")) for piece in rows.pieces]) - 1.5
    traits = [
        inside,
        rarity,
        lengths,
        *(rows.languages == name for name in np.unique(rows.languages)),
    ]
    inputs = torch.tensor(np.column_stack([alone * 4, *traits]), dtype=torch.float32)
    prior = torch.tensor(
        2e-3 / (2e-3 + rows.shares) * np.where(inside, 0.4, 1), dtype=torch.float32
    )
    shared = torch.nn.Sequential(
        torch.nn.Linear(inputs.shape[1], 256), torch.nn.GELU(), torch.nn.Linear(256, WIDTH + 1)
    )
    torch.nn.init.zeros_(shared[2].weight)
    torch.nn.init.zeros_(shared[2].bias)
    offsets, squares = torch.zeros(len(alone), WIDTH), torch.zeros(len(alone), 1)

    def table(which: torch.Tensor, own: torch.Tensor) -> torch.Tensor:
        given = inputs[which]
        with torch.autocast("cpu", torch.bfloat16):
            change = shared(given)
        change = change.float()
        weight = prior[which, None] * torch.exp(change[:, -1:])
        return weight * (given[:, :WIDTH] / 4 + change[:, :-1] / 4 + own)

    steps = _EPOCHS * (len(targets) // _BATCH)
    optimiser = torch.optim.AdamW(shared.parameters(), 3e-3, weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, 3e-3, total_steps=steps, pct_start=0.1
    )
    for _ in range(_EPOCHS):
        for part in np.array_split(chance.permutation(len(targets)), len(targets) // _BATCH):
            counts = texts[part]
            used, columns = np.unique(counts.indices, return_inverse=True)
            counts = csr_array((counts.data, columns, counts.indptr), (len(part), len(used)))
            which = torch.from_numpy(used).long()
            own = offsets[which].requires_grad_()
            summed = times(counts, table(which, own))
            student = functional.normalize(
                summed if fixed is None else summed + torch.from_numpy(fixed[part])
            )
            wanted = torch.from_numpy(targets[part])
            ranking = functional.cross_entropy(
                student @ wanted.T / _TEMPERATURE, torch.arange(len(part)), reduction="sum"
            )
            loss = 0.2 * ranking - (student * wanted).sum()
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            schedule.step()
            with torch.no_grad():  # Adagrad by row, on the rows in use alone.
                squares[which] += own.grad.square().mean(dim=1, keepdim=True)
                step = _ROW_RATE * own.grad / (squares[which] + 1e-4).sqrt()
                offsets[which] = own * (1 - _ROW_DECAY) - step
    with torch.no_grad():
        parts = torch.arange(len(alone)).split(10_000)
        return torch.cat([table(which, offsets[which]) for which in parts]).numpy()
