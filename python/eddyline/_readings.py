"""Forces, probes and parameters, by their names."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from _eddyline import core

Value = TypeVar("Value")


@dataclass(slots=True)
class Forces(Generic[Value]):
    """The load on a body per unit span, and where the body is, as in forces.csv.

    Attributes
    ----------
    fx, fy, moment
        The force, and its counter-clockwise moment about the pivot.
    cd, cl, cm
        Their coefficients, which are NaN in a scene with no reference velocity.
    x, y, angle
        How far its motion or its mount has taken it. The angle is in degrees.
    power
        What the fluid gives to it.
    """

    fx: Value
    fy: Value
    moment: Value
    cd: Value
    cl: Value
    cm: Value
    x: Value
    y: Value
    angle: Value
    power: Value


@dataclass(slots=True)
class Probe(Generic[Value]):
    """The flow at a probe, as in probes.csv. `scalars` has each of those by its name."""

    u: Value
    v: Value
    p: Value
    vorticity: Value
    scalars: dict[str, Value] = field(default_factory=dict)


class UnknownName(core.SceneError, KeyError):
    """The flow has no such body, probe or parameter."""

    def __str__(self) -> str:
        return str(self.args[0])


class ByName(Mapping[str, Value]):
    """What a flow has now, by the names in its scene."""

    def __init__(self, names: Callable[[], Any], read: Callable[[str], Value]) -> None:
        self._names = names
        self._read = read

    def __getitem__(self, name: str) -> Value:
        try:
            return self._read(name)
        except core.SceneError as error:
            raise UnknownName(str(error)) from None

    def __iter__(self) -> Iterator[str]:
        return iter(self._names())

    def __len__(self) -> int:
        return len(self._names())

    def __repr__(self) -> str:
        return repr(dict(self))


class Parameters(ByName[Value]):
    """The scene's parameters. A new value acts from the next step, as an event's `set` does."""

    def __init__(
        self,
        names: Callable[[], Any],
        read: Callable[[str], Value],
        write: Callable[[Mapping[str, Any]], None],
    ) -> None:
        super().__init__(names, read)
        self._write = write

    def __setitem__(self, name: str, value: Any) -> None:
        self._write({name: value})

    def update(self, values: Mapping[str, Any] | None = None, /, **more: Any) -> None:
        """Sets several as one change."""
        self._write({**(values or {}), **more})
