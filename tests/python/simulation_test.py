import math
import signal
import threading
import time
import unittest
from pathlib import Path

import eddyline
import numpy as np
from support import Case, channel, state_of


class LikeARun(Case):
    def assert_like_its_run(self, scene, sim):
        results = eddyline.run(scene, "out", overwrite=True)
        self.assertEqual(sim.steps, results.summary["steps"])
        last = results.forces.iloc[-1]
        rod = sim.forces["rod"]
        self.assertEqual(
            (rod.cd, rod.cl, rod.moment, rod.y), tuple(last[["cd", "cl", "moment", "y"]])
        )
        self.assertEqual(sim.probes["side"].p, results.probes.iloc[-1]["p"])
        for name in results.fields:
            np.testing.assert_array_equal(sim.field(name), results.fields[name][-1])

    def test_bit_for_bit_with_outputs_events_scalars_and_motion(self):
        fields = {"fields": {"every": 0.25}}
        events = [
            {"t": 0.2, "set": {"U": 1.3, "jet": 0.5}},
            {"t": 0.4, "until": 0.5, "stir": {"at": [2, 1], "radius": 0.3, "velocity": [0, 1]}},
            {"t": 0.6, "set": {"R": 0.25}},
        ]
        moving = channel(output=fields, scalars={"c": {"diffusivity": 0.01, "bodies": {"rod": 1}}})
        moving["bodies"][0]["motion"] = {"y": "0.1*sin(3*t)"}
        for scene in (channel(output=fields), channel(output=fields, events=events), moving):
            by_time, by_steps = eddyline.Simulation(scene), eddyline.Simulation(scene)
            by_time.advance(0.5)
            by_time.advance(0.5)
            self.assert_like_its_run(scene, by_time)
            while by_steps.time < by_steps.end_time:
                by_steps.step()
            self.assert_same(state_of(by_steps), state_of(by_time))

    def test_setting_a_parameter_is_an_event(self):
        sim = eddyline.Simulation(channel(output={"fields": {}}))
        events = []
        for number in range(12):
            sim.step()
            values = {"jet": 0.02 * number, "U": 1 + number / 100} | (
                {"R": 0.3} if number == 7 else {}
            )
            events.append({"t": sim.time, "set": values})
            for name, value in values.items():
                sim.parameters[name] = value
        sim.advance(1 - sim.time)
        self.assert_like_its_run(channel(output={"fields": {}}, events=events), sim)

    def test_a_scenes_event_keeps_what_was_set_before_it(self):
        sim = eddyline.Simulation(channel(events=[{"t": 0.1, "set": {"nu": 0.02}}]))
        sim.parameters["U"] = 2
        sim.advance(0.2)
        self.assertEqual((sim.parameters["U"], sim.parameters["nu"]), (2, 0.02))
        np.testing.assert_allclose(sim.state.u[:, 0], 2)


