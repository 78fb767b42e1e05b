"""One flow, and many."""

import math
import operator
from collections.abc import Mapping, Sequence
from typing import Any, Generic, Literal, NamedTuple

import numpy as np
from _eddyline import core
from numpy.typing import NDArray

from eddyline._array import Array
from eddyline._readings import ByName, Forces, Parameters, Probe, Value
from eddyline._scenes import (
    Scene,
    Settings,
    column_of,
    name_and_text,
    overrides_of,
    settings_of_members,
    to_yaml,
    warn_of,
)

Backend = Literal["auto", "cuda", "cpu"]

# The columns of core.Flows.progress().
TIME, STEPS, DT, STOPPED, KINETIC_ENERGY, ENSTROPHY, MAX_SPEED = range(7)


class State(NamedTuple):
    """The solver's own values.

    Attributes
    ----------
    u : Array
        On the faces across x, (ny, nx + 1).
    v : Array
        On the faces across y, (ny + 1, nx).
    p : Array
        In the cells, (ny, nx): the pressure over the density, less any hydrostatic part and the
        outlets' level.
    """

    u: Array
    v: Array
    p: Array


class Reader(Generic[Value]):
    """Turns the core's tables, which have a row for each member, into a user's values."""

    def __init__(self, flows: core.Flows, is_batch: bool) -> None:
        self.flows = flows
        self.is_batch = is_batch
        self.gpu = flows.gpu()
        self.scalars = flows.scalars()

    def columns(self, table: NDArray[np.float64]) -> Any:
        if not self.is_batch:
            return table[0].tolist()
        return [Array(table[:, column], self.gpu) for column in range(table.shape[1])]

    def forces(self, body: str) -> Forces[Value]:
        return Forces(*self.columns(self.flows.loads(body, False)))

    def mean_forces(self, body: str) -> Forces[Value]:
        return Forces(*self.columns(self.flows.loads(body, True)))

    def probe(self, name: str) -> Probe[Value]:
        u, v, p, vorticity, *scalars = self.columns(self.flows.probe(name))
        return Probe(u, v, p, vorticity, dict(zip(self.scalars, scalars, strict=True)))

    def parameter(self, name: str) -> Value:
        return self.columns(self.flows.parameter(name)[:, None])[0]

    def parameter_names(self) -> Any:
        return self.flows.parameters(0)


