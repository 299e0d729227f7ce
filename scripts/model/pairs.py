"""Teaches the encoder to compare a decision with an older record, and writes model/pairs.safetensors.

`npm run train:standing` calls this, from the project's root. Usage: pairs.py PAIRS.json
That file lists the stages of training, each a list of rounds, each a list of pairs.
The encoder's own weights stay as they are. Only a small correction to each linear layer is learnt (LoRA), so that one set
of large weights serves both of its tasks. The steps are those of src/adapters/encoder/network.ts.
"""

import json
import random
import sys
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from tokenizers import Tokenizer
from torch.nn import functional as F

from training import in_8_bits, print_progress, share_of_peak

MODEL_FOLDER = Path("model")
# Made-up pairs with the trained model's scores, to which a test holds the shipped one.
SAMPLES_PATH = Path("__tests__/adapters/pair-samples.json")
# The most word pieces that are read, as in src/adapters/encoder/read.ts.
MAX_PIECES = {"decision": 32, "title": 12, "all": 92}
KINDS = ["reverses", "same", "related"]
LAYERS = 6
HEADS = 12
WIDTH = 384
RANK = 32
BATCH_SIZE = 16
# At five times this, training falls apart.
LEARNING_RATE = 6e-4
WARM_UP = 0.04
LABEL_SMOOTHING = 0.03

Pair = dict
Weights = dict[str, torch.Tensor]
Pieces = tuple[list[int], list[int]]

tokenizer = Tokenizer.from_file(str(MODEL_FOLDER / "tokenizer.json"))


def pieces_of(pair: Pair) -> Pieces:
    """[CLS] decision [SEP], and title [SEP] choice [SEP]."""

    def part(name: str, most: int) -> list[int]:
        return [*tokenizer.encode(pair[name]).ids[:most], tokenizer.token_to_id("[SEP]")]

    decision = [tokenizer.token_to_id("[CLS]"), *part("decision", MAX_PIECES["decision"])]
    title = part("title", MAX_PIECES["title"])
    return decision, title + part("choice", MAX_PIECES["all"] - len(decision) - len(title) - 1)


def read_encoder() -> Weights:
    stored = load_file(MODEL_FOLDER / "encoder.safetensors")
    return {
        name: value * stored[name.removesuffix("weight") + "scale"][:, None] if value.dtype == torch.int8 else value
        for name, value in stored.items()
    }


def untrained(encoder: Weights) -> Weights:
    """Each correction starts at zero."""
    learnt = {
        "roles.weight": torch.zeros(4, WIDTH),
        "pair_head.weight": torch.randn(len(KINDS), WIDTH) / 100,
        "pair_head.bias": torch.zeros(len(KINDS)),
    }
    for name in [name.removesuffix(".scale") for name in encoder if ".layer." in name and name.endswith(".scale")]:
        outputs, inputs = encoder[f"{name}.weight"].shape
        learnt[f"{name}.down.weight"] = torch.randn(RANK, inputs) / inputs**0.5
        learnt[f"{name}.down.bias"] = torch.zeros(RANK)
        learnt[f"{name}.up.weight"] = torch.zeros(outputs, RANK)
        learnt[f"{name}.up.bias"] = torch.zeros(outputs)
    return {name: value.requires_grad_() for name, value in learnt.items()}


