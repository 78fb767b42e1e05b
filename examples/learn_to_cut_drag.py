"""Learns to cut a cylinder's drag with two jets, by proximal policy optimisation.

python learn_to_cut_drag.py [--members 256] [--rounds 40]
"""

import argparse
import time

import gymnasium
import torch
from torch import Tensor, nn

ACTIONS = 80  # in a round, from each member
DISCOUNT, SMOOTHING, CLIP = 0.98, 0.95, 0.2
DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


def tensor(values: object) -> Tensor:
    return torch.from_dlpack(values).to(DEVICE, torch.float32)


def network() -> nn.Module:
    return nn.Sequential(
        nn.Linear(151, 128), nn.Tanh(), nn.Linear(128, 128), nn.Tanh(), nn.Linear(128, 1)
    )


class Agent(nn.Module):
    def __init__(self, usual: Tensor) -> None:
        super().__init__()
        self.mean, self.spread = usual.mean(0), usual.std(0).mean()
        self.actor, self.critic = network(), network()
        self.log_noise = nn.Parameter(torch.tensor(-1.0))

    def forward(self, pressures: Tensor) -> tuple[torch.distributions.Normal, Tensor]:
        seen = (pressures - self.mean) / self.spread
        policy = torch.distributions.Normal(self.actor(seen), self.log_noise.exp())
        return policy, self.critic(seen)[..., 0]


@torch.no_grad()
def play(agent: Agent | None, actions: int, cells: int = 24) -> tuple[float, Tensor]:
    """The mean drag over the second half, with no noise, and all that was seen."""
    env = gymnasium.make_vec(
        "eddyline:CylinderJets-v0", 1, episode=None, set={"N": cells}, convert=tensor
    )
    seen, drags = [env.reset()[0]], []
    for _ in range(actions):
        pressures, _, _, _, info = env.step(agent(seen[-1])[0].mean if agent else [[0]])
        seen.append(pressures)
        drags.append(info["cd"][0])
    return sum(drags[actions // 2 :]) / (actions - actions // 2), torch.cat(seen)


@torch.no_grad()
def collect(
    agent: Agent, envs: gymnasium.vector.VectorEnv, seen: Tensor, drag: float
) -> tuple[list[Tensor], Tensor, float]:
    """A round of experience, what is seen at its end, and its mean reward."""
    steps = []
    for _ in range(ACTIONS):
        policy, value = agent(seen)
        action = policy.sample()
        before, (seen, reward, *_) = seen, envs.step(action)
        steps.append((before, action, policy.log_prob(action)[:, 0], value, reward + drag))
    pressures, actions, odds, values, rewards = map(torch.stack, zip(*steps, strict=True))
    advantages = torch.zeros_like(values)
    later, gain = agent(seen)[1], 0
    for n in reversed(range(ACTIONS)):
        gain = rewards[n] + DISCOUNT * later - values[n] + DISCOUNT * SMOOTHING * gain
        advantages[n], later = gain, values[n]
    parts = (pressures, actions, odds, advantages, advantages + values)
    return [part.flatten(0, 1) for part in parts], seen, float(rewards.mean()) - drag


def improve(agent: Agent, optimiser: torch.optim.Optimizer, experience: list[Tensor]) -> None:
    for _ in range(8):
        for chosen in torch.randperm(len(experience[0]), device=DEVICE).chunk(16):
            pressures, actions, odds, advantages, returns = (part[chosen] for part in experience)
            advantages = (advantages - advantages.mean()) / advantages.std()
            policy, values = agent(pressures)
            ratio = (policy.log_prob(actions)[:, 0] - odds).exp()
            gain = torch.min(ratio * advantages, ratio.clamp(1 - CLIP, 1 + CLIP) * advantages)
            optimiser.zero_grad()
            (0.5 * (values - returns).square().mean() - gain.mean()).backward()
            optimiser.step()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--members", type=int, default=256)
    parser.add_argument("--rounds", type=int, default=40)
    parser.add_argument("--trial", type=int, default=400, help="actions on which it is judged")
    parser.add_argument("--cells", type=int, nargs="+", default=[24, 48], help="grids for that")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    torch.manual_seed(options.seed)

    began = time.perf_counter()
    drag, usual = play(None, ACTIONS)
    agent = Agent(usual).to(DEVICE)
    optimiser = torch.optim.Adam(agent.parameters(), 3e-4)
    envs = gymnasium.make_vec(
        "eddyline:CylinderJets-v0", options.members, episode=None, convert=tensor
    )
    for number in range(options.rounds):
        if number % 4 == 0:  # the wake takes longer than one round to calm down
            seen, _ = envs.reset()
        experience, seen, reward = collect(agent, envs, seen, drag)
        improve(agent, optimiser, experience)
        print(f"{time.perf_counter() - began:5.0f} s  round {number + 1:3}  reward {reward:.3f}")

    for cells in options.cells:
        free, controlled = (play(one, options.trial, cells)[0] for one in (None, agent))
        print(
            f"{cells} cells across: Cd {free:.3f} -> {controlled:.3f}, {controlled / free - 1:+.1%}"
        )


if __name__ == "__main__":
    main()
