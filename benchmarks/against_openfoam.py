#!/usr/bin/env python3
"""Times Eddyline and OpenFOAM on Schäfer-Turek 2D-2 to within 1%, on one core each, in turn.

It needs OpenFOAM's blockMesh and pimpleFoam on the PATH, as Debian's `openfoam` installs them.
"""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

CASE = Path(__file__).with_name("openfoam-2d2")
DIAMETER_OVER_SPEED = 0.1
QUANTITIES = ("max_cd", "max_cl", "strouhal")

Figures = dict[str, float]


def seconds_of(command: list[str], folder: Path) -> float:
    """From the start of the process to its end."""
    environment = {"WM_PROJECT_DIR": "/usr/share/openfoam"} | dict(os.environ)
    start = time.perf_counter()
    subprocess.run(command, cwd=folder, env=environment, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def last_period(table: Path) -> Figures:
    """Between the lift's last two rises through zero."""
    lines = table.read_text().splitlines()
    names = next(line for line in reversed(lines) if line.startswith("#")).split()[1:]
    rows = [
        dict(zip(names, map(float, line.split()), strict=True))
        for line in lines
        if not line.startswith("#")
    ]
    *_, begin, end = (
        a["Time"] + (b["Time"] - a["Time"]) * a["Cl"] / (a["Cl"] - b["Cl"])
        for a, b in zip(rows, rows[1:], strict=False)
        if a["Cl"] < 0 <= b["Cl"]
    )
    period = [row for row in rows if begin <= row["Time"] <= end]
    return {
        "max_cd": max(row["Cd"] for row in period),
        "max_cl": max(row["Cl"] for row in period),
        "strouhal": DIAMETER_OVER_SPEED / (end - begin),
    }


def run_openfoam(folder: Path) -> Figures:
    case = Path(shutil.copytree(CASE, folder / "case"))
    seconds_of(["blockMesh"], case)
    seconds = seconds_of(["pimpleFoam"], case)
    return {"seconds": seconds} | last_period(next(case.glob("postProcessing/coeffs/0/*.dat")))


def run_eddyline(program: str, folder: Path) -> tuple[Figures, Figures]:
    """Also returns the published values. It is timed as a user runs it, with all that it writes."""
    one_core = ["--backend", "cpu", "--threads", "1", "--quiet"]
    seconds = seconds_of([program, "run", "schaefer-turek-fast", *one_core], folder)
    seconds_of([program, "bench", "fast", *one_core, "--json", "bench.json"], folder)
    case = json.loads((folder / "bench.json").read_text())["cases"]["fast"]
    return {"seconds": seconds, "stepping_seconds": case["seconds"]} | case["computed"], case[
        "published"
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--eddyline", default="eddyline", help="the program (default: on the PATH)")
    parser.add_argument("--rounds", type=int, default=3, help="of which the median counts")
    options = parser.parse_args()
    program = shutil.which(options.eddyline)
    if program is None or shutil.which("pimpleFoam") is None:
        parser.error(f"cannot find {'pimpleFoam' if program else options.eddyline}")

    runs: dict[str, list[Figures]] = {"eddyline": [], "openfoam": []}
    for _ in range(max(options.rounds, 1)):
        with tempfile.TemporaryDirectory() as folder:
            ours, published = run_eddyline(os.path.abspath(program), Path(folder))
            runs["eddyline"].append(ours)
            runs["openfoam"].append(run_openfoam(Path(folder)))

    results = {
        name: {key: statistics.median(run[key] for run in rounds) for key in rounds[0]}
        for name, rounds in runs.items()
    }
    for figures in results.values():
        figures["largest_error"] = max(abs(figures[key] / published[key] - 1) for key in QUANTITIES)
    ratio = results["openfoam"]["seconds"] / results["eddyline"]["seconds"]
    print(json.dumps({**results, "times_faster": ratio}, indent=2))


if __name__ == "__main__":
    main()
