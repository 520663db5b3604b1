"""Getting models from the Hugging Face hub or a folder, and letting them go again."""

import ctypes
import gc
import sys
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any, TypeVar

from ..errors import Unavailable
from ..progress import shows_bars
from .libraries import need_libraries

DTYPES = ("float32", "bfloat16", "float16")
# To these encoders, a first word with no space before it is another token than in mid-sentence.
SPACED = ("roberta", "bart", "gpt2", "longformer")
UNUSED = ("pooler.", "decoder.")  # The parts that play no role in the vectors of a text's tokens.
Key = tuple[str, str, str]  # A model's name, kind and dtype.
T = TypeVar("T")

_loaded: dict[Key, tuple[Any, Any]] = {}  # One of each kind, to keep memory low.


@contextmanager
def quietly(bars: bool = False) -> Iterator[None]:
    """Without the report on unused weights, which is expected here and alarms a learner."""
    from transformers.utils import logging

    level, had_bars = logging.get_verbosity(), logging.is_progress_bar_enabled()
    logging.set_verbosity_error()
    if not bars:
        logging.disable_progress_bar()
    try:
        yield
    finally:
        logging.set_verbosity(level)
        if had_bars:
            logging.enable_progress_bar()


def load_model(name: str, kind: str = "AutoModel", dtype: str = "float32") -> tuple[Any, Any]:
    """A (tokenizer, model), on the GPU if there is one. A copy on disk needs no network."""
    key = name, kind, dtype
    if key not in _loaded:
        need_libraries("torch", "transformers")
        _free([other for other in _loaded if other[1] == kind])
        with suppress(OSError, ValueError), quietly(bars=False):
            _loaded[key] = _read(*key, local_files_only=True)
    if key not in _loaded:
        try:
            _reach_hub(name)
            with quietly(bars=shows_bars()):
                _loaded[key] = _read(*key)
        except (OSError, ValueError) as error:
            if Path(name).is_dir():
                raise Unavailable(f"Could not load the model in {name}. {error}") from error
            raise Unavailable(
                f"Could not load the model {name} ({type(error).__name__}). Check its name, and "
                "connect to the internet so that it can be downloaded once; or give its folder."
            ) from error
    return _loaded[key]


def _reach_hub(name: str) -> None:
    """Fail at once without a network, where a download would retry aloud for half a minute."""
    from huggingface_hub import get_hf_file_metadata, hf_hub_url
    from huggingface_hub.errors import GatedRepoError, HfHubHTTPError

    if Path(name).is_dir():
        return
    url = hf_hub_url(name, "config.json")
    try:
        get_hf_file_metadata(url)
    except GatedRepoError as error:
        raise Unavailable(
            f"The model {name} is gated: its owner must let you use it. Ask for access on its page "
            "at Hugging Face, then log in with `hf auth login`, or set HF_TOKEN."
        ) from error
    except HfHubHTTPError:
        return  # The hub answered, so the download can deal with it.
    except Exception as error:  # Its class depends on which HTTP library the hub's version uses.
        raise ConnectionError(url) from error


def _read(name: str, kind: str, dtype: str, **options: Any) -> tuple[Any, Any]:
    import torch
    import transformers

    loader = getattr(transformers, kind)
    checks = {"output_loading_info": True, "ignore_mismatched_sizes": True}
    model, report = loader.from_pretrained(name, dtype=getattr(torch, dtype), **checks, **options)
    _check_weights(name, kind, report)
    if kind == "AutoModel" and model.config.model_type in SPACED:
        options["add_prefix_space"] = True
    tokenizer = transformers.AutoTokenizer.from_pretrained(name, **options)
    if len(tokenizer) <= len(tokenizer.all_special_tokens):
        raise OSError("The tokenizer's files are missing.")
    device = torch.accelerator.current_accelerator() if torch.accelerator.is_available() else "cpu"
    return tokenizer, model.to(device).eval().requires_grad_(False)


def _check_weights(name: str, kind: str, report: dict[str, Any]) -> None:
    """transformers fills with random numbers whatever a checkpoint lacks."""
    keys = [*report["missing_keys"], *report["mismatched_keys"]]
    lacking = sorted(key if isinstance(key, str) else key[0] for key in keys)
    if lacking := [key for key in lacking if kind != "AutoModel" or not key.startswith(UNUSED)]:
        raise Unavailable(
            f"{name} lacks {len(lacking)} of the weights that {kind} needs, such as {lacking[0]}, "
            "or has them in another shape, so its results would be random. Choose a model that was "
            "trained for this task, or save it again with all its weights."
        )


def quick_layers(model: Any) -> AbstractContextManager[Any]:
    """Run linear layers with oneDNN. torch's own choice, MKL, can be half as fast on AMD's chips."""
    import torch

    class OneDnn(torch.overrides.TorchFunctionMode):
        def __torch_function__(self, func: Any, _: Any, args: Any = (), kwargs: Any = None) -> Any:
            if func is torch.nn.functional.linear:
                return func(args[0].to_mkldnn(), *args[1:], **kwargs or {}).to_dense()
            return func(*args, **kwargs or {})

    has_both = torch.backends.mkl.is_available() and torch.backends.mkldnn.is_available()
    return OneDnn() if has_both and model.device.type == "cpu" else nullcontext()


def most_tokens(tokenizer: Any, model: Any) -> int:
    """The length of the longest text that the model can read."""
    places = getattr(model.config.get_text_config(), "max_position_embeddings", 0)
    # RoBERTa and its relatives number their positions from just after the padding token's.
    positions = dict(model.base_model.named_modules()).get("embeddings.position_embeddings")
    padding = getattr(positions, "padding_idx", None)
    reserved = 0 if padding is None else padding + 1
    return min(tokenizer.model_max_length, places - reserved if places > 0 else 512)


def windows(length: int, size: int) -> list[range]:
    """The places of a long text's tokens, in stretches of `size` that overlap by half or more.

    >>> windows(9, 4)
    [range(0, 4), range(2, 6), range(4, 8), range(5, 9)]
    """
    starts = [*range(0, length - size, max(1, size // 2)), max(0, length - size)]
    return [range(start, min(length, start + size)) for start in starts]


def by_length(lengths: Mapping[T, int], tokens: int, least: float = 0) -> list[list[T]]:
    """Batches of about so many tokens, longest first. No text has under `least` of its batch's width."""
    batches: list[list[T]] = []
    for text in sorted(lengths, key=lambda text: -lengths[text]):
        width = max(1, lengths[batches[-1][0]]) if batches else 0
        if not batches or (len(batches[-1]) + 1) * width > tokens or lengths[text] < least * width:
            batches.append([])
        batches[-1].append(text)
    return batches


def free_models() -> None:
    """Give back the memory of the models in use. Each is loaded again when it is next needed."""
    _free(list(_loaded))


def _free(keys: list[Key]) -> None:
    for key in keys:
        del _loaded[key]
    gc.collect()
    if sys.platform == "linux":
        with suppress(AttributeError):  # glibc keeps freed memory until it is asked.
            ctypes.CDLL(None).malloc_trim(0)
