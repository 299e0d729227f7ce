"""Fine-tunes the encoder, and writes it to model/. `npm run train` calls this, from the project's root.

Usage: encoder.py ROWS.jsonl CHECKPOINT
An interrupted run goes on from CHECKPOINT.
"""

import json
import random
import sys
from pathlib import Path

import torch
from safetensors.torch import save_file
from torch.nn import functional as F
from transformers import AutoModel, AutoTokenizer, PreTrainedTokenizerFast

from training import in_8_bits, print_progress, share_of_peak

BASE_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
MODEL_FOLDER = Path("model")
# Made-up sentences with the trained model's scores, to which a test holds the shipped one.
SAMPLES_PATH = Path("__tests__/adapters/encoder-samples.json")
# The most word pieces that are read of each part of a row, as in src/adapters/encoder/read.ts.
MAX_PIECES = {"sentence": 64, "heading": 8, "title": 16}
EPOCHS = 2
BATCH_SIZE = 32
LEARNING_RATE = 1e-4
WARM_UP = 0.06
DROPPED_PIECES = 0.08
# Most rows state no decision, so each epoch reads a different share of those.
KEPT_NEGATIVES = {"whole": 0.25, "single": 0.5}
CHECKPOINT_STEPS = 200

Row = dict
Parts = list[list[int]]


class Scorer(torch.nn.Module):
    """The base model, with a linear head on its first position."""

    def __init__(self, batches: int) -> None:
        super().__init__()
        self.bert = AutoModel.from_pretrained(BASE_MODEL, add_pooling_layer=False)
        # Rare words then keep their place beside the common ones.
        self.bert.embeddings.word_embeddings.requires_grad_(False)
        self.head = torch.nn.Linear(self.bert.config.hidden_size, 1)
        torch.nn.init.constant_(self.head.bias, -2.0)
        # Absorbs how each batch of labels was picked, and how strict it is. It is not exported.
        self.batch_bias = torch.nn.Parameter(torch.zeros(batches))

    def forward(self, ids: torch.Tensor, types: torch.Tensor) -> torch.Tensor:
        states = self.bert.embeddings(input_ids=ids, token_type_ids=types)
        is_piece = (ids != 0)[:, None, None, :]
        layers = self.bert.encoder.layer
        for layer in layers:
            # The head reads only the first position, so the last layer computes no other.
            wanted = states[:, :1] if layer is layers[-1] else states
            own = layer.attention.self
            query, key, value = (
                part.unflatten(-1, (self.bert.config.num_attention_heads, -1)).transpose(1, 2)
                for part in (own.query(wanted), own.key(states), own.value(states))
            )
            # Written out, since PyTorch's own attention is slow to train on a processor.
            shares = (query @ key.transpose(2, 3) / key.shape[-1] ** 0.5).masked_fill(~is_piece, -torch.inf)
            mixed = (shares.softmax(-1) @ value).transpose(1, 2).flatten(2)
            attended = layer.attention.output(mixed, wanted)
            states = layer.output(layer.intermediate(attended), attended)
        return self.head(states[:, 0]).squeeze(-1).float()


def parts_of(rows: list[Row], tokenizer) -> list[Parts]:
    columns = [
        tokenizer([row[part] for row in rows], add_special_tokens=False, truncation=True, max_length=most)["input_ids"]
        for part, most in MAX_PIECES.items()
    ]
    return [list(parts) for parts in zip(*columns)]


def tensors_of(inputs: list[Parts], tokenizer) -> tuple[torch.Tensor, torch.Tensor]:
    """[CLS] sentence [SEP] heading [SEP] title [SEP], where the heading and the title are of the second type."""
    first, end = tokenizer.cls_token_id, tokenizer.sep_token_id
    rows = [torch.tensor([first, *sentence, end, *heading, end, *title, end]) for sentence, heading, title in inputs]
    ids = torch.nn.utils.rnn.pad_sequence(rows, batch_first=True)
    lengths = torch.tensor([len(parts[0]) + 2 for parts in inputs])
    return ids, (torch.arange(ids.shape[1]) >= lengths[:, None]).long()


def schedule_of(rows: list[Row], inputs: list[Parts]) -> list[list[tuple[Row, Parts]]]:
    """Every step's rows. Those of a step are of like length, so that little of it is padding."""
    chance = random.Random(0)
    steps = []
    for _ in range(EPOCHS):
        epoch = [
            (row, [[piece for piece in part if chance.random() >= DROPPED_PIECES] for part in parts])
            for row, parts in zip(rows, inputs)
            if row["target"] > 0 or chance.random() < KEPT_NEGATIVES["single" if row["batch"] else "whole"]
        ]
        chance.shuffle(epoch)
        epoch.sort(key=lambda item: sum(map(len, item[1])))
        groups = [epoch[at : at + BATCH_SIZE] for at in range(0, len(epoch), BATCH_SIZE)]
        chance.shuffle(groups)
        steps += groups
    return steps


