"""How well fitting recovers the bots that made simulated studies of 72 players.

models     how often the true model has the lowest BIC, also against a mixture of types
intervals  the true model's mean estimates, and how often their 95% intervals cover
types      how often a planted mixture is found, and its players are given the right type
bands      how often a study's statistics lie in the 95% band of the bots that made it
minority   the sampled likelihood of the minority model, against many more draws
"""

import argparse
import re
from collections import defaultdict

import numpy as np
from joblib import Parallel, delayed
from nashlab.analysis.comparison import compare, observed_in
from nashlab.analysis.fitting.family import applicable
from nashlab.analysis.fitting.likelihood import hidden_likelihood
from nashlab.analysis.fitting.mixture import fit_types
from nashlab.analysis.fitting.models import WINNERS_EFFORT, fit_pooled, with_players
from nashlab.analysis.fitting.record import Record
from nashlab.analysis.study import sample_of

from bots.engine import Engine
from bots.mixture import read_mixture
from bots.simulation import play_out
from games.chance import GroupKey
from tests.support.games import game_of

PLAYERS = 72
FIRST_SEED = 1000
REFERENCE_EFFORT = 64

MODELS = [
    ("minority_lab", "minority(memory=2, precision=0.5, tremble=0.1)"),
    ("minority_lab", "minority(memory=4, precision=2, tremble=0.1)"),
    ("minority_lab", "response_mode(0.8, 0.4)"),
    ("market_entry_limited", "reinforcement(8, 0.1, 0.1, tremble=0.05)"),
    ("market_entry_aggregate", "fictitious(0.8, 1, tremble=0.05)"),
    ("market_entry_aggregate", "hypothetical(choice=logit, precision=0.1, tremble=0.1)"),
    ("rpsd_unstable_high", "ewa(0.8, 0.5, 0.6, 0.05, tremble=0.05)"),
    ("rpsd_unstable_high", "mixed([0.4, 0.3, 0.2, 0.1])"),
    ("groves_ledyard", "indicator(0.3, noise=4, tremble=0.05)"),
    ("dating_two_sided", "bandit(0.1, tremble=0.1)"),
]

MIXTURES = [
    ("minority_lab", "minority(memory=3, tremble=0.1) + response_mode(0.8, 0.3)"),
    ("market_entry_aggregate", "reinforcement(8, 0.1) + fictitious(0.8, 1)"),
    ("rpsd_unstable_high", "fictitious(0.9, 0.2) + response_mode(0.9, 0.2) + nash"),
    ("groves_ledyard", "2*best_response(noise=4) + fixed_bid(noise=4)"),
    ("dating_two_sided", "bandit(tremble=0.2) + reinforcement(10, 0.1)"),
]


