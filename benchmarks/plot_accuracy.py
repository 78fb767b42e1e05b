#!/usr/bin/env python3
"""Draws error against time, from the JSON of `eddyline bench accuracy` and of against_openfoam.py.

It needs Matplotlib.
"""

import argparse
import json
from pathlib import Path
from typing import Any

from matplotlib import pyplot, ticker


def percent_off(run: dict[str, Any]) -> float:
    return 100 * max(
        abs(run["computed"][key] / value - 1) for key, value in run["published"].items()
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("records", type=Path, nargs="+", help="JSON files")
    parser.add_argument("--out", type=Path, required=True, help="an SVG or PNG file")
    options = parser.parse_args()

    figure, axes = pyplot.subplots(figsize=(7, 4), layout="constrained")
    for path in options.records:
        record = json.loads(path.read_text())
        if peer := record.get("openfoam"):
            axes.loglog(
                peer["seconds"], 100 * peer["largest_error"], "ks", label="OpenFOAM, 1 core"
            )
            continue
        runs = [run for run in record["cases"]["accuracy"] if run["computed"]]
        label = record["device"].splitlines()[0].partition(": ")[2].replace("$", r"\$")
        axes.loglog(
            [run["seconds"] for run in runs], list(map(percent_off, runs)), "o-", label=label
        )
    axes.axhline(1, color="gray", linewidth=0.8, linestyle="--")
    axes.set(
        title="Schäfer-Turek 2D-2 to t = 8",
        xlabel="seconds",
        ylabel="largest error in Cd, Cl and St (%)",
    )
    for axis in axes.xaxis, axes.yaxis:
        axis.set_major_locator(ticker.LogLocator(subs=(1, 2, 5)))
        axis.set_major_formatter("{x:g}")
        axis.set_minor_formatter(ticker.NullFormatter())
    axes.legend()
    with pyplot.rc_context({"svg.fonttype": "none"}):
        figure.savefig(options.out)


if __name__ == "__main__":
    main()
