import subprocess
import sys
import unittest
from pathlib import Path

import eddyline
import numpy as np
from support import Case, channel


class Commands(Case):
    def test_a_run_opens_with_either_format_of_fields(self):
        scene = channel(probes={"NA": [2, 1], "-007": [3, 1]})
        for kind in ("npz", "hdf5"):
            output = {"fields": {"every": 0.5, "format": kind}, "mean_fields": {"format": kind}}
            eddyline.run(scene, f"-{kind} x", {"output": output, "U": np.float32(1.5)})
        first, second = eddyline.open("-npz x"), eddyline.open(Path("-hdf5 x"))
        self.assertTrue(first.fields.equals(second.fields))
        self.assertTrue(first.mean_fields.equals(second.mean_fields))
        self.assertEqual(first.fields.t.values.tolist(), [0, 0.5, 1])
        self.assertAlmostEqual(float(first.fields.u.sel(t=1).isel(x=-1).mean()), 1.5, places=4)
        self.assertEqual(set(first.probes["probe"]), {"NA", "-007"})
        self.assertEqual(first.forces["cd"].iloc[-1], first.summary["bodies"]["rod"]["cd"]["last"])
        self.assertEqual(len(first.history), first.summary["steps"] + 1)
        self.assertIn("cp", first.table("surfaces/rod"))

    def test_earlier_results_are_kept_unless_that_is_waived(self):
        eddyline.run(channel())
        self.assertRaisesRegex(eddyline.SceneError, "overwrite", eddyline.run, channel())
        self.assertEqual(eddyline.run(channel(), overwrite=True).path, Path("out/scene"))
        self.assertRaises(eddyline.SceneError, eddyline.open, "out")

    def test_a_blow_up_raises(self):
        with self.assertRaises(eddyline.Diverged):
            eddyline.run(channel(time={"end": 50, "step": 0.2}))

    def test_a_sweep_has_a_row_and_a_folder_for_each_case(self):
        cells = [(32, 16), (40, 20)]
        sweep = eddyline.sweep(channel(), {"U": np.array([1, 2]), "domain.cells": cells})
        self.assertEqual(sweep.table["U"].tolist(), [1, 1, 2, 2])
        last = eddyline.open(sweep.path).cases["0003"].summary
        self.assertEqual(last["cells"], [40, 20])
        self.assertEqual(sweep.table["bodies.rod.cd.mean"][3], last["bodies"]["rod"]["cd"]["mean"])
        with self.assertWarnsRegex(eddyline.SceneWarning, "not all went as asked"):
            failed = eddyline.sweep(channel(), {"nu": "-1, 0.1"}, "other")
        self.assertEqual(failed.table["status"].tolist(), ["failed", "finished"])

    def test_a_study_finds_the_order(self):
        study = eddyline.converge("poiseuille", set={"N": 8}, of=["fluid.flow_rate.mean"])
        flow_rate = eddyline.open(study.path).summary["quantities"]["fluid.flow_rate.mean"]
        self.assertAlmostEqual(flow_rate["order"], 2, delta=0.1)

    def test_the_command_starts_without_numpy(self):
        words = [sys.executable, "-X", "importtime", "-m", "_eddyline", "--version"]
        result = subprocess.run(words, capture_output=True, text=True, check=True)
        self.assertEqual(result.stdout, f"eddyline {eddyline.__version__}\n")
        self.assertNotIn("numpy", result.stderr)

    def test_a_drawing_is_read_by_the_program_beside_the_module(self):
        Path("a.svg").write_text(
            '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 4">'
            '<path d="M1 1h2v2H1z"/></svg>'
        )
        body = {"svg": {"file": Path("a.svg"), "x": [1, 2], "y": [0.5, 1.5]}}
        solid = eddyline.Simulation(channel(bodies=[body])).field("solid")
        self.assertAlmostEqual(np.sum(solid) / 16**2, 0.25, places=3)


if __name__ == "__main__":
    unittest.main()