def study(preset, bots, seed, players=PLAYERS):
    """Give a simulated sample of the preset's length, and the engine that played it."""
    game = game_of(preset, bots=bots)
    engine = Engine(game, seed, [GroupKey(1, group) for group in range(players // game.seats)])
    return sample_of(play_out(engine)), engine


def covers(parameter, value):
    return parameter.low <= value and (value <= parameter.high or parameter.open_above)


def true_value(model, parameter, index):
    return model.probabilities_[index] if "[" in parameter.name else getattr(model, parameter.name)


def switches(variant):
    """Keep what tells a variant apart in any game: numbers stand for parameters that are idle."""
    return {name: value for name, value in variant.items() if not isinstance(value, float)}


def is_variant_of(truth, variant):
    return all(getattr(truth, name) == value for name, value in switches(variant).items())


def contest(sample):
    """Give the best single model, and the best mixture of types."""
    record = Record(sample)
    pooled = [each for forms in applicable(sample).values() for each in fit_pooled(forms, record)]
    types = fit_types([with_players(each) for each in pooled], np.ones(record.players, bool))
    return min(pooled, key=lambda estimate: estimate.bic), types


def model_trial(preset, bots, seed):
    sample, engine = study(preset, bots, seed)
    (truth,), (best, types) = engine.mixture.models, contest(sample)
    is_true = best.family.template.name == truth.name and is_variant_of(truth, best.family.variant)
    return {"wins": is_true, "beats types": best.bic < types.bic}


def interval_trial(preset, bots, seed):
    sample, engine = study(preset, bots, seed)
    (truth,) = engine.mixture.models
    forms = [form for form in applicable(sample)[truth.name] if is_variant_of(truth, form[1])]
    best, found = fit_pooled(forms, Record(sample))[0], {}
    for index, parameter in enumerate(best.family.parameters(best.point)):
        found[f"{parameter.name} mean"] = parameter.estimate
        found[f"{parameter.name} covered"] = covers(parameter, true_value(truth, parameter, index))
    return found


def types_trial(preset, bots, seed):
    sample, engine = study(preset, bots, seed)
    planted, (single, types) = engine.mixture.models, contest(sample)
    true_names = np.array([model.name for model in planted])
    names = np.array([kind.family.template.name for kind in types.types])
    right = names[types.membership.argmax(axis=0)] == true_names[engine.model_of_seat.ravel()]
    is_found = types.bic < single.bic and sorted(names) == sorted(true_names)
    found = {"found": is_found, "players right": right.mean()}
    if is_found:
        found["covered"] = np.mean([covers(*pair) for pair in with_truths(types, engine.mixture)])
    return found


def with_truths(types, planted):
    """Pair the types' parameters with their true values. Shares are dealt, not drawn: skip them."""
    for parameter in types.parameters():
        model, name = re.fullmatch(r"type \d \((\w+).*\): (\w+)", parameter.name).groups()
        if name != "share":
            yield parameter, getattr(next(m for m in planted.models if m.name == model), name)


def band_trial(preset, bots, seed):
    sample, _ = study(preset, bots, seed)
    return {"inside": compare(sample, bots, observed_in(sample))["inside"].mean()}


def minority_trial(preset, bots, seed):
    record, (model,) = Record(study(preset, bots, seed, players=5)[0]), read_mixture(bots).models
    reference = hidden_likelihood(model, record, REFERENCE_EFFORT)(model)
    usual, winners = (hidden_likelihood(model, record, n)(model) for n in (1, WINNERS_EFFORT))
    return {
        "per player": reference.mean(),
        "error": (usual - reference).mean(),
        "winner's error": (winners - reference).mean(),
    }


# Each part's trial, cases and usual number of studies.
PARTS = {
    "models": (model_trial, MODELS, 4),
    "intervals": (interval_trial, MODELS, 40),
    "types": (types_trial, MIXTURES, 4),
    "bands": (band_trial, MODELS + MIXTURES, 20),
    "minority": (
        minority_trial,
        [("minority_lab", f"minority(memory={memory}, tremble=0.1)") for memory in range(2, 7)],
        6,
    ),
}


def report(trial, preset, bots, studies, jobs):
    """Print the mean of everything that the trials found."""
    values, seeds = defaultdict(list), range(FIRST_SEED, FIRST_SEED + studies)
    for found in Parallel(jobs)(delayed(trial)(preset, bots, seed) for seed in seeds):
        for name, value in found.items():
            values[name].append(value)
    means = "; ".join(f"{name} {np.mean(of):.3g}" for name, of in values.items())
    print(f"  {preset}, {bots}\n    {means}", flush=True)


def main():
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.recovery",
        description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("parts", nargs="*", help="default: all")
    parser.add_argument("--studies", type=int, help="for each case; the default suits the part")
    parser.add_argument("--only", default="", help="cases whose preset or bots hold this text")
    parser.add_argument("--jobs", type=int, default=-1, help="default: one per core")
    options = parser.parse_args()
    for name in set(options.parts) - set(PARTS):
        parser.error(f"there is no part {name!r}")
    for name in options.parts or PARTS:
        trial, cases, usual = PARTS[name]
        studies = options.studies or usual
        print(f"{name}: {studies} studies of each case", flush=True)
        for preset, bots in cases:
            if options.only in f"{preset} {bots}":
                report(trial, preset, bots, studies, options.jobs)


if __name__ == "__main__":
    main()
