"""What the tests of the package share. They run on a GPU if there is one, and else on the CPU."""

import contextlib
import copy
import resource
import tempfile
import unittest
import warnings

import eddyline
import numpy as np

CHANNEL = {
    "parameters": {"U": 1, "nu": 0.01, "R": 0.2, "jet": 0, "N": 32},
    "domain": {"x": [0, 4], "y": [0, 2], "cells": ["2*N", "N"]},
    "fluid": {"viscosity": "nu"},
    "reference": {"velocity": 1},
    "boundaries": {"left": {"type": "inflow", "u": "U"}, "right": "outflow"},
    "bodies": [
        {
            "name": "rod",
            "circle": {"center": [1, 0.9], "radius": "R"},
            "surface": {"normal": "jet*(y > 1)"},
        }
    ],
    "probes": {"wake": [2, 1], "side": [1, 1.5]},
    "time": {"end": 1},
}


def channel(**keys):
    return copy.deepcopy(CHANNEL) | keys


def has_gpu():
    return eddyline.Simulation(CHANNEL).backend == "cuda"


def state_of(flow):
    return [np.array(part) for part in flow.state]


def resident_bytes():
    with open("/proc/self/statm") as file:
        return int(file.read().split()[1]) * resource.getpagesize()


class Case(unittest.TestCase):
    """In a new folder, and deaf to the warnings that such coarse grids draw."""

    def setUp(self):
        self.enterContext(contextlib.chdir(self.enterContext(tempfile.TemporaryDirectory())))
        self.enterContext(warnings.catch_warnings())
        warnings.simplefilter("ignore", eddyline.SceneWarning)

    def assert_same(self, first, second):
        for one, other in zip(first, second, strict=True):
            np.testing.assert_array_equal(one, other)
