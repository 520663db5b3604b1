"""A chat model that runs on this computer."""

import math
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass

import numpy as np

from ..checks import check_choice, check_whole
from .hub import DTYPES, load_model
from .reply import MOST_TOKENS, VERDICT_OPENING, Rejected, Reply, as_messages


class TooLong(Rejected, ValueError):
    """A prompt is longer than the model can read."""


@dataclass(frozen=True)
class LocalModel:
    """A chat model from the Hugging Face hub or a folder. It always takes its likeliest token.

    `dtype` is the precision of its numbers. "bfloat16" and "float16" need half the memory.
    """

    name: str
    _: KW_ONLY
    max_tokens: int = 200
    dtype: str = "float32"

    def __post_init__(self) -> None:
        check_choice("dtype", self.dtype, DTYPES)
        check_whole("max_tokens", self.max_tokens, 0, MOST_TOKENS)

    def settings(self) -> dict[str, object]:
        settings = {"model": self.name, "at": "local", "max_tokens": self.max_tokens}
        if self.dtype != "float32":  # The keys in verdict files leave the default unsaid.
            settings["dtype"] = self.dtype
        return settings

    def ask(self, prompt: str, choices: Sequence[str] = ()) -> Reply:
        """Its reply or, given `choices`, the probability of each as its immediate verdict."""
        tokenizer, model = load_model(self.name, "AutoModelForCausalLM", self.dtype)
        import torch

        for special in tokenizer.all_special_tokens:  # So that a text cannot end the user's turn.
            prompt = prompt.replace(special, f"{special[0]} {special[1:]}")
        message = as_messages(prompt)
        chat = tokenizer.apply_chat_template(message, tokenize=False, add_generation_prompt=True)
        texts = [f"{chat}{VERDICT_OPENING} {choice}" for choice in choices] or [chat]
        rows = tokenizer(texts, add_special_tokens=False, verbose=False)["input_ids"]
        limit = getattr(model.config, "max_position_embeddings", math.inf) - self.max_tokens
        if len(rows[0]) > limit:
            raise TooLong(
                f"A prompt has {len(rows[0]):,} tokens; {self.name} takes at most {limit:,}."
            )
        if any(row[:-1] != rows[0][:-1] for row in rows):
            raise ValueError(f"{self.name} does not write each of {list(choices)} as one token.")
        ids = torch.tensor([rows[0][:-1] if choices else rows[0]], device=model.device)
        with torch.inference_mode():
            if choices:
                logits = model(ids, logits_to_keep=1, use_cache=False).logits[0, -1]
                following = logits.float().softmax(-1)
                return Reply("", following[[row[-1] for row in rows]].tolist())
            written = model.generate(
                ids,
                attention_mask=torch.ones_like(ids),
                max_new_tokens=self.max_tokens,
                do_sample=False,
                pad_token_id=tokenizer.eos_token_id,
            )
        new = written[0, ids.shape[1] :].tolist()
        ends = model.generation_config.eos_token_id  # One token, or a list.
        ended = len(new) < self.max_tokens or new[-1] in np.atleast_1d(ends)
        text = tokenizer.decode(new, skip_special_tokens=True)
        return Reply(text, finish_reason="stop" if ended else "length")
