import re
import subprocess
import sys
import unittest
from pathlib import Path

import h5py
import numpy as np
from support import Case

ROOT = Path(__file__).parents[2]


def example(name, *words):
    words = [sys.executable, "-B", ROOT / "examples" / name, *map(str, words)]
    return subprocess.run(words, stdout=subprocess.PIPE, text=True, check=True).stdout


class Examples(Case):
    def test_learning_runs_to_its_trial(self):
        words = ("--members", 2, "--rounds", 1, "--trial", 8, "--cells", 16)
        said = example("learn_to_cut_drag.py", *words)
        free, controlled = map(float, re.search(r"Cd (\S+) -> (\S+),", said).groups())
        self.assertNotEqual(free, controlled)
        self.assertAlmostEqual(controlled, 3.2, delta=0.3)

    def test_the_best_shape_is_long_and_has_less_drag(self):
        said = example("optimise_a_shape.py", "--cells", 24, "--iterations", 4)
        first, *_, least = map(float, re.findall(r"Cd (?:is )?([\d.]+)", said))
        self.assertLess(least, 0.9 * first)
        length, height = np.ptp(np.loadtxt("shape.csv", delimiter=","), axis=0)
        self.assertGreater(length, 2 * height)

    def test_the_training_set_has_the_vorticity_of_its_velocity(self):
        example("kolmogorov_training_set.py", "--trajectories", 2, "--cells", 64, "--moments", 3)
        with h5py.File("kolmogorov.hdf5") as file:
            self.assertEqual(
                list(file["t0_fields"].attrs["field_names"]), ["pressure", "vorticity"]
            )
            velocity, vorticity = file["t1_fields/velocity"][()], file["t0_fields/vorticity"][()]
        self.assertEqual(velocity.shape, (2, 3, 64, 64, 2))
        u, v = np.fft.fft2(np.moveaxis(velocity, -1, 0))
        waves = 1j * np.fft.fftfreq(64, 1 / 64)
        curl = np.fft.ifft2(waves[:, None] * v - waves * u).real
        np.testing.assert_allclose(curl, vorticity, atol=1e-3)
        self.assertGreater(np.std(vorticity[0] - vorticity[1]), 1)

    def test_the_manuals_python_runs(self):
        for page in ("README.md", "docs/guides/python.md"):
            text = (ROOT / page).read_text()
            blocks = re.findall(r"^```python\n(.*?)^```", text, re.MULTILINE | re.DOTALL)
            self.assertTrue(blocks)
            names = {}
            for block in blocks:
                exec(block, names)


if __name__ == "__main__":
    unittest.main()
