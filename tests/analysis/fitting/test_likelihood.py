"""The quick routes to a likelihood, against the models as they play, one round after another."""

import dataclasses

import numpy as np
import pytest
from nashlab.analysis.fitting.family import applicable, family_of
from nashlab.analysis.fitting.likelihood import log_likelihoods
from nashlab.analysis.fitting.record import Record
from nashlab.analysis.reading import read_study

import nashlab
from bots.engine import Engine
from bots.mixture import read_mixture
from games.chance import GroupKey
from tests.analysis.fitting.simulated import only_rounds, simulated, with_group
from tests.support.games import ONE_PRESET_PER_RULE, may_be_told

ROUNDS = 7


def looped(model, sample):
    """Let the engine follow each group with the model, and add up each counted player's moves."""
    game = type(sample.game)(sample.game.settings.model_copy(update={"bots": repr(model)}))
    totals = []
    for group in sample.groups:
        engine, total = Engine(game, 1, [GroupKey(int(group.session), 1)]), np.zeros(game.seats)
        for index, counted in enumerate(group.counted):
            outcome = {key: values[..., [index], :] for key, values in group.outcome.items()}
            chances = engine.probabilities()[:, 0]
            (made,) = engine.models[0].briefing.played(engine.advance(outcome))
            for seat in np.flatnonzero(counted):
                total[seat] += np.log(chances[made[seat], seat])
        totals.extend(total[group.counted.any(axis=0)])
    return np.array(totals)


def dimensions(family):
    """A point has an angle for each parameter outside a table, or the share of every choice."""
    return family.size - family.template.table_size() + (family.template.name == "mixed")


def families(sample):
    forms = [form for name, own in applicable(sample).items() if name != "minority" for form in own]
    record = Record(sample)
    return [family_of(*form, record) for form in forms]


@pytest.mark.parametrize("information", ["own", "aggregate"])
@pytest.mark.parametrize("preset", ONE_PRESET_PER_RULE)
def test_every_likelihood_equals_a_plain_loop(preset, information):
    sample, _ = simulated(preset, 2, ROUNDS, "reinforcement(tremble=0.3)", information=information)
    sample, generator = only_rounds(sample, 0, range(1, ROUNDS - 1)), np.random.default_rng(1)
    for family in families(sample):
        players = family.record.players
        points = generator.uniform(0.3, 0.9, (2, players, dimensions(family)))
        if family.template.name == "mixed":
            points /= points.sum(axis=-1, keepdims=True)
        of_each = family.log_likelihoods(points)
        for attempt, player in ((0, 1), (1, players - 1)):
            point = points[attempt, player]
            values = {name: value.tolist() for name, value in family.values_at(point).items()}
            values = {k: tuple(v) if isinstance(v, list) else v for k, v in values.items()}
            expected = looped(dataclasses.replace(family.template, **values), sample)
            assert family.at(point) == pytest.approx(expected), family.template
            assert of_each[attempt, player] == pytest.approx(expected[player]), family.template


@pytest.mark.parametrize("information", ["own", "aggregate"])
@pytest.mark.parametrize("preset", ONE_PRESET_PER_RULE)
def test_models_hear_only_what_the_treatment_showed(preset, information):
    sample, _ = simulated(preset, 1, 3, "random", information=information)
    record = Record(sample)
    for (model, _), *_ in applicable(sample).values():
        for stretch in (record.by_round(model), record.at_once(model), record.windows(model, 1)):
            assert set(stretch.feedback[0]) <= may_be_told(sample.game)
            assert (stretch.briefing.equilibrium is not None) == (model.name == "nash")


def test_models_that_the_treatment_starves_are_not_fitted():
    own, told = (
        applicable(simulated("market_entry_full", 1, 3, "random", information=level)[0])
        for level in ("own", "aggregate")
    )
    assert {"fictitious", "hypothetical", "minority"} <= told.keys() - own.keys()
    assert [model.delta for model, _ in own["ewa"]] == [0]


@pytest.mark.parametrize(("information", "matters"), [("own", False), ("aggregate", True)])
def test_the_moves_of_other_pairs_matter_only_if_they_were_shown(information, matters):
    moves = nashlab.simulate("rps_a", seed=1, rounds=12, bots="random", information=information)
    elsewhere = (moves.seat != 1) & (moves.opponent_seat != 1)
    changed = moves.drop(columns=["payoff", "opponent_action"])
    changed.loc[elsewhere, "action"] = "rock"
    (model,) = read_mixture("fictitious(0.8, 1)").models
    before, after = (
        log_likelihoods(model, Record(read_study(frame).samples[0]))[0, 0]
        for frame in (moves, changed)
    )
    assert (before != after) == matters


def test_stand_ins_and_bots_teach_but_are_not_counted():
    preset, bots = "market_entry_aggregate", "reinforcement(8, 0.1, tremble=0.2)"
    moves = nashlab.simulate(preset, seed=1, rounds=ROUNDS, bots=bots)
    moves["actor"] = np.where(moves.seat <= 2, "human", "bot")
    moves.loc[(moves.seat == 1) & (moves["round"] == 3), "actor"] = "stand_in"
    moves["humans_in_group"] = 2
    (sample,), (model,) = read_study(moves).samples, read_mixture(bots).models
    record = Record(sample)
    assert list(record.moves_of_players) == [ROUNDS - 1, ROUNDS]
    assert log_likelihoods(model, record)[0] == pytest.approx(looped(model, sample))


@pytest.mark.parametrize(("rounds", "moves"), [([1, 2, 5, 6], 3), ([3, 4, 5], 2)])
def test_a_move_that_answers_a_missing_round_is_left_out(rounds, moves):
    sample, _ = simulated("minority_lab", 1, ROUNDS, "random")
    assert set(Record(only_rounds(sample, 0, rounds)).moves_of_players) == {moves}


def test_all_models_of_bids_share_out_one_grid():
    sample, _ = simulated("groves_ledyard", 2, ROUNDS, "indicator(noise=6)")
    grid = np.linspace(0, sample.game.settings.resource, Record(sample).choices)
    group, models = (
        sample.groups[0],
        [f.model_at(np.full(dimensions(f), 0.6)) for f in families(sample)],
    )
    last_only = np.zeros_like(group.counted)
    last_only[-1, 0] = True
    chances = []
    for bid in [*grid, grid[5] + 1]:
        group.outcome["action"][-1, 0] = bid
        record = Record(with_group(sample, 0, counted=last_only))
        chances.append([np.exp(log_likelihoods(model, record)[0, 0]) for model in models])
    assert np.sum(chances[:-1], axis=0) == pytest.approx(np.ones(len(models)))
    assert chances[-1] == pytest.approx(chances[5])
