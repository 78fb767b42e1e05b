#!/usr/bin/env python3
"""Times Eddyline and jax-cfd on the scene `decaying-turbulence`, and measures the error of each.

Both start from the same velocities, in single precision. The error is the rms difference in
velocity from a spectral solution, over its rms speed. It needs JAX, jax-cfd and tree-math.
"""

import argparse
import json
import math
import shutil
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

import jax
import jax_cfd.base as cfd
import numpy as np
import spectral
from spectral import Velocity

# Eddyline's limits of 1.2 and 0.26, each times the reach of RK4 over that of RK3.
COURANT_NUMBER = 1.2 * 2.83 / 1.73
VISCOUS_NUMBER = 0.26 * 2.79 / 2.51


def run_eddyline(program: str, cells: int, *options: str) -> tuple[Velocity, dict[str, Any]]:
    """The velocity at the centres, indexed by x first, and the summary."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name) / "run"
        command = [program, "run", "decaying-turbulence", "--quiet", "--out", str(folder)]
        settings = ["--set", f"N={cells}", "--set", "output={fields: {variables: [u, v]}}"]
        subprocess.run(command + settings + list(options), check=True)
        with np.load(folder / "fields/000000.npz") as fields:
            velocity = fields["u"].T, fields["v"].T
        return velocity, json.loads((folder / "summary.json").read_text())


def run_jax_cfd(
    start: Velocity, viscosity: float, end: float, speed: float
) -> tuple[Velocity, int, float]:
    """Central differences, RK4 and the FFT, in the longest equal steps that `speed` allows."""
    cells = len(start[0])
    width = 2 * math.pi / cells
    steps = math.ceil(
        end / min(COURANT_NUMBER * width / speed, VISCOUS_NUMBER * width**2 / viscosity)
    )
    grid = cfd.grids.Grid((cells, cells), domain=((0, 2 * math.pi),) * 2)
    periodic = cfd.boundaries.periodic_boundary_conditions(2)
    velocity = tuple(
        cfd.grids.GridVariable(
            cfd.grids.GridArray(jax.numpy.asarray(part, "float32"), offset, grid), periodic
        )
        for part, offset in zip(start, grid.cell_faces, strict=True)
    )
    step = cfd.equations.semi_implicit_navier_stokes(
        density=1,
        viscosity=viscosity,
        dt=end / steps,
        grid=grid,
        convect=cfd.advection.convect_linear,
        time_stepper=cfd.time_stepping.classic_rk4,
    )
    run = jax.jit(cfd.funcutils.repeated(step, steps)).lower(velocity).compile()
    seconds = math.inf
    for _ in range(2):  # the first also loads the kernels
        began = time.perf_counter()
        u, v = jax.block_until_ready(run(velocity))
        seconds = min(seconds, time.perf_counter() - began)
        if seconds > 1:
            break
    return spectral.at_centers((np.asarray(u.data), np.asarray(v.data))), steps, seconds


def error_of(velocity: Velocity, exact: Velocity) -> float:
    difference = sum(np.sum((a - b) ** 2) for a, b in zip(velocity, exact, strict=True))
    return math.sqrt(difference / sum(np.sum(part**2) for part in exact))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--eddyline", default="eddyline", help="the program (default: on the PATH)")
    parser.add_argument("--cells", type=int, nargs="+", default=[256, 1024, 4096], help="a side")
    parser.add_argument("--modes", type=int, default=1024, help="a side, of the spectral solution")
    options = parser.parse_args()
    if shutil.which(options.eddyline) is None:
        parser.error(f"cannot find {options.eddyline}")

    # Eddyline goes first, since JAX takes most of the GPU's memory and keeps it.
    ours = {cells: run_eddyline(options.eddyline, cells) for cells in options.cells}
    summary = ours[options.cells[0]][1]
    viscosity, end = summary["reference"]["viscosity"], summary["time"]
    first, _ = run_eddyline(
        options.eddyline, 64, "--set", "time.end=1e-12", "--precision", "double"
    )
    start = spectral.stream_function_of(first)
    finish, speed = spectral.solve(start, options.modes, viscosity, end)

    results = []
    for cells, (velocity, summary) in ours.items():
        exact = spectral.at_centers(spectral.on_faces(finish, cells))
        theirs, steps, seconds = run_jax_cfd(spectral.on_faces(start, cells), viscosity, end, speed)
        results.append(
            {
                "cells": cells,
                "eddyline": {
                    "steps": summary["steps"],
                    "seconds": summary["stepping_seconds"],
                    "error": error_of(velocity, exact),
                },
                "jax_cfd": {"steps": steps, "seconds": seconds, "error": error_of(theirs, exact)},
                "times_faster": seconds / summary["stepping_seconds"],
            }
        )
    print(
        json.dumps(
            {"device": summary["device"], "jax": jax.__version__, "sizes": results}, indent=2
        )
    )


if __name__ == "__main__":
    main()
