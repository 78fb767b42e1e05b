"""The commands that write a folder of results. Each runs in a process of its own."""

import os
import signal
import subprocess
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from _eddyline import core

from eddyline._results import Results, Study, Sweep
from eddyline._scenes import Scene, Settings, name_and_text, overrides_of, to_yaml, warn_of

Folder = str | os.PathLike[str]

# By the command's exit status. With 1, a case or a target has failed, and the results tell which.
ERRORS = {2: core.SceneError, 3: core.Diverged, 4: core.ResourceError}
WARNING = "warning: "


def _flags(options: Mapping[str, Any]) -> list[str]:
    flags = []
    for name, value in options.items():
        flag = "--" + name.replace("_", "-")
        if value is True:
            flags.append(flag)
        elif isinstance(value, list | tuple):
            flags += [f"{flag}={item}" for item in value]
        elif value is not None and value is not False:
            flags.append(f"{flag}={value}")
    return flags


def _call(command: str, scene: Scene, out: Folder | None, options: Mapping[str, Any]) -> Path:
    name, text = name_and_text(scene)
    if out is None:
        out = Path("out", Path(name).stem + ("" if command == "run" else f"-{command}"))
    words = [sys.executable, str(Path(core.__file__).with_name("__main__.py")), command, "--quiet"]
    words += [*_flags({"out": out, **options}), "--", name if text is None else "/dev/stdin"]
    # The child finds the package where this process has, however that came about.
    packages = str(Path(core.__file__).parents[1])
    paths = os.pathsep.join(filter(None, [packages, os.environ.get("PYTHONPATH")]))
    with subprocess.Popen(
        words,
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        env={**os.environ, "PYTHONPATH": paths},
        encoding="utf-8",
        errors="replace",
    ) as child:
        try:
            _, said = child.communicate(text)
        except KeyboardInterrupt:
            # A notebook interrupts only its own process. The run then leaves a checkpoint.
            child.send_signal(signal.SIGINT)
            child.communicate()
            raise
    # What it says of its back end and its folder is indented.
    lines = [line for line in said.replace("/dev/stdin", name).splitlines() if line[:1].strip()]
    faults = [line for line in lines if not line.startswith(WARNING)]
    warn_of((line.removeprefix(WARNING) for line in lines if line.startswith(WARNING)), 2)
    if child.returncode == 1:
        warn_of(["\n".join([f"not all went as asked; see {out}", *faults])], 2)
    elif child.returncode != 0:
        message = "\n".join(faults) or f"eddyline {command} ended with status {child.returncode}"
        raise ERRORS.get(child.returncode, RuntimeError)(message)
    return Path(out)


def run(scene: Scene, out: Folder | None = None, set: Settings = None, **options: Any) -> Results:
    """Simulates a scene and writes its results, as `eddyline run` does.

    Parameters
    ----------
    scene, set
        As for a Simulation.
    out
        The folder; by default, out/<scene>.
    **options
        Those of the command, such as `overwrite=True`, `resume=True` or `backend="cpu"`.
    """
    return Results(_call("run", scene, out, {"set": overrides_of(set), **options}))


def sweep(
    scene: Scene,
    vary: Mapping[str, Iterable[Any]] | None = None,
    out: Folder | None = None,
    set: Settings = None,
    **options: Any,
) -> Sweep:
    """Runs a scene for every combination of some values, as `eddyline sweep` does.

    Parameters
    ----------
    vary
        The values of each parameter or key. A string is taken as --vary takes it: "0 to 8 by 2".
    scene, out, set, **options
        As for `run`. `cases` names a CSV file with a row for each case, and
        `converge=True` makes each case a grid study, with the options of `converge`.
    """
    lists = [
        f"{key}={values if isinstance(values, str) else ','.join(map(to_yaml, values))}"
        for key, values in (vary or {}).items()
    ]
    return Sweep(_call("sweep", scene, out, {"vary": lists, "set": overrides_of(set), **options}))


def converge(
    scene: Scene, out: Folder | None = None, set: Settings = None, **options: Any
) -> Study:
    """Runs a scene on finer and finer grids, as `eddyline converge` does.

    Parameters
    ----------
    scene, out, set, **options
        As for `run`, with such options as `grids=4` and `target="0.5%"`.
    """
    return Study(_call("converge", scene, out, {"set": overrides_of(set), **options}))