class Flows(Generic[Value]):
    """What a Simulation and a Batch have in common."""

    parameters: Parameters[Value]
    forces: Mapping[str, Forces[Value]]
    """Of each body, over the last step."""
    mean_forces: Mapping[str, Forces[Value]]
    """The same as means over the last `advance` or `step`."""
    probes: Mapping[str, Probe[Value]]

    def __init__(
        self,
        scene: Scene,
        members: Sequence[Settings],
        backend: Backend,
        device: int | None,
        threads: int | None,
    ) -> None:
        if backend not in ("auto", "cuda", "cpu"):
            raise ValueError(f"backend must be 'auto', 'cuda' or 'cpu', not {backend!r}")
        if threads is not None and threads < 1:
            raise ValueError(f"threads must be at least 1, not {threads}")
        overrides = [overrides_of(own) for own in members]
        flows = core.Flows(*name_and_text(scene), overrides, backend, device, threads or 0)
        self._flows = flows
        self._count = len(overrides)
        self._reader: Reader[Value] = Reader(flows, isinstance(self, Batch))
        self.forces = ByName(flows.bodies, self._reader.forces)
        self.mean_forces = ByName(flows.bodies, self._reader.mean_forces)
        self.probes = ByName(flows.probes, self._reader.probe)
        warn_of(flows.take_warnings(), 2)

    @property
    def backend(self) -> str:
        """'cuda' or 'cpu'."""
        return "cpu" if self._reader.gpu is None else "cuda"

    @property
    def device(self) -> int | None:
        """The number of its GPU, if it is on one."""
        return self._reader.gpu

    @property
    def end_time(self) -> float:
        """The scene's `time.end`. A flow may go on beyond it."""
        return self._flows.end_time()

    @property
    def x_edges(self) -> NDArray[np.float64]:
        """Of the nx cells of a row."""
        return self._flows.edges(False)

    @property
    def y_edges(self) -> NDArray[np.float64]:
        """Of the ny cells of a column."""
        return self._flows.edges(True)

    @property
    def x(self) -> NDArray[np.float64]:
        """The centres of the cells of a row."""
        return (self.x_edges[1:] + self.x_edges[:-1]) / 2

    @property
    def y(self) -> NDArray[np.float64]:
        """The centres of the cells of a column."""
        return (self.y_edges[1:] + self.y_edges[:-1]) / 2

    def _progress(self, column: int) -> Value:
        return self._reader.columns(self._flows.progress()[:, column, None])[0]

    @property
    def time(self) -> Value:
        """The simulated time."""
        return self._progress(TIME)

    @property
    def dt(self) -> Value:
        """The length of the last step."""
        return self._progress(DT)

    @property
    def kinetic_energy(self) -> Value:
        """½∫(u² + v²) dA over the fluid."""
        return self._progress(KINETIC_ENERGY)

    @property
    def enstrophy(self) -> Value:
        """½∫ω² dA over the fluid."""
        return self._progress(ENSTROPHY)

    @property
    def max_speed(self) -> Value:
        """The largest speed in the fluid."""
        return self._progress(MAX_SPEED)

    def advance(
        self,
        duration: float,
        toward: Mapping[str, Any] | None = None,
        time_constant: float | None = None,
    ) -> None:
        """Steps on by so much simulated time, and ends on it exactly.

        Parameters
        ----------
        duration
            The steps are equal, and as long as is stable and accurate.
        toward
            New values of parameters, to which they go over smoothly, step by step.
        time_constant
            With this τ they approach those as exp(−t/τ), or at once if it is 0. Without it they
            reach them along a straight line by the end.
        """
        for name, value in (("duration", duration), ("time_constant", time_constant or 0)):
            if not 0 <= value < math.inf:
                raise ValueError(f"{name} must be finite, and zero or more, not {value}")
        goals = {
            name: column_of(values, self._count, f"toward[{name!r}]")
            for name, values in (toward or {}).items()
        }
        at_once = duration == 0 and time_constant is None
        self._go(float(duration), 0, goals, 0.0 if at_once else time_constant)

    def step(self, count: int = 1) -> None:
        """Takes so many steps, each as a run of the scene would."""
        if operator.index(count) < 0:
            raise ValueError(f"count must be zero or more, not {count}")
        self._go(None, count, {}, None)

    def _go(self, duration: float | None, steps: int, goals: Any, lag: float | None) -> None:
        if doubts := self._flows.advance(duration, steps, goals, lag, not self._reader.is_batch):
            warn_of(doubts, 2)

    def field(self, name: str) -> Array:
        """A new array of a field at the cells' centres, (ny, nx), with row 0 at the bottom.

        Parameters
        ----------
        name
            'u', 'v', 'p', 'vorticity', 'speed', 'solid' or a scalar's name.
        """
        if name == "speed" and name not in self._reader.scalars:
            return Array(np.hypot(self.field("u"), self.field("v")), self._reader.gpu)
        return Array(self._flows.field(name, self._reader.is_batch))

    def at_probes(self, name: str) -> Array:
        """'u', 'v', 'p', 'vorticity' or a scalar at all probes, in the order of the scene."""
        names = ["u", "v", "p", "vorticity", *self._reader.scalars]
        if name not in names:
            raise core.SceneError(f"a probe has {', '.join(names)}, and no {name!r}")
        table = self._flows.all_probes(names.index(name))
        return Array(table if self._reader.is_batch else table[0], self._reader.gpu)

    def save(self) -> core.Saved:
        """A copy of all that later steps depend on, the parameters too."""
        return self._flows.save()