class Stepping(Case):
    def test_a_vortex_decays_as_it_should_and_past_the_scenes_end(self):
        sim = eddyline.Simulation("taylor-green", {"nu": 0.05, "time.end": 0.25})
        energy = sim.kinetic_energy
        for _ in range(10):
            sim.advance(0.1)
        self.assertEqual(sim.time, 1)
        sim.step(3)
        self.assertAlmostEqual(sim.kinetic_energy / energy, math.exp(-0.2 * sim.time), delta=1e-4)

    def test_parameters_approach_their_goals(self):
        sim = eddyline.Simulation(channel())
        sim.advance(0.3, {"jet": 0.5})
        self.assertEqual(sim.parameters["jet"], 0.5)
        sim.advance(0.2, {"jet": 0}, time_constant=0.1)
        self.assertAlmostEqual(sim.parameters["jet"], 0.5 * math.exp(-2))

    def test_an_approach_gives_the_flow_of_its_expression(self):
        steered = eddyline.Simulation(channel(), {"time.step": 0.01})
        steered.advance(0.3, {"jet": 1}, time_constant=0.1)
        normal = "(1 - exp(-t/0.1))*(y > 1)"
        given = eddyline.Simulation(
            channel(), {"time.step": 0.01, "bodies.rod.surface.normal": normal}
        )
        given.advance(0.3)
        np.testing.assert_allclose(steered.field("v"), given.field("v"), atol=2e-3)
        self.assertAlmostEqual(
            steered.mean_forces["rod"].cl, given.mean_forces["rod"].cl, delta=5e-3
        )

    def test_mean_forces_are_those_of_the_steps_by_their_lengths(self):
        whole, by_steps = eddyline.Simulation(channel()), eddyline.Simulation(channel())
        whole.advance(1)
        impulse = 0
        while by_steps.time < 1:
            by_steps.step()
            impulse += by_steps.forces["rod"].fx * by_steps.dt
        self.assertAlmostEqual(whole.mean_forces["rod"].fx, impulse, places=12)

    def test_a_restored_flow_repeats_here_and_in_another(self):
        sim, other = eddyline.Simulation(channel()), eddyline.Simulation(channel(), {"N": 16})
        sim.advance(0.2, {"jet": 0.3})
        sim.parameters["jet"] = 0.31
        saved = sim.save()
        sim.advance(0.3)
        expected = state_of(sim)
        sim.parameters["R"] = 0.3
        for flow in (sim, other):
            flow.restore(saved)
            self.assertEqual((flow.time, flow.parameters["R"]), (0.2, 0.2))
            flow.advance(0.3)
            self.assert_same(state_of(flow), expected)

    def test_ctrl_c_ends_a_call_and_other_threads_run_meanwhile(self):
        sim = eddyline.Simulation(channel())
        refusals = []

        def interrupt():
            while not refusals:
                time.sleep(0.01)
                try:
                    sim.forces["rod"]
                except RuntimeError as error:
                    refusals.append(str(error))
            signal.raise_signal(signal.SIGINT)

        self.addCleanup(signal.signal, signal.SIGINT, signal.getsignal(signal.SIGINT))
        signal.signal(signal.SIGINT, signal.default_int_handler)
        threading.Thread(target=interrupt).start()
        self.assertRaises(KeyboardInterrupt, sim.advance, 1e9)
        self.assertIn("being stepped", refusals[0])
        reading = sim.probes["wake"]
        sim.restore(sim.save())
        self.assertEqual(sim.probes["wake"], reading)
        self.assertGreater(reading.u, 0)

    def test_a_picture_has_the_keys_of_a_frame(self):
        sim = eddyline.Simulation(channel())
        sim.advance(0.2)
        picture = sim.picture("speed", 200, range=[0, 2], colormap="gray")
        self.assertEqual((picture.shape, picture.dtype), ((100, 200, 4), np.uint8))
        self.assertAlmostEqual(int(picture[50, 190, 0]), 128, delta=20)
        self.assertEqual(sim._repr_png_()[:4], b"\x89PNG")


class Faults(Case):
    def test_a_scenes_fault_has_the_commands_message(self):
        Path("a b.yaml").write_text(
            "domain: {x: [0, 1], y: [0, 1], cels: [8, 8]}\ntime: {end: 1}\n"
        )
        with self.assertRaises(eddyline.SceneError) as own:
            eddyline.Simulation(Path("a b.yaml"))
        with self.assertRaises(eddyline.SceneError) as of_command:
            eddyline.run("a b.yaml")
        self.assertEqual(str(own.exception), str(of_command.exception))
        self.assertRegex(str(own.exception), r"^a b.yaml:1:32: unknown key 'cels'")

    def test_what_is_refused_changes_nothing(self):
        sim, untouched = eddyline.Simulation(channel()), eddyline.Simulation(channel())
        for name, value in (("nu", -1), ("jet", math.nan), ("Jet", 1), ("R", 50)):
            self.assertRaises(eddyline.SceneError, sim.parameters.update, {name: value})
        self.assertRaises(eddyline.SceneError, sim.advance, 1, {"jets": 1})
        self.assertRaises(ValueError, sim.advance, -1)
        self.assertRaisesRegex(KeyError, "did you mean 'rod'", lambda: sim.forces["road"])
        self.assertRaisesRegex(eddyline.SceneError, "no field", sim.field, "colour")
        self.assertRaisesRegex(eddyline.SceneError, "unknown key", sim.picture, colourmap="gray")
        self.assertNotIn("nowhere", sim.probes)
        self.assertEqual(dict(sim.parameters), dict(untouched.parameters))
        for flow in (sim, untouched):
            flow.advance(0.2)
        self.assert_same(state_of(sim), state_of(untouched))

    def test_a_blow_up_raises_until_the_flow_is_restored(self):
        sim = eddyline.Simulation(channel(), {"time": {"end": 50, "step": 0.03}})
        saved = sim.save()
        sim.parameters["U"] = 30
        for call in (lambda: sim.advance(20), sim.step, sim.save):
            self.assertRaises(eddyline.Diverged, call)
        sim.restore(saved)
        sim.advance(0.3)
        self.assertLess(sim.max_speed, 3)

    def test_doubts_are_warnings(self):
        with self.assertWarnsRegex(eddyline.SceneWarning, "outside the domain"):
            eddyline.Simulation(channel(), {"bodies.rod.circle.center": [9, 9]})

    def test_names_stay_text(self):
        name = '=a "b", é'
        sim = eddyline.Simulation(channel(probes={name: [2, 1]}, name="no: #1"))
        self.assertEqual(list(sim.probes), [name])
        self.assertIn("no: #1", repr(sim))


if __name__ == "__main__":
    unittest.main()
