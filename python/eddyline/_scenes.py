"""Scenes and overrides, from Python's values to the text that the solver reads."""

import json
import os
import warnings
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from eddyline._array import on_host

Scene = str | os.PathLike[str] | Mapping[str, Any]
Settings = Mapping[str, Any] | None


class SceneWarning(UserWarning):
    """Something in a scene or a flow is doubtful."""


def warn_of(doubts: Iterable[str], depth: int) -> None:
    """Issues them at the user's call, which is so many frames above the caller."""
    for doubt in doubts:
        warnings.warn(doubt, SceneWarning, stacklevel=depth + 2)


def _plain(value: Any) -> Any:
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, range) or hasattr(value, "__array__"):
        return on_host(value, None).tolist()
    raise TypeError(f"a scene cannot hold a {type(value).__name__}")


def to_yaml(value: Any, indent: int | None = None) -> str:
    """As JSON, which is YAML too."""
    return json.dumps(value, default=_plain, ensure_ascii=False, indent=indent)


def name_and_text(scene: Scene) -> tuple[str, str | None]:
    """What messages call a scene, and its text unless the name is enough to find that."""
    if isinstance(scene, Mapping):
        return "scene", to_yaml(scene, indent=1)
    return os.fspath(scene), None


def overrides_of(settings: Settings) -> list[str]:
    """Each as for --set."""
    return [f"{key}={to_yaml(value)}" for key, value in (settings or {}).items()]


def settings_of_members(settings: Settings, count: int) -> list[dict[str, Any]]:
    """A list, a range or an array gives each member its own item."""
    members: list[dict[str, Any]] = [{} for _ in range(count)]
    for key, value in (settings or {}).items():
        if hasattr(value, "__array__"):
            value = _plain(value)
        if not isinstance(value, list | range):
            value = [value] * count
        elif len(value) != count:
            raise ValueError(
                f"set[{key!r}] has {len(value)} values for {count} members; "
                "to give them all one list, make it a tuple"
            )
        for member, own in zip(members, value, strict=True):
            member[key] = own
    return members


def column_of(values: Any, count: int, meaning: str, dtype: Any = np.float64) -> Any:
    """A value for each member, from one for all or from any library's array."""
    column = on_host(values, dtype)
    if column.ndim > 0 and (column.shape[0] != count or column.size != count):
        raise ValueError(f"{meaning} has the shape {column.shape}, and not ({count},)")
    return np.full(count, column) if column.ndim == 0 else np.ascontiguousarray(column.ravel())
