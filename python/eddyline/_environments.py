"""Gymnasium environments of any scene."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

import gymnasium
import numpy as np
from _eddyline import core
from gymnasium.spaces import Box
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from eddyline._array import Array, on_host
from eddyline._flows import Backend, Batch, Flows, Simulation
from eddyline._scenes import Scene, Settings, column_of, overrides_of, settings_of_members

Values: TypeAlias = NDArray[np.float32]
RENDERING = {"render_modes": ["rgb_array"], "render_fps": 30}


def flow_at_probes(flow: Flows[Any]) -> NDArray[np.float64]:
    """u at all probes, then v, then p."""
    if not flow.probes:
        raise core.SceneError("the scene has no probes to observe; add some, or give `observe`")
    return np.concatenate([flow.at_probes(name) for name in "uvp"], axis=-1)


@dataclass(frozen=True)
class Task:
    """What an agent may do, sees and earns. FlowEnv describes it."""

    actions: Mapping[str, tuple[float, float]]
    interval: float
    reward: Callable[[Any], Any]
    observe: Callable[[Any], Any] = flow_at_probes
    info: Callable[[Any], Mapping[str, Any]] | None = None
    time_constant: float | None = None
    warm_up: float = 0
    episode: int | None = None
    diverged_reward: float = -100

    def action_space(self) -> Box:
        return Box(-1, 1, (len(self.actions),), np.float32)

    def observation_space(self, shape: tuple[int, ...]) -> Box:
        largest = float(np.finfo(np.float32).max)
        return Box(-largest, largest, shape, np.float32)

    def act(self, flow: Flows[Any], actions: Any, shape: tuple[int, ...] | None) -> None:
        given = on_host(actions, np.float64)
        if given.shape != shape:
            raise ValueError(f"the actions have the shape {given.shape}, and not {shape}")
        given = np.clip(given, -1, 1)
        goals = {
            name: (low + high) / 2 + (high - low) / 2 * given[..., number]
            for number, (name, (low, high)) in enumerate(self.actions.items())
        }
        flow.advance(self.interval, goals, self.time_constant)

    def observation(self, flow: Flows[Any]) -> Values:
        return np.nan_to_num(on_host(self.observe(flow), np.float32))

    def facts(self, flow: Flows[Any]) -> dict[str, Any]:
        return {} if self.info is None else dict(self.info(flow))


class FlowEnv(gymnasium.Env[Values, Values]):
    """An environment whose actions set parameters of a scene.

    Parameters
    ----------
    scene, set, backend, device, threads
        As for a Simulation, which is then its `flow`.
    render_mode
        With 'rgb_array', `render` gives a picture of the vorticity.
    actions : mapping of str to (float, float)
        The range of each parameter that is set. An action goes from −1 to 1 over that.
    interval : float
        The simulated time of an action.
    reward : callable
        Gives it from the flow, after each action.
    observe : callable, optional
        The same for the observation. By default that is u, v and p at the probes.
    info : callable, optional
        The same for the step's info.
    time_constant : float, optional
        As for `Simulation.advance`.
    warm_up : float, optional
        The time at which episodes start. The flow is taken there only once.
    episode : int, optional
        The count of actions after which one is truncated.
    diverged_reward : float, optional
        For an action in which the flow blows up, which terminates the episode.
    """

    metadata = RENDERING

    def __init__(
        self,
        scene: Scene,
        *,
        set: Settings = None,
        backend: Backend = "auto",
        device: int | None = None,
        threads: int | None = None,
        render_mode: str | None = None,
        **task: Any,
    ) -> None:
        self.task = Task(**task)
        self.render_mode = render_mode
        self.flow = Simulation(scene, set, backend, device=device, threads=threads)
        self.flow.parameters.update({key: self.flow.parameters[key] for key in self.task.actions})
        self.flow.advance(self.task.warm_up)
        self._start = self.flow.save()
        self._taken = 0
        self.action_space = self.task.action_space()
        self.observation_space = self.task.observation_space(self.task.observation(self.flow).shape)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Values, dict[str, Any]]:
        """Goes back to the flow at `warm_up`, whatever the seed."""
        super().reset(seed=seed)
        self.flow.restore(self._start)
        self._taken = 0
        return self.task.observation(self.flow), {}

    def step(self, action: Any) -> tuple[Values, float, bool, bool, dict[str, Any]]:
        """Takes an action for one interval."""
        task, flow = self.task, self.flow
        try:
            task.act(flow, action, self.action_space.shape)
        except core.Diverged:
            return task.observation(flow), task.diverged_reward, True, False, {}
        self._taken += 1
        is_over = task.episode is not None and self._taken >= task.episode
        return task.observation(flow), float(task.reward(flow)), False, is_over, task.facts(flow)

    def render(self) -> Any:
        """RGB pixels, in the mode 'rgb_array'."""
        return self.flow.picture()[..., :3] if self.render_mode == "rgb_array" else None


class VectorFlowEnv(VectorEnv[Any, Any, Any]):
    """Many of FlowEnv, in one Batch, which is its `flow`.

    The task's functions get that, and give a value for each member. Actions may be any library's
    array, on any device.

    Parameters
    ----------
    num_envs
        The number of members.
    autoreset_mode
        One of Gymnasium's three; by default, the step after an episode's end resets.
    convert
        Takes the observations and the rewards, each an `Array` on the flows' device, to what
        `step` returns. `torch.from_dlpack` gives tensors there.
    scene, set, backend, device, threads, render_mode, **task
        As for a Batch and a FlowEnv.
    """

    def __init__(
        self,
        scene: Scene,
        num_envs: int,
        *,
        set: Settings = None,
        backend: Backend = "auto",
        device: int | None = None,
        threads: int | None = None,
        render_mode: str | None = None,
        autoreset_mode: str | AutoresetMode = AutoresetMode.NEXT_STEP,
        convert: Callable[[Array], Any] = np.asarray,
        **task: Any,
    ) -> None:
        self.task = Task(**task)
        self.num_envs = num_envs
        self.render_mode = render_mode
        self._mode = AutoresetMode(autoreset_mode)
        self.metadata = {**RENDERING, "autoreset_mode": self._mode}
        self._convert = convert
        self.flow = Batch(scene, num_envs, set, backend, device=device, threads=threads)
        self.flow.parameters.update({key: self.flow.parameters[key] for key in self.task.actions})
        first, *others = settings_of_members(set, num_envs)
        leader: Flows[Any] = self.flow
        if others and all(overrides_of(own) == overrides_of(first) for own in others):
            leader = Simulation(scene, first, backend, device=device, threads=threads)
        leader.advance(self.task.warm_up)
        self._start = leader.save()
        self._taken = np.zeros(num_envs, np.int64)
        self._has_ended = np.zeros(num_envs, np.bool_)
        self.flow.restore(self._start)

        shape = self.task.observation(self.flow).shape[1:]
        self.single_action_space = self.task.action_space()
        self.single_observation_space = self.task.observation_space(shape)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.observation_space = batch_space(self.single_observation_space, num_envs)

    def _out(self, values: NDArray[Any]) -> Any:
        return self._convert(Array(values, self.flow.device))

    def _restore(self, mask: NDArray[np.bool_]) -> None:
        if mask.any():
            self.flow.restore(self._start, mask)
        self._taken[mask] = 0
        self._has_ended = self._has_ended & ~mask

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        """Takes all members back to the flow at `warm_up`, or those of options['reset_mask']."""
        super().reset(seed=seed[0] if isinstance(seed, list) else seed)
        mask = (options or {}).get("reset_mask", True)
        self._restore(column_of(mask, self.num_envs, "reset_mask", np.bool_))
        return self._out(self.task.observation(self.flow)), {}

    def step(self, actions: Any) -> tuple[Any, Any, Any, Any, dict[str, Any]]:
        """Takes an action in each member."""
        task, flow = self.task, self.flow
        resets = self._has_ended & (self._mode == AutoresetMode.NEXT_STEP)
        if not resets.all():
            task.act(flow, actions, self.action_space.shape)
        self._taken += 1
        self._restore(resets)
        terminated = flow.diverged
        truncated = ~terminated & (self._taken >= (task.episode or np.inf))
        self._has_ended = terminated | truncated
        rewards = np.where(terminated, task.diverged_reward, on_host(task.reward(flow), np.float64))
        rewards[resets] = 0
        info = _with_masks(task.facts(flow), ~resets & ~terminated)
        if self._mode == AutoresetMode.SAME_STEP and self._has_ended.any():
            info |= {"final_obs": task.observation(flow), "final_info": dict(info)}
            info |= {"_final_obs": self._has_ended, "_final_info": self._has_ended}
            self._restore(self._has_ended)
        return self._out(task.observation(flow)), self._out(rewards), terminated, truncated, info

    def render(self) -> Any:
        """RGB pixels for each member, in the mode 'rgb_array'."""
        return tuple(self.flow.picture()[..., :3]) if self.render_mode == "rgb_array" else None


def _with_masks(facts: dict[str, Any], mask: NDArray[np.bool_]) -> dict[str, Any]:
    """As Gymnasium has them: `_key` tells which members have `key`."""
    values = {key: on_host(value, None) for key, value in facts.items()}
    return values | {f"_{key}": mask for key in facts}
