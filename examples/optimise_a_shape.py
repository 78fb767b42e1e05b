"""Finds the shape of a given area that has the least drag in a channel, at Re 20.

Each gradient is one batch, with a member on either side of each coefficient.

python optimise_a_shape.py [--cells 64] [--iterations 12]
"""

import argparse

import eddyline
import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

AREA = 0.05
STEP = 0.02  # long beside what the grid's cut cells make of the drag
ANGLES = np.linspace(0, 2 * np.pi, 120, endpoint=False)


def outline(coefficients: NDArray[np.float64]) -> NDArray[np.float64]:
    """The radius is exp(a·cos 2θ + b·cos 3θ + …), scaled to the area."""
    waves = np.cos(np.outer(ANGLES, np.arange(len(coefficients)) + 2))
    radii = np.exp(waves @ coefficients)
    radii *= np.sqrt(AREA / (np.pi * np.mean(radii**2)))
    return np.column_stack([1 + radii * np.cos(ANGLES), radii * np.sin(ANGLES)])


def drag_and_gradient(
    coefficients: NDArray[np.float64], cells: int
) -> tuple[float, NDArray[np.float64]]:
    scene = {
        "domain": {"x": [0, 3], "y": [-0.5, 0.5], "cells": [3 * cells, cells]},
        "fluid": {"reynolds": 20},
        "reference": {"length": 0.25, "velocity": 1},
        "boundaries": {"left": {"type": "inflow", "u": "1.5 - 6*y^2"}, "right": "outflow"},
        "bodies": [{"name": "shape", "polygon": {"points": outline(coefficients)}}],
        "time": {"end": 3},
    }
    steps = STEP * np.eye(len(coefficients))
    trials = np.vstack([coefficients, coefficients + steps, coefficients - steps])
    outlines = [outline(trial) for trial in trials]
    batch = eddyline.Batch(scene, len(trials), set={"bodies.shape.polygon.points": outlines})
    batch.advance(batch.end_time)
    drag = np.asarray(batch.forces["shape"].cd)
    ahead, behind = drag[1:].reshape(2, -1)
    print(f"Cd {drag[0]:.4f} at {np.round(coefficients, 3)}")
    return drag[0], (ahead - behind) / (2 * STEP)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cells", type=int, default=64, help="across the channel")
    parser.add_argument("--iterations", type=int, default=12)
    options = parser.parse_args()
    result = minimize(
        drag_and_gradient,
        np.zeros(3),
        args=(options.cells,),
        jac=True,
        bounds=[(0, 1), (-0.2, 0.2), (-0.2, 0.2)],
        options={"maxfun": options.iterations, "maxls": 4, "ftol": 1e-4},
    )
    np.savetxt("shape.csv", outline(result.x), delimiter=",")
    print(f"The least Cd is {result.fun:.4f}; shape.csv has the outline.")


if __name__ == "__main__":
    main()
