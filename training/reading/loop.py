"""The training loop. It saves its state every minute, and takes it up again after a stop."""

import time
from collections.abc import Sequence
from typing import Any

import torch
from torch import nn

from tatparya.models.folder import cache_folder

_WARMING = 0.05
_SECONDS_BETWEEN_SAVES = 60


def train(
    name: str, network: nn.Module, optimiser: torch.optim.Optimizer, steps: Sequence[Any]
) -> None:
    """`network` gives the loss of each of `steps`. The rates rise, and then fall to zero."""
    parts, saved = [network, optimiser], cache_folder() / f"{name}-{len(steps)}.checkpoint"
    rates = [group["lr"] for group in optimiser.param_groups]
    done = 0
    if saved.exists():
        done, states = torch.load(saved)
        for part, state in zip(parts, states, strict=True):
            part.load_state_dict(state)
    groups = optimiser.param_groups
    losses, last_save = [], time.monotonic()
    for at in range(done, len(steps)):
        progress = (at + 0.5) / len(steps)
        for group, rate in zip(groups, rates, strict=True):
            group["lr"] = rate * min(progress / _WARMING, (1 - progress) / (1 - _WARMING))
        network.zero_grad()
        loss = network(steps[at])
        loss.backward()
        nn.utils.clip_grad_norm_(groups[0]["params"], 2.0)
        optimiser.step()
        losses.append(loss.item())
        if time.monotonic() - last_save > _SECONDS_BETWEEN_SAVES:
            mean = sum(losses) / len(losses)
            print(f"{name}: step {at + 1:,} of {len(steps):,}, loss {mean:.3f}", flush=True)
            torch.save((at + 1, [part.state_dict() for part in parts]), saved.with_suffix(".part"))
            saved.with_suffix(".part").replace(saved)
            losses, last_save = [], time.monotonic()
    saved.unlink(missing_ok=True)
    network.eval()
