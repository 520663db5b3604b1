"""How surprised a Hugging Face language model is by each token of a text."""

import math
from collections.abc import Iterator

from ..progress import progress
from .hub import by_length, load_model, most_tokens

WINDOW = 1024  # The most tokens read at once. Each has a logit for every token in the vocabulary.
BATCH_TOKENS = 256
BETWEEN_DOCUMENTS = "<|endoftext|>"


class Reader:
    def __init__(self, name: str, dtype: str) -> None:
        self.tokenizer, self.model = load_model(name, "AutoModelForCausalLM", dtype)
        self.window = min(WINDOW, most_tokens(self.tokenizer, self.model))
        # A chat model's own start token may open a turn, after which it expects "user".
        known = self.tokenizer
        starts = [known.bos_token_id, known.eos_token_id]
        if known.bos_token_id not in known("")["input_ids"]:
            starts.insert(0, known.get_added_vocab().get(BETWEEN_DOCUMENTS))
        starts = [token for token in starts if token is not None]
        if not starts or self._sees_ahead():
            raise ValueError(f"{name} does not predict the next token. Use a model like GPT-2.")
        self.start: int = starts[0]

    def _sees_ahead(self) -> bool:
        """transformers will load BERT and its relatives for this task, with meaningless results."""
        from transformers import MODEL_FOR_MASKED_LM_MAPPING

        config = self.model.config
        return type(config) in MODEL_FOR_MASKED_LM_MAPPING and not getattr(config, "is_decoder", 0)

    def encode(self, text: str) -> list[int]:
        """A special token that is written in the text is read as ordinary characters."""
        options = {"add_special_tokens": False, "split_special_tokens": True, "verbose": False}
        return self.tokenizer(text.encode("utf-8", "replace").decode(), **options)["input_ids"]

    def surprises(self, texts: list[list[int]]) -> list[list[float]]:
        """In bits, for every token of every text."""
        pieces = [(i, *piece) for i, ids in enumerate(texts) for piece in self._windows(ids)]
        found = [[0.0] * len(ids) for ids in texts]
        batches = by_length({piece: len(piece[2]) for piece in pieces}, BATCH_TOKENS)
        for batch in progress(batches, "Perplexity"):
            rows = self._run([list(ids) for _, _, ids in batch])
            for (i, new, _), bits in zip(batch, rows, strict=True):
                found[i][new.start : new.stop] = bits[-len(new) :]
        return found

    def _windows(self, ids: list[int]) -> Iterator[tuple[range, tuple[int, ...]]]:
        """The places to score, and the tokens to read. Each window moves on by half its length."""
        done = 0
        while done < len(ids):
            end = min(len(ids), done + self.window // 2 if done else self.window - 1)
            yield range(done, end), (self.start, *ids[max(0, end - self.window + 1) : end])
            done = end

    def _run(self, rows: list[list[int]]) -> Iterator[list[float]]:
        import torch

        # No token sees those after it, so padding at the end changes nothing.
        padded = [row + [self.start] * (len(rows[0]) - len(row)) for row in rows]
        ids = torch.tensor(padded, device=self.model.device)
        logits = self.model(ids, attention_mask=torch.ones_like(ids), use_cache=False).logits
        for row, scores, wanted in zip(rows, logits[:, :-1], ids[:, 1:], strict=True):
            parts = zip(scores.split(BATCH_TOKENS), wanted.split(BATCH_TOKENS), strict=True)
            nats = [
                torch.nn.functional.cross_entropy(s.float(), w, reduction="none") for s, w in parts
            ]
            yield (torch.cat(nats)[: len(row) - 1] / math.log(2)).tolist()
