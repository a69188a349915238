"""Findings to JSON values and back, guided by their type annotations, so that a new one needs no code here.

They may be built of dataclasses, named tuples, `Frozen` models, dictionaries, sequences, sets, arrays,
dates and plain values. The saved form names no class, so reading it can build only what is annotated.
"""

import math
import zlib
from collections.abc import Mapping, Sequence, Set
from contextlib import suppress
from dataclasses import fields, is_dataclass
from datetime import date
from functools import cache
from types import NoneType, UnionType
from typing import Any, Union, cast, get_args, get_origin, get_type_hints, is_typeddict

import numpy as np
from pydantic import JsonValue

from engine.support.errors import UserError
from engine.support.frozen import Frozen

_hints = cache(get_type_hints)


class Misfit(Exception):
    """What was saved does not have the shape that is annotated today."""


def encode(value: Any) -> Any:
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, float) and not math.isfinite(value):
        return str(value)  # JSON has no such numbers
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, np.ndarray):
        data = zlib.compress(value.tobytes()).hex()  # in which a search for a name finds none by chance
        return {"dtype": value.dtype.str, "shape": list(value.shape), "data": data}
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, Frozen):
        return value.model_dump(mode="json")
    if is_dataclass(value):
        return {field.name: encode(getattr(value, field.name)) for field in fields(value) if field.init}
    if hasattr(value, "_asdict"):
        return encode(value._asdict())
    if isinstance(value, Mapping):
        pairs: list[Any] = [[encode(key), encode(each)] for key, each in value.items()]
        return dict(pairs) if all(isinstance(key, str) for key in value) else pairs
    if isinstance(value, Sequence | Set):
        return [encode(each) for each in (sorted(value) if isinstance(value, Set) else value)]
    raise TypeError(f"{type(value).__name__} cannot be saved")


def decode(kind: Any, saved: Any) -> Any:
    """A field that was not saved takes its default. Raises `Misfit`."""
    try:
        return _decoded(kind, saved)
    except (TypeError, ValueError, LookupError, AttributeError, zlib.error, UserError) as error:
        raise Misfit from error


def _decoded(kind: Any, saved: Any) -> Any:
    if saved is None or kind is JsonValue or kind is type(saved):
        return saved
    kind = _unaliased(kind)
    outer, inner = get_origin(kind) or kind, get_args(kind)
    if outer in (Union, UnionType):
        for option in inner:
            with suppress(Misfit):
                if option is not NoneType:
                    return decode(option, saved)
        raise Misfit
    if outer is Any or not isinstance(outer, type):  # a Literal, for one
        return saved
    if outer is np.ndarray:
        data = bytearray(zlib.decompress(bytes.fromhex(saved["data"])))
        return np.frombuffer(data, saved["dtype"]).reshape(saved["shape"])
    if outer is date:
        return date.fromisoformat(saved)
    if issubclass(outer, Frozen):
        return outer.model_validate(saved)
    if is_dataclass(outer) or is_typeddict(outer) or hasattr(outer, "_fields"):
        hints = _hints(cast(Any, outer))
        return outer(**{name: _decoded(hints[name], each) for name, each in saved.items()})
    if issubclass(outer, Mapping):
        pairs = saved.items() if isinstance(saved, dict) else saved
        return {_decoded(inner[0], key): _decoded(inner[1], each) for key, each in pairs}
    if isinstance(saved, list) and inner:
        kinds = inner if outer is tuple and inner[-1] is not ... else inner[:1] * len(saved)
        build = outer if outer in (list, set, frozenset) else tuple
        return build(_decoded(*pair) for pair in zip(kinds, saved, strict=True))
    if isinstance(saved, list | dict) or inner:
        raise Misfit
    return float(saved) if outer is float and isinstance(saved, str) else saved


def _unaliased(kind: Any) -> Any:
    """Newer numpy makes `NDArray` with a `type` statement."""
    return getattr(get_origin(kind) or kind, "__value__", kind)