class Simulation(Flows[float]):
    """A flow that is stepped and steered from code.

    Left alone, it gives the result of `eddyline run` bit for bit. It writes no files.

    Parameters
    ----------
    scene
        A scene file's path, the name of a bundled scene, or a dict of a scene's keys.
    set
        Other values for parameters, or for keys by their dotted paths, as with --set.
    backend
        'auto' takes a GPU if there is one.
    device
        Which GPU.
    threads
        Of the CPU; by default, all cores.

    Raises
    ------
    SceneError
        If the scene has a fault.
    """

    def __init__(
        self,
        scene: Scene,
        set: Settings = None,
        backend: Backend = "auto",
        *,
        device: int | None = None,
        threads: int | None = None,
    ) -> None:
        super().__init__(scene, [set], backend, device, threads)
        flows, reader = self._flows, self._reader

        def write(values: Mapping[str, Any]) -> None:
            flows.set_one({name: float(value) for name, value in values.items()})

        self.parameters = Parameters(reader.parameter_names, reader.parameter, write)

    @property
    def steps(self) -> int:
        """How many have been taken."""
        return int(self._progress(STEPS))

    @property
    def state(self) -> State:
        """The solver's own arrays, with no copy. After writing to them, call `project`.

        Later steps show in them, until a change of the grid or the bodies leaves them behind.
        """
        return State(*(Array(self._flows.lend_state(name)) for name in State._fields))

    def project(self) -> None:
        """Makes a velocity that was written to `state` meet the boundaries, with no divergence."""
        self._flows.project(True)

    def restore(self, saved: core.Saved) -> None:
        """Goes back to a saved moment, even after Diverged. The steps then repeat bit for bit.

        It may be from another simulation on the same device, in the same precision.
        """
        self._flows.restore(saved, None)

    def picture(self, field: str = "vorticity", width: int = 800, **keys: Any) -> NDArray[np.uint8]:
        """The flow as RGBA pixels, (height, width, 4), with row 0 at the top.

        It takes the keys of a frame, such as `colormap`, `range`, `region` and `overlays`.
        """
        return self._flows.picture(0, to_yaml({"field": field, "width": width, **keys}))

    def _repr_png_(self) -> bytes:
        return self._flows.png(0, to_yaml({"width": 800}))

    def __repr__(self) -> str:
        return f"<Simulation {self._flows.name()!r} at t = {self.time:g}, on {self.backend}>"


class Batch(Flows[Array]):
    """Many flows of one scene. All that a Simulation has, it has with a leading axis.

    Each member gives the result that it would alone. One that diverges stands, and reads NaN,
    until it is restored.

    Parameters
    ----------
    scene, backend, device, threads
        As for a Simulation.
    count
        The number of members.
    set
        A list, a range or an array gives each member its own value. Anything else holds for all.
    """

    def __init__(
        self,
        scene: Scene,
        count: int,
        set: Settings = None,
        backend: Backend = "auto",
        *,
        device: int | None = None,
        threads: int | None = None,
    ) -> None:
        most = 100_000
        if not 1 <= operator.index(count) <= most:
            raise ValueError(f"count must be from 1 to {most}, not {count}")
        super().__init__(scene, settings_of_members(set, count), backend, device, threads)
        flows, reader = self._flows, self._reader
        # It holds the state while that is as the flows have it.
        self._stacks: dict[str, core.Buffer] = {}
        stacks = self._stacks

        def write(values: Mapping[str, Any]) -> None:
            stacks.clear()
            flows.set_each({name: column_of(values[name], count, repr(name)) for name in values})

        self.parameters = Parameters(reader.parameter_names, reader.parameter, write)

    def __len__(self) -> int:
        return self._count

    @property
    def steps(self) -> NDArray[np.int64]:
        """How many each has taken."""
        return self._flows.progress()[:, STEPS].astype(np.int64)

    @property
    def diverged(self) -> NDArray[np.bool_]:
        """Which have blown up."""
        return self._flows.progress()[:, STOPPED] > 0

    @property
    def state(self) -> State:
        """A copy of the members' own arrays, on their device. `project` writes it back."""
        if not self._stacks:
            self._stacks.update({name: self._flows.stack_state(name) for name in State._fields})
        return State(*map(Array, self._stacks.values()))

    def project(self) -> None:
        """Gives the members what was written to `state`, as Simulation.project does."""
        for name, stack in self._stacks.items():
            self._flows.unstack_state(name, stack)
        self._stacks.clear()
        self._flows.project(False)

    def _go(self, duration: float | None, steps: int, goals: Any, lag: float | None) -> None:
        self._stacks.clear()
        super()._go(duration, steps, goals, lag)

    def restore(self, saved: core.Saved, mask: Any = None) -> None:
        """Takes members back to a saved moment.

        Parameters
        ----------
        saved
            Of a batch of this size; or of a Simulation, which then serves each, with its
            parameters.
        mask
            True for each member that is to go back. By default all do.
        """
        self._stacks.clear()
        chosen = None if mask is None else column_of(mask, self._count, "mask", np.bool_)
        self._flows.restore(saved, chosen)

    def picture(
        self, field: str = "vorticity", width: int = 800, members: Any = None, **keys: Any
    ) -> NDArray[np.uint8]:
        """A picture as a Simulation has, for each of these `members` or else for all."""
        text = to_yaml({"field": field, "width": width, **keys})
        numbers = np.arange(self._count)[slice(None) if members is None else members]
        return np.stack([self._flows.picture(number, text) for number in numbers.ravel().tolist()])

    def __repr__(self) -> str:
        return f"<Batch of {self._count} × {self._flows.name()!r}, on {self.backend}>"
