"""Two-dimensional incompressible flow, stepped and steered from Python.

Examples
--------
>>> import eddyline
>>> sim = eddyline.Simulation("cylinder-jets")
>>> sim.advance(0.5)
>>> sim.parameters["Q"] = 0.005
>>> sim.step(10)
>>> drag = sim.forces["cylinder"].cd
"""

from importlib.util import find_spec

from _eddyline.core import Diverged, ResourceError, Saved, SceneError
from _eddyline.core import version as __version__

from eddyline._array import Array
from eddyline._commands import converge, run, sweep
from eddyline._flows import Batch, Simulation
from eddyline._readings import Forces, Probe
from eddyline._results import Results, Study, Sweep
from eddyline._results import open as open  # and not in __all__, to spare the built-in one
from eddyline._scenes import SceneWarning

__all__ = [
    "Array",
    "Batch",
    "Diverged",
    "Forces",
    "Probe",
    "ResourceError",
    "Results",
    "Saved",
    "SceneError",
    "SceneWarning",
    "Simulation",
    "Study",
    "Sweep",
    "__version__",
    "converge",
    "run",
    "sweep",
]

if find_spec("gymnasium") is not None:
    # Gymnasium finds "eddyline:CylinderJets-v0" by importing this package.
    from eddyline._cylinder_jets import CylinderJets, VectorCylinderJets
    from eddyline._environments import FlowEnv, VectorFlowEnv

    __all__ += ["CylinderJets", "FlowEnv", "VectorCylinderJets", "VectorFlowEnv"]
else:

    def __getattr__(name: str) -> object:
        if name.endswith(("FlowEnv", "CylinderJets")):
            raise ImportError(f"eddyline.{name} needs Gymnasium: pip install gymnasium")
        raise AttributeError(f"module 'eddyline' has no attribute {name!r}")
