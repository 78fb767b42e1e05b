import unittest

import eddyline
import gymnasium
import numpy as np
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import AutoresetMode
from support import Case, channel

TASK = {
    "actions": {"jet": (-1, 1), "U": (1, 2)},
    "interval": 0.1,
    "reward": lambda flow: -flow.mean_forces["rod"].cd,
    "info": lambda flow: {"lift": flow.forces["rod"].cl},
    "warm_up": 0.3,
    "episode": 3,
}


class AnyScene(Case):
    def test_a_vector_is_as_gymnasiums_own_of_single_ones_in_each_mode(self):
        random = np.random.default_rng(1)
        for mode in AutoresetMode:
            ours = eddyline.VectorFlowEnv(channel(), 2, autoreset_mode=mode, **TASK)
            theirs = gymnasium.vector.SyncVectorEnv(
                [lambda: eddyline.FlowEnv(channel(), **TASK)] * 2, autoreset_mode=mode
            )
            np.testing.assert_array_equal(ours.reset(seed=1)[0], theirs.reset(seed=1)[0])
            mask = np.array([False, True])
            for number in range(9):
                actions = random.uniform(-1, 1, (2, 2)).astype(np.float32)
                *own, info = ours.step(actions)
                *expected, expected_info = theirs.step(actions)
                self.assert_same(own, expected)
                self.assertEqual(ours.observation_space.shape, own[0].shape)
                if "final_obs" in expected_info:
                    ended = expected_info["_final_obs"]
                    self.assert_same(info["final_obs"][ended], expected_info["final_obs"][ended])
                if number == 0 or (mode == AutoresetMode.DISABLED and own[3].any()):
                    chosen = mask if number == 0 else own[3]
                    first = (env.reset(options={"reset_mask": chosen})[0] for env in (ours, theirs))
                    np.testing.assert_array_equal(*first)

    def test_a_blow_up_terminates_only_its_own_episode(self):
        task = TASK | {"actions": {"U": (1, 40)}, "interval": 3, "diverged_reward": -7}
        envs = eddyline.VectorFlowEnv(channel(time={"end": 9, "step": 0.03}), 2, **task)
        first, _ = envs.reset()
        seen, rewards, terminated, _, _ = envs.step([[-1], [1]])
        self.assertEqual((terminated.tolist(), rewards[1]), ([False, True], -7))
        self.assertIn(seen, envs.observation_space)
        seen, rewards, terminated, _, _ = envs.step([[-1], [1]])
        self.assertEqual((terminated.any(), rewards[1]), (False, 0))
        np.testing.assert_array_equal(seen[1], first[1])


class CylinderJets(Case):
    def test_gymnasiums_checker_passes(self):
        check_env(gymnasium.make("eddyline:CylinderJets-v0", warm_up=0.1).unwrapped)

    def test_left_alone_it_has_the_benchmarks_drag(self):
        env = gymnasium.make("eddyline:CylinderJets-v0")
        self.assertEqual(env.reset()[0].shape, (151,))
        steps = [env.step(np.zeros(1, np.float32)) for _ in range(80)]
        self.assertEqual([step[3] for step in steps], [False] * 79 + [True])
        _, reward, _, _, info = steps[-1]
        self.assertEqual(reward, -info["cd"] - 0.2 * abs(info["cl"]))
        # Halfway between the extremes of the FEATFLOW benchmark, 3.16426 and 3.22739.
        self.assertAlmostEqual(np.mean([step[4]["cd"] for step in steps]) / 3.1958, 1, delta=0.01)
        self.assertEqual(env.unwrapped.flow.time, 10)

    def test_each_jet_has_its_flow_rate_and_its_lag(self):
        envs = gymnasium.make_vec("eddyline:CylinderJets-v0", num_envs=2, warm_up=0.1)
        self.assertIsInstance(envs.unwrapped.flow, eddyline.Batch)
        envs.reset()
        envs.step(np.array([[5], [-0.5]], np.float32))
        flow = envs.unwrapped.flow
        rates = np.array([0.01, -0.005]) * (1 - np.exp(-0.025 / 0.0047))
        np.testing.assert_allclose(flow.parameters["Q"], rates)
        # What leaves a box around the upper jet, whose lower side lies within the cylinder.
        u, v, _ = map(np.asarray, flow.state)
        left, right = np.searchsorted(flow.x_edges, [0.17, 0.23])
        low, high = np.searchsorted(flow.y_edges, [0.21, 0.27])
        sides = u[:, low:high, right] - u[:, low:high, left]
        leaving = sides @ np.diff(flow.y_edges)[low:high]
        leaving += v[:, high, left:right] @ np.diff(flow.x_edges)[left:right]
        # The cut faces on its sides count as whole ones.
        np.testing.assert_allclose(leaving[0] - leaving[1], rates[0] - rates[1], rtol=0.1)


if __name__ == "__main__":
    unittest.main()
