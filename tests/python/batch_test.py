import unittest

import eddyline
import numpy as np
from support import Case, channel, resident_bytes, state_of


def member(parts, number):
    return [part[number] for part in parts]


class Members(Case):
    def test_each_has_its_single_runs_result(self):
        settings = {"U": np.linspace(0.5, 2, 12), "R": [0.2] * 10 + [0.3, 0.25], "nu": 0.02}
        jets = np.linspace(-1, 1, 12)
        heated = channel(scalars={"c": {"diffusivity": 0.01, "bodies": {"rod": 1}}})
        for scene in (channel(), heated):
            batch = eddyline.Batch(scene, 12, settings, threads=2)
            batch.advance(0.3, {"jet": jets}, 0.1)
            batch.parameters["U"] = 1.5
            batch.step(5)
            for number in (0, 7, 10):
                own = {"U": settings["U"][number], "R": settings["R"][number], "nu": 0.02}
                sim = eddyline.Simulation(scene, own)
                sim.advance(0.3, {"jet": jets[number]}, 0.1)
                sim.parameters["U"] = 1.5
                sim.step(5)
                self.assert_same(member(state_of(batch), number), state_of(sim))
                self.assertEqual(batch.forces["rod"].cd[number], sim.forces["rod"].cd)
                self.assertEqual(batch.probes["wake"].v[number], sim.probes["wake"].v)
                self.assertEqual(batch.time[number], sim.time)
                np.testing.assert_array_equal(batch.at_probes("p")[number], sim.at_probes("p"))
                np.testing.assert_array_equal(batch.field("p")[number], sim.field("p"))
                np.testing.assert_array_equal(batch.picture(members=number)[0], sim.picture())

    def test_one_that_diverges_stands_until_it_is_restored(self):
        scene = channel(time={"end": 50, "step": 0.03})
        batch, sim = eddyline.Batch(scene, 3), eddyline.Simulation(scene)
        start = batch.save()
        batch.parameters["U"] = [1, 30, 1]
        for flow in (batch, sim):
            flow.advance(3)
        self.assertEqual(batch.diverged.tolist(), [False, True, False])
        np.testing.assert_array_equal(
            batch.forces["rod"].cd, np.array([1, np.nan, 1]) * sim.forces["rod"].cd
        )

        batch.restore(start, mask=batch.diverged)
        self.assertEqual(batch.time[:].tolist(), [3, 0, 3])
        batch.advance(3)
        self.assert_same(member(state_of(batch), 1), state_of(sim))

    def test_all_can_start_from_one_flow_that_is_gone(self):
        sim = eddyline.Simulation(channel())
        sim.advance(0.5, {"jet": 0.2})
        saved = sim.save()
        sim.advance(0.2)
        expected = state_of(sim)
        del sim
        batch = eddyline.Batch(channel(), 9)
        batch.restore(saved)
        batch.advance(0.2)
        self.assert_same(member(state_of(batch), 8), expected)

    def test_what_is_written_to_the_state_counts_once_it_is_projected(self):
        batch, sim = eddyline.Batch(channel(), 2), eddyline.Simulation(channel())
        batch.state.v[1, 5:20, 30:40] = 0.5
        sim.state.v[5:20, 30:40] = 0.5
        for flow in (batch, sim):
            flow.project()
            flow.step(3)
        self.assert_same(member(state_of(batch), 1), state_of(sim))
        self.assertGreater(batch.kinetic_energy[1], batch.kinetic_energy[0])

    def test_bad_input_names_the_member_or_the_count(self):
        with self.assertRaisesRegex(
            eddyline.SceneError, "member 2: .*viscosity must be above zero"
        ):
            eddyline.Batch(channel(), 3, {"nu": [1, 1, -1]})
        self.assertRaisesRegex(
            ValueError, "2 values for 3", eddyline.Batch, channel(), 3, {"U": [1, 2]}
        )
        self.assertRaises(eddyline.ResourceError, eddyline.Batch, channel(), 100_000, {"N": 1000})
        batch = eddyline.Batch(channel(), 2, {"N": [16, 20]})
        self.assertRaisesRegex(eddyline.SceneError, "do not stack", batch.field, "u")
        self.assertRaisesRegex(ValueError, r"not \(2,\)", batch.parameters.update, U=[1, 2, 3])
        double = eddyline.Simulation(channel(), {"solver.precision": "double"})
        self.assertRaisesRegex(eddyline.SceneError, "precision", batch.restore, double.save())

    def test_memory_stays_flat_over_actions_resets_and_rebuilds(self):
        batch = eddyline.Batch(channel(), 8, {"N": 12})
        start = batch.save()
        sizes = []
        for number in range(300):
            batch.advance(0.1, {"jet": np.full(8, number % 7 / 7)})
            batch.field("u"), batch.at_probes("p"), batch.save()
            if number % 10 == 0:
                batch.parameters["R"] = 0.3
            batch.restore(start, mask=np.arange(8) % 3 == number % 3)
            sizes.append(resident_bytes())
        self.assertLess(sizes[-1] - sizes[100], 2e6)


if __name__ == "__main__":
    unittest.main()
