"""Whether one text follows from another, by a Hugging Face model trained for that question."""

from collections.abc import Iterator
from itertools import product
from operator import itemgetter

from ..progress import progress
from .hub import by_length, load_model, most_tokens, quick_layers, windows

SMALL_MODEL = "cross-encoder/nli-deberta-v3-xsmall"  # The lessons' choice.
BATCH_TOKENS, PAIR_TOKENS = 1024, 20  # Even an empty pair costs about as much as so many tokens.
ENTAILMENT = ("entailment", "entailed", "entails")  # What models call the label.
# A model does not state its language, but the size of its vocabulary shows what it was made from.
ENGLISH_VOCABULARIES = {28996, 30522, 50265, 128100}  # Two of BERT, RoBERTa or BART, DeBERTa-v3.

Pair = tuple[str, str]  # A premise and a hypothesis.


class Entailer:
    def __init__(self, name: str) -> None:
        self.tokenizer, self.model = load_model(name, "AutoModelForSequenceClassification")
        config = self.model.config
        given = [str(config.id2label[i]) for i in range(config.num_labels)]
        self.labels = ["entailment" if x.lower() in ENTAILMENT else x.lower() for x in given]
        if self.labels.count("entailment") != 1 or len(given) < 2:
            raise ValueError(
                f"{name} has the labels {', '.join(given[:5])}. It needs two or more, with one "
                "called entailment. Choose a model trained for natural language inference (NLI), "
                "or name its labels under id2label in its config.json."
            )
        self.english: bool = config.get_text_config().vocab_size in ENGLISH_VOCABULARIES
        self.longest = most_tokens(self.tokenizer, self.model)

    def probabilities(self, pairs: list[Pair]) -> Iterator[dict[str, float]]:
        """{label: probability} for each pair, in order."""
        parts = {pair: self._parts(pair) for pair in progress(dict.fromkeys(pairs), "Tokenising")}
        lengths = {
            (p, h): p_size + h_size + PAIR_TOKENS
            for premises, hypotheses in parts.values()
            for (p, p_size), (h, h_size) in product(premises.items(), hypotheses.items())
        }
        found: dict[Pair, dict[str, float]] = {}
        for batch in progress(by_length(lengths, BATCH_TOKENS), "Batches of claims"):
            for pair, row in zip(batch, self._run(batch), strict=True):
                found[pair] = dict(zip(self.labels, row, strict=True))
        support = itemgetter("entailment")
        # Each part of the hypothesis must follow from a part of the premise.
        for premises, hypotheses in map(parts.__getitem__, pairs):
            best = [max((found[p, h] for p in premises), key=support) for h in hypotheses]
            yield dict(min(best, key=support))

    def _parts(self, pair: Pair) -> tuple[dict[str, int], dict[str, int]]:
        """Each text and its length; in parts that overlap, if the pair is too long for the model."""
        first, second = (text.encode("utf-8", "replace").decode() for text in pair)
        options = {"add_special_tokens": False, "split_special_tokens": True, "verbose": False}
        premise, hypothesis = self.tokenizer([first, second], **options)["input_ids"]
        room = self.longest - self.tokenizer.num_special_tokens_to_add(pair=True)
        share = min(len(hypothesis), max(room // 2, room - len(premise)))

        def cut(text: str, ids: list[int], size: int) -> dict[str, int]:
            if len(ids) <= size:
                return {text: len(ids)}
            spans = windows(len(ids), size)
            return {self.tokenizer.decode(ids[s.start : s.stop]): size for s in spans}

        return cut(first, premise, room - share), cut(second, hypothesis, share)

    def _run(self, batch: list[Pair]) -> list[list[float]]:
        """A part that was cut inside a word can come back a token longer, and so is truncated."""
        import torch

        options = {"truncation": True, "max_length": self.longest, "split_special_tokens": True}
        texts = map(list, zip(*batch, strict=True))
        inputs = self.tokenizer(*texts, padding=True, return_tensors="pt", **options)
        with torch.inference_mode(), quick_layers(self.model):
            return self.model(**inputs.to(self.model.device)).logits.softmax(dim=-1).tolist()
