"""The `soft` model in plain PyTorch, as `cargo xtask bench` races it.

The one argument is a folder with `model.numeracy` and `job.json`. The one line
printed has the loss of the first batch under those weights, and the training speed.
"""

import json
import sys
import time
import zipfile
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn


def read_weights(model: Path) -> dict[str, Tensor]:
    """A safetensors file is a length, a JSON header of that length, then the data."""
    with zipfile.ZipFile(model) as archive:
        raw = archive.read("weights.safetensors")
    data_start = 8 + int.from_bytes(raw[:8], "little")
    weights = {}
    for name, entry in json.loads(raw[8:data_start]).items():
        if name != "__metadata__":
            start, end = (data_start + offset for offset in entry["data_offsets"])
            values = np.frombuffer(raw[start:end], dtype="<f4")
            weights[name] = torch.tensor(values.reshape(entry["shape"]))
    return weights


class Soft(nn.Module):
    def __init__(self, weights: dict[str, Tensor], dropout: float) -> None:
        super().__init__()
        size, width = weights["embedding.tokens"].shape
        self.embedding = nn.Embedding(size, width)
        self.lstm = nn.LSTM(width, width, batch_first=True)
        self.output = nn.Linear(width, size)
        self.dropout = nn.Dropout(dropout)
        self.load_state_dict(
            {
                "embedding.weight": weights["embedding.tokens"],
                "lstm.weight_ih_l0": weights["lstm.weight"][:width].T,
                "lstm.weight_hh_l0": weights["lstm.weight"][width:].T,
                "lstm.bias_ih_l0": weights["lstm.bias"],
                "lstm.bias_hh_l0": torch.zeros(4 * width),
                "output.weight": weights["head.tokens.linear.weight"],
                "output.bias": weights["head.tokens.linear.bias"],
            }
        )

    def forward(self, targets: Tensor) -> Tensor:
        # Each sequence closes with the end symbol, which is also the first input.
        hidden, _ = self.lstm(self.dropout(self.embedding(targets.roll(1, dims=1))))
        logits = self.output(self.dropout(hidden))
        return nn.functional.cross_entropy(logits.flatten(0, 1), targets.flatten())


def main() -> None:
    folder = Path(sys.argv[1])
    job = json.loads((folder / "job.json").read_text())
    training = job["training"]
    torch.set_num_threads(job["threads"])
    model = Soft(read_weights(folder / "model.numeracy"), training["dropout"])
    sequences = torch.tensor(job["sequences"])
    batches = torch.split(sequences, training["batch_size"])

    with torch.no_grad():
        loss = model.eval()(batches[0]).item()

    model.train()
    optimizer = torch.optim.Adam(model.parameters(), lr=training["learning_rate"])
    for _ in range(training["epochs"]):
        started = time.perf_counter()
        for batch in batches:
            optimizer.zero_grad()
            model(batch).backward()
            nn.utils.clip_grad_norm_(model.parameters(), training["clip"])
            optimizer.step()
        seconds = time.perf_counter() - started
    print(json.dumps({"loss": loss, "tokens_per_s": sequences.numel() / seconds}))


if __name__ == "__main__":
    main()
