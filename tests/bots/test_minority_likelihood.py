"""The average over hidden modes, against sums over every pair of modes that a player may hold."""

from itertools import product

import numpy as np
import pytest

from bots.engine import briefing_for
from bots.models import minority_likelihood
from bots.models.minority import Minority
from bots.simulation import play_out
from games.errors import UserError
from tests.support.games import engine_of


class Played:
    """One group's play, with arrays (rounds, seats)."""

    def __init__(self, preset, bots, rounds, seed=1, **settings):
        self.engine = engine_of(preset, seed=seed, bots=bots, rounds=rounds, **settings)
        self.outcomes = play_out(self.engine).outcomes
        self.choice = self.outcomes["action"].astype(int)
        self.counted = np.ones(self.choice.shape, bool)

    def likelihood(self, model, effort=1):
        game = self.engine.game
        started = model.start(briefing_for(model, game, {}), self.engine.chance, game.seats)
        revealed = game.reveal(self.outcomes).items()
        told = {
            key: np.broadcast_to(values, self.choice.shape)[:, None] for key, values in revealed
        }
        return started.hidden_likelihood(told, self.choice, self.counted, effort)

    def summed_over_modes(self, model, seat):
        """The model as its definition has it, for every pair of modes and first history."""
        game, size = self.engine.game, 2**model.memory
        every_mode = np.array(list(product((0, 1), repeat=size)))
        chances = []
        for first_history in range(size):
            history, scores, chance = first_history, np.zeros(len(every_mode)), 1.0
            for index, (count,) in enumerate(self.outcomes["count"]):
                made, prescribed = self.choice[index, seat], every_mode[:, history]
                lead = np.round(scores[:, None] - scores, 9)
                sharp = np.isinf(model.precision)
                first = (1 + (np.sign(lead) if sharp else np.tanh(model.precision * lead / 2))) / 2
                right = prescribed == made
                obeyed = first * right[:, None] + (1 - first) * right
                if self.counted[index, seat]:
                    chance = chance * ((1 - model.tremble) * obeyed + model.tremble / 2)
                scores += self.scores_of_options(count, made, model.own_impact)[prescribed]
                history = (2 * history + (2 * count < game.seats)) % size
            chances.append(np.mean(chance))
        return np.log(np.mean(chances))

    def scores_of_options(self, count, made, own_impact):
        game, signs = self.engine.game, np.array([1, -1])
        attendance = 2 * count - game.seats + own_impact * (signs - signs[made])
        is_linear = game.settings.payoff == "linear"
        return -signs * (attendance / game.seats if is_linear else np.sign(attendance))


@pytest.mark.parametrize("payoff", ["step", "linear"])
@pytest.mark.parametrize("own_impact", [False, True])
@pytest.mark.parametrize(("memory", "precision"), [(1, 0.7), (2, 0.7), (2, float("inf"))])
def test_short_memories_are_exact(memory, precision, own_impact, payoff):
    play = Played("minority_lab", "minority(2, tremble=0.2)", 25, payoff=payoff)
    play.counted[[0, 7, 8], 1] = False
    model = Minority(memory, precision=precision, own_impact=own_impact, tremble=0.15)
    expected = [play.summed_over_modes(model, seat) for seat in range(3)]
    assert play.likelihood(model)(model)[0, :3] == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("bots", ["minority(3, tremble=0.1)", "response_mode"])
def test_memory_three_is_exact_with_enough_draws_and_close_without(bots, monkeypatch):
    play, model = Played("minority_lab", bots, 30, seats=3), Minority(3, precision=2.0, tremble=0.3)
    sampled = play.likelihood(model)(model)[0]
    monkeypatch.setattr(minority_likelihood, "KEPT", 30_000)
    exact = play.likelihood(model, effort=15)(model)[0]
    assert exact[0] == pytest.approx(play.summed_over_modes(model, 0), abs=1e-9)
    assert sampled == pytest.approx(exact, abs=0.25)


def test_the_sampled_likelihood_is_unbiased(monkeypatch):
    play = Played("minority_lab", "minority(2, tremble=0.2)", 12, seats=3)
    model = Minority(2, precision=1.0, tremble=0.3)
    exact, one_stream = play.likelihood(model)(model), np.random.default_rng(5)
    monkeypatch.setattr(minority_likelihood.np.random, "default_rng", lambda _: one_stream)
    ratios = np.exp([play.likelihood(model, effort=1 / 256)(model) - exact for _ in range(60)])
    assert ratios.std() > 0.05
    assert ratios.mean() == pytest.approx(1, abs=3 * ratios.std() / np.sqrt(ratios.size))


@pytest.mark.parametrize("memory", [4, 6])
def test_long_memories_are_near_the_value_from_many_more_draws(memory):
    model = Minority(memory, tremble=0.1)
    play = Played("minority_lab", repr(model), 60, seats=3)
    errors = play.likelihood(model)(model) - play.likelihood(model, effort=8)(model)
    assert abs(errors).mean() < 1


def test_the_last_of_64_histories_is_like_any_other(monkeypatch):
    """Exchanging the options turns history 63, a sign bit, into history 0."""
    play, model = Played("minority_lab", "random", 5, seats=3), Minority(6, tremble=0.2)
    monkeypatch.setattr(minority_likelihood, "KEPT", 8000)
    play.outcomes["count"][:] = 1
    one_way = play.likelihood(model, effort=4)(model)
    play.outcomes["count"][:], play.choice = 2, 1 - play.choice
    assert play.likelihood(model, effort=4)(model) == pytest.approx(one_way)


def test_each_player_can_have_other_parameters():
    play = Played("minority_lab", "minority(3, tremble=0.1)", 20, seats=3)
    likelihood, trembles = play.likelihood(Minority(3)), np.array([[0.1, 0.4, 0.9]])
    together = likelihood(Minority(3, precision=5 * trembles, tremble=trembles))[0]
    for seat, tremble in enumerate(trembles[0].tolist()):
        alone = likelihood(Minority(3, precision=5 * tremble, tremble=tremble))[0]
        assert together[seat] == pytest.approx(alone[seat])


@pytest.mark.parametrize("model", [Minority(7), Minority(modes=3), Minority(random_history=True)])
def test_forms_without_a_likelihood_are_refused(model):
    with pytest.raises(UserError, match="A likelihood needs"):
        Played("minority_lab", "random", 3).likelihood(model)
