"""The folders that commands write, with their tables in pandas and their fields in xarray."""

import importlib
import json
import os
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from _eddyline import core

if TYPE_CHECKING:
    import pandas
    import xarray

# The columns that hold users' names, which may look like numbers or like "NA".
NAME_COLUMNS = ("body", "probe", "scalar", "place", "quantity", "status", "warnings", "message")


def _extra(name: str) -> Any:
    try:
        return importlib.import_module(name)
    except ImportError as error:
        raise ImportError(f"this needs {name}: pip install {name}") from error


def _read_table(path: Path) -> "pandas.DataFrame":
    def name(text: str) -> str:
        """Without the mark that keeps a spreadsheet from running it."""
        return text[1:] if text[:2] in ("'=", "'+", "'-", "'@") else text

    return _extra("pandas").read_csv(
        path, converters=dict.fromkeys(NAME_COLUMNS, name), float_precision="round_trip"
    )


def _read_fields(path: Path) -> "xarray.Dataset":
    if path.suffix == ".npz":
        with np.load(path) as file:
            arrays = dict(file)
    else:
        with _extra("h5py").File(path) as file:
            arrays = {name: file[name][()] for name in file}
    fields = _extra("xarray").Dataset(
        {
            name: (("y", "x"), values.reshape(values.shape[-2:]))
            for name, values in arrays.items()
            if values.ndim >= 2
        },
        {"x": arrays["x"], "y": arrays["y"]},
    )
    return fields.assign_coords(t=arrays["t"].item()) if "t" in arrays else fields


class Folder:
    """A folder of results, at `path`."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path)

    def _json(self, name: str) -> dict[str, Any]:
        return json.loads((self.path / name).read_bytes())

    def __repr__(self) -> str:
        return f"<{type(self).__name__} in {self.path}>"


class Results(Folder):
    """What a run has written. Each part is read when it is first asked for."""

    @cached_property
    def summary(self) -> dict[str, Any]:
        """summary.json: how the run ended, and its statistics."""
        return self._json("summary.json")

    def table(self, name: str) -> "pandas.DataFrame":
        """Any of its CSV files, such as 'rates', 'lines/wake' or 'surfaces/wing'."""
        return _read_table(self.path / f"{name}.csv")

    @cached_property
    def forces(self) -> "pandas.DataFrame":
        """A row for each body and step."""
        return self.table("forces")

    @cached_property
    def probes(self) -> "pandas.DataFrame":
        """A row for each probe and step."""
        return self.table("probes")

    @cached_property
    def history(self) -> "pandas.DataFrame":
        """A row for each step."""
        return self.table("history")

    @cached_property
    def quantities(self) -> "pandas.DataFrame":
        """The scene's results and other derived quantities, with a column for each, by time."""
        return self.table("quantities").pivot(index="t", columns="quantity", values="value")

    def _field_files(self, pattern: str, key: str) -> list[Path]:
        files = [path for path in self.path.glob(pattern) if path.suffix in (".npz", ".h5")]
        if not files:
            raise FileNotFoundError(f"{self.path} has no such fields as npz or hdf5; set {key}")
        return sorted(files)

    @cached_property
    def fields(self) -> "xarray.Dataset":
        """All saved fields, on the axes t, y and x, in memory."""
        moments = map(_read_fields, self._field_files("fields/[0-9]*", "output.fields"))
        return _extra("xarray").concat(list(moments), "t", join="exact")

    @cached_property
    def mean_fields(self) -> "xarray.Dataset":
        """The means and deviations over the statistics window, on the axes y and x."""
        return _read_fields(self._field_files("mean_fields.*", "output.mean_fields")[0])


class Campaign(Folder):
    """A folder of several runs."""

    @cached_property
    def cases(self) -> dict[str, Any]:
        """The Results of each run, or a case's Study, by its folder: '0000', '0001' and so on."""
        folders = sorted(path for path in (self.path / "cases").iterdir() if path.is_dir())
        return {
            path.name: (Study if (path / "convergence.json").is_file() else Results)(path)
            for path in folders
        }


class Sweep(Campaign):
    """What a sweep has written."""

    @cached_property
    def table(self) -> "pandas.DataFrame":
        """results.csv: a row for each case, with the varied keys and its summary's numbers."""
        return _read_table(self.path / "results.csv")


class Study(Campaign):
    """What a grid study has written."""

    @cached_property
    def summary(self) -> dict[str, Any]:
        """convergence.json: the grids, and each quantity's order, limit and uncertainty."""
        return self._json("convergence.json")


def open(path: str | os.PathLike[str]) -> Any:
    """The Results, the Sweep or the Study in a folder.

    Raises
    ------
    SceneError
        If it holds none of them.
    """
    kinds = {"sweep.json": Sweep, "convergence.json": Study, "history.csv": Results}
    for mark, kind in kinds.items():
        if Path(path, mark).is_file():
            return kind(path)
    raise core.SceneError(f"{os.fspath(path)} holds no results of a run, a sweep or a study")