def scores_of(batch: list[Pieces], weights: Weights) -> torch.Tensor:
    def multiply(name: str, states: torch.Tensor) -> torch.Tensor:
        return F.linear(states, weights[f"{name}.weight"], weights[f"{name}.bias"])

    def linear(name: str, states: torch.Tensor) -> torch.Tensor:
        return multiply(name, states) + multiply(f"{name}.up", multiply(f"{name}.down", states))

    def normalise(name: str, states: torch.Tensor) -> torch.Tensor:
        return F.layer_norm(states, (WIDTH,), weights[f"{name}.LayerNorm.weight"], weights[f"{name}.LayerNorm.bias"], 1e-12)

    def padded(rows: list[list[int]]) -> torch.Tensor:
        return torch.nn.utils.rnn.pad_sequence([torch.tensor(row) for row in rows], batch_first=True)

    ids = padded([own + older for own, older in batch])
    # Which text a piece is in, and whether the other text has it too.
    roles = padded([[int(id in older) for id in own] + [2 + (id in own) for id in older] for own, older in batch])
    length = ids.shape[1]
    places = torch.where(roles[..., None] < 2, weights["sentence_places"][:length], weights["context_places"][:length])
    states = normalise("bert.embeddings", weights["words.weight"][ids] + weights["roles.weight"][roles] + places)
    for layer in range(LAYERS):
        name = f"bert.encoder.layer.{layer}"
        wanted = states[:, :1] if layer == LAYERS - 1 else states
        query, key, value = (
            linear(f"{name}.attention.self.{part}", source).unflatten(-1, (HEADS, -1)).transpose(1, 2)
            for part, source in (("query", wanted), ("key", states), ("value", states))
        )
        shares = (query @ key.mT / key.shape[-1] ** 0.5).masked_fill(ids[:, None, None, :] == 0, -torch.inf)
        mixed = (shares.softmax(-1) @ value).transpose(1, 2).flatten(2)
        states = normalise(f"{name}.attention.output", wanted + linear(f"{name}.attention.output.dense", mixed))
        inner = F.gelu(linear(f"{name}.intermediate.dense", states))
        states = normalise(f"{name}.output", states + linear(f"{name}.output.dense", inner))
    return multiply("pair_head", states[:, 0])


def schedule_of(rounds: list[list[Pair]]) -> list[list[tuple[Pieces, int]]]:
    """Every step's pairs, round by round. Those of a step are of like length, so that little of it is padding."""
    chance = random.Random(0)
    steps = []
    for pairs in rounds:
        rows = [(pieces_of(pair), KINDS.index(pair["kind"])) for pair in pairs]
        chance.shuffle(rows)
        rows.sort(key=lambda row: sum(map(len, row[0])) // 4)
        groups = [rows[at : at + BATCH_SIZE] for at in range(0, len(rows), BATCH_SIZE)]
        chance.shuffle(groups)
        steps += groups
    return steps


def fit(learnt: Weights, encoder: Weights, rounds: list[list[Pair]]) -> None:
    optimizer = torch.optim.AdamW(learnt.values(), fused=True)
    steps = schedule_of(rounds)
    losses = []
    for step, rows in enumerate(steps, 1):
        batch, kinds = zip(*rows)
        loss = F.cross_entropy(scores_of(batch, encoder | learnt), torch.tensor(kinds), label_smoothing=LABEL_SMOOTHING)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(learnt.values(), 1.0)
        optimizer.param_groups[0]["lr"] = LEARNING_RATE * share_of_peak(step, len(steps), WARM_UP)
        optimizer.step()
        optimizer.zero_grad()
        losses.append(loss.item())
        print_progress(step, len(steps), losses, every=100)


def write_weights(learnt: Weights) -> None:
    """Each matrix but the head's becomes 8-bit integers, with a scale for each row."""
    tensors = dict(learnt)
    for name, value in learnt.items():
        if value.dim() == 2 and name != "pair_head.weight":
            tensors |= in_8_bits(name, value)
    save_file(tensors, MODEL_FOLDER / "pairs.safetensors")


def write_samples(weights: Weights) -> None:
    samples = json.loads(SAMPLES_PATH.read_bytes())
    odds = scores_of([pieces_of(sample) for sample in samples], weights).softmax(-1).logit().tolist()
    for sample, (reverses, _, _) in zip(samples, odds):
        sample["reverses"] = round(reverses, 3)
    SAMPLES_PATH.write_text(json.dumps(samples, ensure_ascii=False, indent=2) + "\n", encoding="utf-8")


def main() -> None:
    torch.manual_seed(0)
    encoder = read_encoder()
    learnt = untrained(encoder)
    for rounds in json.loads(Path(sys.argv[1]).read_bytes()):
        fit(learnt, encoder, rounds)
    with torch.no_grad():
        write_weights(learnt)
        write_samples(encoder | learnt)


if __name__ == "__main__":
    main()