def fit(rows: list[Row], tokenizer, checkpoint: Path) -> Scorer:
    torch.manual_seed(0)
    # In evaluation mode, since dropping pieces takes the place of dropout.
    model = Scorer(1 + max(row["batch"] for row in rows)).eval()
    steps = schedule_of(rows, parts_of(rows, tokenizer))
    groups = [
        {"params": [weights for weights in model.bert.parameters() if weights.requires_grad], "peak": LEARNING_RATE},
        {"params": model.head.parameters(), "peak": 5 * LEARNING_RATE},
        {"params": [model.batch_bias], "peak": 50 * LEARNING_RATE},
    ]
    optimizer = torch.optim.AdamW(groups, fused=True)
    done = 0
    if checkpoint.exists():
        done, weights, state = torch.load(checkpoint)
        model.load_state_dict(weights)
        optimizer.load_state_dict(state)
    losses = []
    for step in range(done + 1, len(steps) + 1):
        labels, inputs = zip(*steps[step - 1])
        target, weight, batch = (torch.tensor([row[key] for row in labels]) for key in ("target", "weight", "batch"))
        # Without the processor's own bf16 instructions, bf16 is several times slower than fp32.
        with torch.autocast("cpu", enabled=torch.cpu._is_avx512_bf16_supported()):
            scores = model(*tensors_of(inputs, tokenizer))
        scores = scores + model.batch_bias[batch] * (batch > 0)
        loss = F.binary_cross_entropy_with_logits(scores, target.float(), weight.float())
        loss.backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        for group in optimizer.param_groups:
            group["lr"] = group["peak"] * share_of_peak(step, len(steps), WARM_UP)
        optimizer.step()
        optimizer.zero_grad()
        losses.append(loss.item())
        print_progress(step, len(steps), losses, every=50)
        if step % CHECKPOINT_STEPS == 0 or step == len(steps):
            torch.save((step, model.state_dict(), optimizer.state_dict()), checkpoint)
    return model


def write_tokenizer(rows: list[Row], tokenizer) -> list[int]:
    """Keeps the pieces that the rows use, and enough to spell any ASCII word. Gives their ids in the base model."""
    used = {piece for parts in parts_of(rows, tokenizer) for part in parts for piece in part}
    used |= set(tokenizer.all_special_ids)
    vocabulary = sorted(tokenizer.get_vocab().items(), key=lambda item: item[1])
    kept = {
        text: piece for text, piece in vocabulary if piece in used or (text.isascii() and len(text.removeprefix("##")) == 1)
    }
    settings = json.loads(tokenizer.backend_tokenizer.to_str())
    settings["model"]["vocab"] = {text: index for index, text in enumerate(kept)}
    # With no added tokens, "[SEP]" in a description is plain text.
    settings |= {"added_tokens": [], "post_processor": None, "truncation": None, "padding": None}
    text = json.dumps(settings, ensure_ascii=False, separators=(",", ":"))
    (MODEL_FOLDER / "tokenizer.json").write_text(text + "\n", encoding="utf-8")
    return list(kept.values())


def write_weights(model: Scorer) -> None:
    """Each large matrix becomes 8-bit integers, with a scale for each row."""
    embeddings = model.bert.embeddings
    places = embeddings.position_embeddings.weight[: sum(MAX_PIECES.values()) + len(MAX_PIECES) + 1]
    in_sentence, in_context = embeddings.token_type_embeddings.weight
    tensors = {"sentence_places": places + in_sentence, "context_places": places + in_context}
    learnt = {name: value for name, value in model.named_parameters() if "_embeddings" not in name}
    del learnt["batch_bias"]
    for name, value in (learnt | {"words.weight": embeddings.word_embeddings.weight}).items():
        tensors |= in_8_bits(name, value) if value.dim() == 2 and len(value) > 1 else {name: value}
    save_file(tensors, MODEL_FOLDER / "encoder.safetensors")


def write_samples(model: Scorer) -> None:
    path = str(MODEL_FOLDER / "tokenizer.json")
    tokenizer = PreTrainedTokenizerFast(tokenizer_file=path, cls_token="[CLS]", sep_token="[SEP]", split_special_tokens=True)
    samples = json.loads(SAMPLES_PATH.read_bytes())
    for sample, score in zip(samples, model(*tensors_of(parts_of(samples, tokenizer), tokenizer)).tolist()):
        sample["score"] = round(score, 3)
    SAMPLES_PATH.write_text(json.dumps(samples, ensure_ascii=False, indent=2) + "\n", encoding="utf-8")


@torch.no_grad()
def export(model: Scorer, rows: list[Row], tokenizer) -> None:
    embeddings = model.bert.embeddings
    words = embeddings.word_embeddings.weight[write_tokenizer(rows, tokenizer)]
    embeddings.word_embeddings = torch.nn.Embedding.from_pretrained(words)
    write_weights(model)
    write_samples(model)


def main() -> None:
    rows_path, checkpoint = map(Path, sys.argv[1:])
    rows = [json.loads(line) for line in rows_path.read_bytes().splitlines()]
    tokenizer = AutoTokenizer.from_pretrained(BASE_MODEL)
    export(fit(rows, tokenizer, checkpoint), rows, tokenizer)


if __name__ == "__main__":
    main()
