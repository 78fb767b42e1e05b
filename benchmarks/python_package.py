"""Times the Python package: what steering adds to a step, and CylinderJets-v0's actions a second.

python python_package.py [--members 1024] [--actions 160] [--backend cuda]
"""

import argparse
import math
import resource
import statistics
import time
from collections.abc import Callable
from typing import Literal

import eddyline
import gymnasium
import numpy as np

Backend = Literal["auto", "cuda", "cpu"]


def microseconds(work: Callable[[int], object], count: int = 1000) -> float:
    began = time.perf_counter()
    for number in range(count):
        work(number)
    return (time.perf_counter() - began) / count * 1e6


def time_steering(scene: str, name: str, swing: float, backend: Backend, **keys: object) -> None:
    sim = eddyline.Simulation(scene, {"probes": {"wake": [0.35, 0.2]}, **keys}, backend, threads=1)
    usual = sim.parameters[name]
    sim.advance(1)
    start = sim.save()

    def steer(number: int) -> float:
        sim.parameters[name] = usual + swing * math.sin(number / 20)
        sim.step()
        return sim.probes["wake"].p

    plain, steered = [], []
    for _ in range(7):
        sim.restore(start)
        plain.append(microseconds(lambda _: sim.step(1000), 1) / 1000)
        sim.restore(start)
        steered.append(microseconds(steer))
    alone, both = statistics.median(plain), statistics.median(steered)
    print(
        f"{scene}: a step takes {alone:.1f} µs; setting {name} and reading adds {both - alone:.1f}"
    )


def time_actions(members: int, actions: int, backend: Backend) -> None:
    began = time.perf_counter()
    envs = gymnasium.make_vec(
        "eddyline:CylinderJets-v0", members, backend=backend, autoreset_mode="SameStep"
    )
    envs.reset()
    print(f"{members} members are ready in {time.perf_counter() - began:.1f} s")
    random = np.random.default_rng(0)
    for half in range(2):
        each = microseconds(lambda _: envs.step(random.uniform(-1, 1, (members, 1))), actions // 2)
        most = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e3
        print(f"half {half + 1}: {members / each * 1e6:,.0f} actions a second, in {most:.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--members", type=int, default=1024)
    parser.add_argument("--actions", type=int, default=160, help="of each member")
    parser.add_argument("--backend", default="auto")
    options = parser.parse_args()
    time_steering("cylinder-jets", "Q", 0.005, options.backend)
    time_steering("schaefer-turek-fast", "U", 0.05, options.backend)
    print("With a reference velocity that does not follow U:")
    fixed = {"length": 0.1, "velocity": 1}
    time_steering("schaefer-turek-fast", "U", 0.05, options.backend, reference=fixed)
    time_actions(options.members, options.actions, options.backend)


if __name__ == "__main__":
    main()
