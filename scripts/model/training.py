"""What encoder.py and pairs.py both do: pace the learning, report on it, and round the weights."""

import time

import torch


def share_of_peak(step: int, steps: int, warm_up: float) -> float:
    """The learning rate rises over the share `warm_up` of the steps, and then falls toward zero."""
    progress = step / (steps + 1)
    return min(progress / warm_up, (1 - progress) / (1 - warm_up))


def print_progress(step: int, steps: int, losses: list[float], every: int) -> None:
    if step % every == 0:
        minutes = time.process_time() / 60
        print(f"Step {step} of {steps}: loss {sum(losses[-every:]) / every:.3f}, {minutes:.1f} CPU-minutes", flush=True)


def in_8_bits(name: str, matrix: torch.Tensor) -> dict[str, torch.Tensor]:
    """The matrix as 8-bit integers and a scale for each row, under the names that src/adapters/encoder reads."""
    scale = matrix.abs().amax(dim=1) / 127
    return {name: (matrix / scale[:, None]).round().to(torch.int8), name.removesuffix("weight") + "scale": scale}
