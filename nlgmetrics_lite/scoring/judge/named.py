"""A judge's model from its name, as in "judge:model=NAME,url=ADDRESS,temperature=none"."""

from typing import Any

from ...models.endpoint import Endpoint
from ...models.local import LocalModel
from ..calling import defaults_of

MODEL_SETTINGS = {**defaults_of(LocalModel), "url": "", **defaults_of(Endpoint)}


def model_named(name: str, **settings: Any) -> LocalModel | Endpoint:
    """A `url` makes it an endpoint's. A setting of "none" is left out of the requests."""
    settings = {key: None if str(v).lower() == "none" else v for key, v in settings.items()}
    if "url" in settings:
        if "dtype" in settings:
            raise ValueError("dtype is for a model on this computer. An endpoint chooses its own.")
        return Endpoint(settings.pop("url") or "", name, **settings)
    if others := [key for key in settings if key not in defaults_of(LocalModel)]:
        raise ValueError(f"{others[0]} is a setting of an endpoint. Give its url too.")
    return LocalModel(name, **settings)
