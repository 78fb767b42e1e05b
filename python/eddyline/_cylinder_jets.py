"""CylinderJets-v0: the control of vortex shedding by two jets, after Rabault et al. (2019)."""

import math
from typing import Any

import gymnasium

from eddyline._environments import FlowEnv, VectorFlowEnv
from eddyline._scenes import Settings

CENTER = (0.2, 0.2)


def probes() -> dict[str, tuple[float, float]]:
    """The 151 of that paper: two rings around the cylinder, and a lattice beside and behind it."""
    wake = (0.075, 0.1, 0.125, 0.15, 0.175, 0.2, 0.25, 0.3, 0.35)
    places = [(x, 0.05 * row) for x in wake for row in range(-3, 4)]
    places += [(0.025 * column, y) for column in range(-1, 3) for y in (-0.15, -0.1, 0.1, 0.15)]
    angles = [math.radians(degrees) for degrees in range(0, 360, 10)]
    places += [(r * math.cos(angle), r * math.sin(angle)) for r in (0.07, 0.1) for angle in angles]
    return {f"p{number}": (CENTER[0] + x, CENTER[1] + y) for number, (x, y) in enumerate(places)}


def _pressures(flow: Any) -> Any:
    return flow.at_probes("p")


def _reward(flow: Any) -> Any:
    forces = flow.mean_forces["cylinder"]
    return -forces.cd - 0.2 * abs(forces.cl)


def _coefficients(flow: Any) -> dict[str, Any]:
    forces = flow.mean_forces["cylinder"]
    return {"cd": forces.cd, "cl": forces.cl}


def _options(set: Settings, given: dict[str, Any]) -> dict[str, Any]:
    return {
        "set": {"probes": probes(), **(set or {})},
        "actions": {"Q": (-0.01, 0.01)},
        "interval": 0.025,
        "time_constant": 0.0047,
        "episode": 80,
        "warm_up": 8,
        "observe": _pressures,
        "reward": _reward,
        "info": _coefficients,
        **given,
    }


class CylinderJets(FlowEnv):
    """The scene `cylinder-jets` as an environment.

    An action is the flow rate of its two opposed jets, in hundredths. The observation is the
    pressure at 151 probes. The reward is −Cd − 0.2·|Cl|, with both as means over the action,
    and the info has them. Any option of FlowEnv overrides these, and `set={"N": 48}` makes the
    grid twice as fine.
    """

    def __init__(self, set: Settings = None, **options: Any) -> None:
        super().__init__("cylinder-jets", **_options(set, options))


class VectorCylinderJets(VectorFlowEnv):
    """Many of CylinderJets, with the options of VectorFlowEnv."""

    def __init__(self, num_envs: int = 1, set: Settings = None, **options: Any) -> None:
        super().__init__("cylinder-jets", num_envs, **_options(set, options))


gymnasium.register(
    "CylinderJets-v0",
    entry_point="eddyline:CylinderJets",
    vector_entry_point="eddyline:VectorCylinderJets",
)
