import gc
import importlib.util
import unittest

import eddyline
import numpy as np
import torch
from support import Case, channel, has_gpu, state_of

ON_GPU = has_gpu()
needs_torch_there = unittest.skipIf(ON_GPU and not torch.cuda.is_available(), "PyTorch has no CUDA")


def divergence(sim):
    u, v, _ = state_of(sim)
    return np.abs(np.diff(u, axis=1) + np.diff(v, axis=0)).max()


class Sharing(Case):
    def test_numpy_reads_fields_and_writes_the_state(self):
        sim = eddyline.Simulation(channel(bodies=[]))
        u, v, p = sim.state
        self.assertEqual((u.shape, v.shape, p.shape), ((32, 65), (33, 64), (32, 64)))
        u[8:16, 20:30] += 1
        self.assertGreater(divergence(sim), 0.9)
        sim.project()
        self.assertLess(divergence(sim), 1e-4)
        np.testing.assert_allclose(sim.field("u"), (u[:, 1:] + u[:, :-1]) / 2, atol=1e-6)
        np.testing.assert_array_equal(np.from_dlpack(u, device="cpu"), u.padded()[:, :65])
        np.testing.assert_allclose(sim.x, np.arange(64) / 16 + 1 / 32)

    def test_a_value_that_is_no_number_is_told(self):
        sim = eddyline.Simulation(channel())
        sim.state.u[20, 40] = np.nan
        self.assertRaisesRegex(eddyline.Diverged, "not a finite number", sim.project)

    def test_a_high_level_keeps_its_digits(self):
        high = {"boundaries.right": {"type": "pressure", "p": 1e7}}
        low = {"boundaries.right": {"type": "pressure", "p": 0}}
        fields = [eddyline.Simulation(channel(), one).field("p") for one in (high, low)]
        wet = eddyline.Simulation(channel()).field("solid") < 1
        np.testing.assert_allclose(fields[0][wet] - 1e7, fields[1][wet], atol=1e-4)

    @needs_torch_there
    def test_torch_has_the_solvers_own_memory(self):
        sim = eddyline.Simulation(channel())
        u = torch.from_dlpack(sim.state.u)
        self.assertEqual(u.device.type, sim.backend)
        self.assertGreater(u.stride(0), u.shape[1])
        sim.step(3)
        np.testing.assert_array_equal(u.cpu(), sim.state.u)
        u[4, 40] = 7
        self.assertEqual(sim.state.u[4, 40], 7)
        field = sim.field("vorticity")
        self.assertEqual(torch.from_dlpack(field).data_ptr(), torch.from_dlpack(field).data_ptr())

    @needs_torch_there
    def test_an_array_outlives_its_grid_and_its_simulation(self):
        sim = eddyline.Simulation(channel())
        sim.step(2)
        arrays = [torch.from_dlpack(sim.state.u), torch.from_dlpack(sim.field("p"))]
        expected = [array.cpu().clone() for array in arrays]
        sim.parameters["N"] = 48
        sim.step(2)
        self.assertEqual(sim.state.u.shape, (48, 97))
        del sim
        gc.collect()
        eddyline.Simulation(channel()).step(5)
        self.assert_same([array.cpu() for array in arrays], expected)
        arrays[0].zero_()

    @needs_torch_there
    def test_a_batch_takes_and_gives_arrays_on_its_device(self):
        batch = eddyline.Batch(channel(), 4)
        jets = torch.arange(8.0, device=batch.backend, requires_grad=True)[::2] / 8
        batch.advance(0.1, {"jet": jets})
        self.assertTrue(torch.equal(torch.from_dlpack(batch.parameters["jet"]), jets.double()))
        drag = torch.from_dlpack(batch.forces["rod"].cd)
        np.testing.assert_array_equal(drag.cpu(), batch.forces["rod"].cd)
        batch.restore(batch.save(), mask=drag > drag.mean())

    @unittest.skipUnless(ON_GPU and torch.cuda.is_available(), "there is no GPU")
    def test_work_that_is_queued_on_another_stream_comes_first(self):
        late, prompt = eddyline.Simulation(channel()), eddyline.Simulation(channel())
        prompt.state.v[5:20, 30:40] = 0.5
        prompt.project()
        batch = eddyline.Batch(channel(), 2)
        with torch.cuda.stream(torch.cuda.Stream()):
            v = torch.from_dlpack(late.state.v)
            torch.cuda._sleep(200_000_000)
            v[5:20, 30:40] = 0.5
            del v
            late.project()
            jets = torch.zeros(2, device="cuda")
            torch.cuda._sleep(200_000_000)
            batch.parameters["jet"] = jets.add_(0.25)
        self.assert_same(state_of(late), state_of(prompt))
        self.assertEqual(batch.parameters["jet"][1], 0.25)

    @unittest.skipUnless(ON_GPU and importlib.util.find_spec("cupy"), "there is no CuPy")
    def test_cupy_has_it_too(self):
        import cupy

        sim = eddyline.Simulation(channel())
        cupy.from_dlpack(sim.state.u)[4, 40] = 7
        self.assertEqual(sim.state.u[4, 40], 7)
        sim.advance(0.1, {"jet": cupy.asarray(0.5)})
        self.assertEqual(sim.parameters["jet"], 0.5)

    @unittest.skipUnless(importlib.util.find_spec("jax"), "there is no JAX")
    def test_jax_takes_fields_and_padded_rows(self):
        import jax

        sim = eddyline.Simulation(channel())
        for array in (sim.field("u"), sim.state.u.padded()):
            np.testing.assert_array_equal(jax.dlpack.from_dlpack(array, copy=False), array)
        sim.advance(0.1, {"jet": jax.numpy.ones(1) / 2})
        self.assertEqual(sim.parameters["jet"], 0.5)


if __name__ == "__main__":
    unittest.main()
