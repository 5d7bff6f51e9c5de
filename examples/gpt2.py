"""GPT-2's log-probabilities, as `numeracy score` reads them. See docs/score.md.

    python examples/gpt2.py < texts.jsonl > scores.jsonl

Each line of the input is an object with a `text`. Needs torch and transformers.

A numeral is as in the thesis's tokens. It goes on if the next piece starts with a
digit. Until it has a point, it also goes on with "." and then a digit, or with ","
and then a piece that starts with three digits. So GPT-2 is asked what it expects
after each of the two marks, whether or not the text has one there.
"""

import json
import math
import os
import re
import sys

import torch
from torch import Tensor
from transformers import AutoModelForCausalLM, AutoTokenizer

MODEL = "openai-community/gpt2"
NUMERAL = re.compile(r"[0-9]+(?:,[0-9]{3})*(\.[0-9]+)?")
CONTEXT = 1023  # of 1,024: one place is kept for a mark
STRIDE = 512


class Gpt2:
    def __init__(self) -> None:
        self.tokenizer = AutoTokenizer.from_pretrained(MODEL, split_special_tokens=True)
        self.model = AutoModelForCausalLM.from_pretrained(MODEL).eval()
        ids = self.tokenizer.get_vocab()
        self.end: int = ids["<|endoftext|>"]
        self.digit = [i for piece, i in ids.items() if re.match("[0-9]", piece)]
        group = [i for piece, i in ids.items() if re.match("[0-9]{3}", piece)]
        # Each mark, and the pieces with which a numeral goes on after it.
        self.marks: dict[int, list[int]] = {ids["."]: self.digit, ids[","]: group}

    def read(self, ids: list[int], marks: list[tuple[int, int]]) -> Tensor:
        """The states after `ids`, then after each mark as if it followed its place."""
        places = torch.tensor([*range(len(ids)), *(place for place, _ in marks)])
        rows = torch.arange(len(places))
        sees = (rows <= places[:, None]) | (rows == rows[:, None])
        states: Tensor = self.model.transformer(
            torch.tensor([ids + [mark for _, mark in marks]]),
            position_ids=(places + (rows >= len(ids)))[None],
            attention_mask=torch.where(sees, 0.0, -math.inf)[None, None],
            use_cache=False,
        ).last_hidden_state
        return states[0]

    def score(self, text: str) -> tuple[list[dict[str, float]], float]:
        """The pieces of `text`, and the log-probability that it ends."""
        encoded = self.tokenizer(text, return_offsets_mapping=True, verbose=False)
        # The end-of-text token also starts a text, so piece n is at place n + 1.
        ids = [self.end, *encoded["input_ids"], self.end]
        spans = encoded["offset_mapping"]
        place_of = {end: n + 1 for n, (start, end) in enumerate(spans) if start < end}
        is_integer = {
            place_of[found.end()]: found[1] is None
            for found in NUMERAL.finditer(text)
            if found.end() in place_of
            and not text[found.end() : found.end() + 1].isdigit()
        }
        log_probs: list[float] = []
        stops: dict[int, float] = {}
        while (first := len(log_probs)) < len(ids) - 1:
            # A long text is read in overlapping windows; each place is scored once.
            start = max(0, first - (CONTEXT - STRIDE))
            last = min(start + CONTEXT, len(ids) - 1)
            ends = [place for place in range(first, last) if place in is_integer]
            marks = [(p, mark) for p in ends if is_integer[p] for mark in self.marks]
            states = self.read(ids[start:last], [(p - start, m) for p, m in marks])
            rows = self.model.lm_head(states[first - start :]).log_softmax(-1)
            log_probs += rows[range(last - first), ids[first + 1 : last + 1]].tolist()

            for place in ends:
                stops[place] = 1 - mass(rows[place - first], self.digit)
            for (place, mark), after in zip(marks, rows[last - first :], strict=True):
                goes_on = mass(after, self.marks[mark])
                stops[place] -= mass(rows[place - first], [mark]) * goes_on
                if ids[place + 1] == mark:
                    stops[place + 1] = 1 - goes_on

        pieces = [
            {"start": start, "end": end, "log_prob": log_prob}
            for (start, end), log_prob in zip(spans, log_probs[:-1], strict=True)
        ]
        for place, stop in stops.items():
            pieces[place - 1]["stop_log_prob"] = math.log(stop)
        return pieces, log_probs[-1]


def mass(log_probs: Tensor, ids: list[int]) -> float:
    """In double precision, because what counts is how far it is from 1."""
    return float(log_probs.double().softmax(-1)[ids].sum())


def main() -> None:
    torch.set_grad_enabled(False)
    gpt2 = Gpt2()
    count, started = 0, os.times().user
    for line in filter(bytes.strip, sys.stdin.buffer):
        text = json.loads(line)["text"]
        pieces, end = gpt2.score(text)
        count += len(pieces) + 1
        item = {"text": text, "offsets": "chars", "pieces": pieces, "end_log_prob": end}
        print(json.dumps(item))
    seconds = os.times().user - started
    print(
        f"{gpt2.model.num_parameters():,} parameters; "
        f"{count:,} GPT-2 tokens in {seconds:.1f} CPU seconds (user time)",
        file=sys.stderr,
    )


if __name__ == "__main__":
    main()
