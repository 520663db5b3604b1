"""Contextual vectors for a text's tokens, from one layer of a Hugging Face encoder."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from threading import Lock
from typing import Any

import numpy as np

from .hub import by_length, load_model, most_tokens, windows

BATCH_TOKENS = 2048
STACKS = ("layer", "layers", "block")  # What models call their list of layers.

_one_at_a_time = Lock()  # Threads share the model, whose layers are cut while it runs.


class Encoder:
    def __init__(self, name: str) -> None:
        self.tokenizer, model = load_model(name)
        model = model.get_encoder() if model.config.is_encoder_decoder else model
        self.model = getattr(model, "language_model", model)  # Without any part that reads images.
        self.layers: int = self.model.config.get_text_config().num_hidden_layers
        self.longest = most_tokens(self.tokenizer, self.model)
        self.markers = {self.tokenizer.cls_token_id, self.tokenizer.sep_token_id}
        added = self.tokenizer("a", return_special_tokens_mask=True)["special_tokens_mask"]
        self.before, self.after = added.index(0), added[::-1].index(0)  # How many markers.

    def token_ids(self, texts: Sequence[str], most: int) -> list[list[int]]:
        """Each text's tokens, between start and end markers: `most` in all, or fewer."""
        clean = [text.strip().encode("utf-8", "replace").decode() for text in texts]
        options = {"truncation": True, "return_attention_mask": False, "split_special_tokens": True}
        return self.tokenizer(clean, max_length=most, **options)["input_ids"]

    def vectors(self, texts: Sequence[list[int]], layer: int) -> Iterator[tuple[int, np.ndarray]]:
        """(i, a unit vector for each token of texts[i])."""
        fit = [i for i, ids in enumerate(texts) if len(ids) <= self.longest]
        yield from ((fit[k], rows) for k, rows in self._batched([texts[i] for i in fit], layer))
        for i, ids in enumerate(texts):
            if len(ids) > self.longest:
                yield i, self._in_windows(ids, layer)

    def _in_windows(self, ids: list[int], layer: int) -> np.ndarray:
        """Each window is read between markers. Two that overlap meet in the middle of the overlap."""
        end = len(ids) - self.after
        opening, text, closing = ids[: self.before], ids[self.before : end], ids[end:]
        spans = windows(len(text), self.longest - self.before - self.after)
        read = dict(
            self._batched([opening + text[s.start : s.stop] + closing for s in spans], layer)
        )
        joints = [self.before + (a.stop + b.start) // 2 for a, b in pairwise(spans)]
        kept = zip(spans, pairwise([0, *joints, len(ids)]), strict=True)
        return np.vstack([read[k][a - s.start : b - s.start] for k, (s, (a, b)) in enumerate(kept)])

    def _batched(self, texts: Sequence[list[int]], layer: int) -> Iterator[tuple[int, np.ndarray]]:
        """As `vectors`, for texts that the model can read whole, in batches of similar length."""
        import torch

        for batch in by_length(dict(enumerate(map(len, texts))), BATCH_TOKENS, least=0.8):
            pad, lengths = self.tokenizer.pad_token_id or 0, [len(texts[i]) for i in batch]
            width = max(1, lengths[0])
            ids = torch.tensor([texts[i] + [pad] * (width - len(texts[i])) for i in batch])
            mask = (torch.arange(width) < torch.tensor(lengths)[:, None]).long()
            with _one_at_a_time, torch.inference_mode():
                states = self._states(ids.to(self.model.device), mask.to(self.model.device), layer)
                units = torch.nn.functional.normalize(states, dim=-1).cpu().numpy()
            yield from ((i, units[k, : lengths[k]].copy()) for k, i in enumerate(batch))

    def _states(self, ids: Any, mask: Any, layer: int) -> Any:
        """The output of the model without its later layers. Any final normalisation still runs."""
        inputs = {"input_ids": ids, "attention_mask": mask}
        found = self._stack()
        # ALBERT has no list of layers to cut, and DeBERTa cannot run with an empty one.
        if found is None or (layer == 0 and "deberta" in self.model.config.model_type):
            return self.model(**inputs, output_hidden_states=True).hidden_states[layer]
        owner, name, stack = found
        setattr(owner, name, stack[:layer])
        try:
            return self.model(**inputs).last_hidden_state
        finally:
            setattr(owner, name, stack)

    def _stack(self) -> tuple[Any, str, Any] | None:
        """The module that holds the list of layers, its name for the list, and the list."""
        from torch.nn import ModuleList

        for owner in self.model.modules():
            for name, stack in owner.named_children():
                if name in STACKS and isinstance(stack, ModuleList) and len(stack) == self.layers:
                    return owner, name, stack
        return None
