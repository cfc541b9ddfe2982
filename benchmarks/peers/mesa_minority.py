"""The minority model in Mesa: an agent for each seat, and a step for each round."""

import mesa

from benchmarks.timing import Timed, cpu_time


class Player(mesa.Agent):
    """Has two response modes, and follows the one that has scored best."""

    def __init__(self, model):
        super().__init__(model)
        self.modes = [self.random.choices((1, -1), k=model.histories) for _ in range(2)]
        self.scores = [0, 0]
        self.action = 0

    def choose(self):
        first, second = self.scores
        best = self.random.getrandbits(1) if first == second else second > first
        self.action = self.modes[best][self.model.history]

    def learn(self, winner):
        history = self.model.history
        self.scores[0] += self.modes[0][history] * winner
        self.scores[1] += self.modes[1][history] * winner


class MinorityGame(mesa.Model):
    def __init__(self, seats, memory, seed):
        super().__init__(seed=seed)
        self.histories = 2**memory
        self.history = self.random.randrange(self.histories)
        self.attendance = 0
        Player.create_agents(self, seats)
        self.datacollector = mesa.DataCollector(model_reporters={"attendance": "attendance"})

    def step(self):
        self.agents.do("choose")
        self.attendance = sum(player.action for player in self.agents)
        winner = 1 if self.attendance < 0 else -1
        self.agents.do("learn", winner)
        self.history = (2 * self.history + (winner == 1)) % self.histories
        self.datacollector.collect(self)


def volatility(seats, memory, rounds, seed):
    game = MinorityGame(seats, memory, seed)
    for _ in range(rounds):
        game.step()
    return sum(value**2 for value in game.datacollector.model_vars["attendance"]) / rounds / seats


def timed(seeds, seats, memory, rounds) -> Timed:
    """Give each session's volatility."""
    volatility(seats, memory, 2, seed=0)
    return cpu_time(lambda: [volatility(seats, memory, rounds, seed) for seed in seeds])
