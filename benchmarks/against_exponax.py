#!/usr/bin/env python3
"""Times Eddyline and Exponax to given errors on the scene `decaying-turbulence`.

Both start from the same flow, in single precision, and each may take the grid that suits it best.
Exponax may also take the step that suits it best. The error is the rms difference in velocity from
a finer solution in double precision, over its rms speed. It needs JAX and Exponax.
"""

import argparse
import json
import math
import shutil
import subprocess
import tempfile
import time
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import exponax
import jax
import numpy as np
import spectral
from spectral import Modes

ERRORS = (1e-3, 1e-4, 2e-5)
COURANT_NUMBERS = (1.0, 1.5, 2.0)


@dataclass
class Trial:
    cells: int
    steps: int
    seconds: float
    error: float


def run_eddyline(program: str, cells: int, *options: str) -> tuple[Modes, dict[str, Any]]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name) / "run"
        command = [program, "run", "decaying-turbulence", "--quiet", "--out", str(folder)]
        settings = ["--set", f"N={cells}", "--set", "output={fields: {variables: [u, v]}}"]
        subprocess.run(command + settings + list(options), check=True)
        with np.load(folder / "fields/000000.npz") as fields:
            flow = spectral.flow_at_centers(fields["u"].T, fields["v"].T)
        return flow, json.loads((folder / "summary.json").read_text())


def run_exponax(
    start: Modes, cells: int, steps: int, viscosity: float, end: float
) -> tuple[Modes, float]:
    """Fourth order, staying in Fourier space between steps. Compiling is not timed."""
    step = exponax.stepper.NavierStokesVorticity(
        2, 2 * math.pi, cells, end / steps, diffusivity=viscosity, order=4
    )
    # Its vorticity has the opposite sign.
    vorticity = jax.numpy.asarray(-spectral.vorticity_of(start, cells)[None], "float32")
    repeated = exponax.RepeatedStepper(step, steps)
    run = jax.jit(lambda field: repeated(field)).lower(vorticity).compile()
    seconds = math.inf
    for _ in range(2):  # the first also loads the kernels
        began = time.perf_counter()
        finish = jax.block_until_ready(run(vorticity))
        seconds = min(seconds, time.perf_counter() - began)
    return spectral.flow_of_vorticity(-np.asarray(finish[0], np.float64)), seconds


def fastest(trials: list[Trial], error: float) -> dict[str, float] | None:
    good = [trial for trial in trials if trial.error <= error]
    return asdict(min(good, key=lambda trial: trial.seconds)) if good else None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--eddyline", default="eddyline", help="the program (default: on the PATH)")
    sizes = [216, 240, 256, 288, 320, 360, 384, 432, 480, 512, 576, 640]
    parser.add_argument("--cells", type=int, nargs="+", default=sizes, help="a side")
    parser.add_argument("--modes", type=int, default=1024, help="a side, of the finer solution")
    options = parser.parse_args()
    if shutil.which(options.eddyline) is None:
        parser.error(f"cannot find {options.eddyline}")

    # Eddyline goes first, since JAX takes most of the GPU's memory and keeps it.
    runs = {cells: run_eddyline(options.eddyline, cells) for cells in options.cells}
    start, _ = run_eddyline(
        options.eddyline, 64, "--set", "time.end=1e-12", "--precision", "double"
    )
    summary = runs[options.cells[0]][1]
    viscosity, end = summary["reference"]["viscosity"], summary["time"]
    exact, speed = spectral.solve(start, options.modes, viscosity, end)

    ours = [
        Trial(cells, run["steps"], run["stepping_seconds"], spectral.error_of(flow, exact))
        for cells, (flow, run) in runs.items()
    ]
    theirs = []
    for cells in options.cells:
        for courant in COURANT_NUMBERS:
            steps = math.ceil(end * speed * cells / (2 * math.pi * courant))
            flow, seconds = run_exponax(start, cells, steps, viscosity, end)
            theirs.append(Trial(cells, steps, seconds, spectral.error_of(flow, exact)))
            if not theirs[-1].error < max(ERRORS):
                break
    results = [
        {"error": error, "eddyline": fastest(ours, error), "exponax": fastest(theirs, error)}
        for error in ERRORS
    ]
    versions = {"jax": jax.__version__, "exponax": exponax.__version__}
    print(json.dumps({"device": summary["device"], **versions, "results": results}, indent=2))


if __name__ == "__main__":
    main()
