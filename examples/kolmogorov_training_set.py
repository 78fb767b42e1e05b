"""Writes trajectories of Kolmogorov flow in the HDF5 layout of The Well (Ohana et al., 2024).

python kolmogorov_training_set.py [--trajectories 32] [--cells 256] [--moments 100]
"""

import argparse

import eddyline
import h5py
import numpy as np

REYNOLDS, INTERVAL = 500, 0.1
SCENE = {
    "parameters": {"N": 256, "seed": 0},
    "domain": {"x": [0, "2*pi"], "y": [0, "2*pi"], "cells": ["N", "N"]},
    "fluid": {"viscosity": 1 / REYNOLDS},
    "boundaries": dict.fromkeys(["left", "right", "bottom", "top"], "periodic"),
    "forcing": {"x": "sin(4*y)", "drag": 0.1},
    "initial": {"noise": {"amplitude": 1, "length": 1, "seed": "seed"}},
    "time": {"end": 20},
}
CONSTANT = {"sample_varying": False, "time_varying": False}
VARYING = {"sample_varying": True, "time_varying": True, "dim_varying": [True, True]}


def lay_out(file: h5py.File, batch: eddyline.Batch, moments: int) -> None:
    file.attrs.update(dataset_name="kolmogorov", grid_type="cartesian", n_spatial_dims=2)
    file.attrs.update(n_trajectories=len(batch), simulation_parameters=["Re"], Re=REYNOLDS)
    file.create_group("dimensions").attrs["spatial_dims"] = ["x", "y"]
    axes = {"time": INTERVAL * np.arange(moments), "x": batch.x, "y": batch.y}
    for name, values in axes.items():
        file.create_dataset(f"dimensions/{name}", data=values, dtype="f4").attrs.update(CONSTANT)
    for name in "xy":
        side = file.create_group(f"boundary_conditions/{name}_periodic")
        side.attrs.update(
            CONSTANT, associated_dims=[name], associated_fields=[], bc_type="periodic"
        )
        side["mask"] = np.isin(axes[name], axes[name][[0, -1]])
    groups = {
        "scalars": ["Re"],
        "t0_fields": ["pressure", "vorticity"],
        "t1_fields": ["velocity"],
        "t2_fields": [],
    }
    for group, names in groups.items():
        file.create_group(group).attrs["field_names"] = names
    file.create_dataset("scalars/Re", data=REYNOLDS, dtype="f4").attrs.update(CONSTANT)
    shape = (len(batch), moments, len(batch.x), len(batch.y))
    for name in groups["t0_fields"]:
        file.create_dataset(f"t0_fields/{name}", shape, "f4").attrs.update(VARYING)
    file.create_dataset("t1_fields/velocity", (*shape, 2), "f4").attrs.update(VARYING)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trajectories", type=int, default=32)
    parser.add_argument("--cells", type=int, default=256)
    parser.add_argument("--moments", type=int, default=100)
    parser.add_argument("--out", default="kolmogorov.hdf5")
    options = parser.parse_args()

    count = options.trajectories
    batch = eddyline.Batch(SCENE, count, set={"N": options.cells, "seed": range(count)})
    with h5py.File(options.out, "x") as file:
        lay_out(file, batch, options.moments)
        batch.advance(batch.end_time)  # by when each has forgotten its start
        for moment in range(options.moments):
            # The Well has x before y.
            u, v, p, vorticity = (
                np.swapaxes(batch.field(name), 1, 2) for name in ("u", "v", "p", "vorticity")
            )
            file["t0_fields/pressure"][:, moment] = p
            file["t0_fields/vorticity"][:, moment] = vorticity
            file["t1_fields/velocity"][:, moment] = np.stack([u, v], axis=-1)
            batch.advance(INTERVAL)
    print(f"{options.out} has {count} trajectories, of which {batch.diverged.sum()} diverged.")


if __name__ == "__main__":
    main()
