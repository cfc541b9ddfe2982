"""How well fitting recovers the bots that made simulated studies of 72 players.

models    how often the true model has the lowest BIC, and how often its intervals cover
types     how often a planted mixture is found, and its players given the right type
bands     how often a study's statistics lie in the band of the bots that made it
minority  the sampled likelihood of the minority model against its exact value
"""

import argparse
from collections import defaultdict

import numpy as np
from joblib import Parallel, delayed
from nashlab.analysis.comparison import compare
from nashlab.analysis.fitting.family import applicable
from nashlab.analysis.fitting.likelihood import hidden_likelihood
from nashlab.analysis.fitting.models import fit_pooled
from nashlab.analysis.fitting.record import Record
from nashlab.analysis.fitting.study import fit_study
from nashlab.analysis.study import Study, sample_of

from bots.engine import Engine
from bots.mixture import read_mixture
from bots.simulation import play_out
from games.chance import GroupKey
from games.design import Design

PLAYERS = 72

MODELS = [
    ("minority_lab", "minority(memory=2, precision=0.5, tremble=0.1)"),
    ("minority_lab", "minority(memory=4, tremble=0.1)"),
    ("minority_lab", "response_mode(0.8, 0.4)"),
    ("market_entry_limited", "reinforcement(initial=8, forgetting=0.1, experimentation=0.1)"),
    ("market_entry_aggregate", "fictitious(recency=0.8, precision=1, tremble=0.05)"),
    ("market_entry_aggregate", "hypothetical(choice=logit, precision=0.1, tremble=0.1)"),
    ("rpsd_unstable_high", "ewa(phi=0.8, delta=0.5, rho=0.6, precision=0.05, tremble=0.05)"),
    ("rpsd_unstable_high", "mixed([0.4, 0.3, 0.2, 0.1])"),
    ("groves_ledyard", "indicator(step=0.3, noise=4, tremble=0.05)"),
    ("dating_two_sided", "bandit(rate=0.1, tremble=0.1)"),
]

MIXTURES = [
    ("minority_lab", "minority(memory=2, tremble=0.1) + response_mode(0.8, 0.3)"),
    ("market_entry_aggregate", "reinforcement(8, 0.1) + fictitious(0.8, 1)"),
    ("rpsd_unstable_high", "fictitious(0.9, 0.2) + response_mode(0.9, 0.2) + nash"),
    ("groves_ledyard", "2*best_response(noise=4) + fixed_bid(noise=4)"),
    ("dating_two_sided", "bandit(tremble=0.2) + reinforcement(10, 0.1)"),
]


def study(preset, bots, seed, players=PLAYERS):
    """Give a simulated sample of the preset's length, and the engine that played it."""
    game = Design(preset, {"bots": bots}).treatments[0].games[0]
    engine = Engine(game, seed, [GroupKey(1, group) for group in range(players // game.seats)])
    return sample_of(play_out(engine)), engine


def true_value(model, parameter, index):
    return model.probabilities_[index] if "[" in parameter.name else getattr(model, parameter.name)


def model_trial(preset, bots, seed, with_rivals):
    sample, _ = study(preset, bots, seed)
    (truth,), record, forms = read_mixture(bots).models, Record(sample), applicable(sample)
    best = fit_pooled(forms.pop(truth.name), record)[0]
    found = {}
    if with_rivals:
        rivals = [fit_pooled(rival, record)[0].bic for rival in forms.values()]
        found["wins"] = best.bic < min(rivals)
    for index, parameter in enumerate(best.family.parameters(best.point)):
        value = true_value(truth, parameter, index)
        below_top = value <= parameter.high or parameter.open_above
        found[f"{parameter.name} covered"] = parameter.low <= value and below_top
        found[f"{parameter.name} mean"] = parameter.estimate
    return found


def types_trial(preset, bots, seed):
    sample, engine = study(preset, bots, seed)
    (fits,) = fit_study(Study([sample]))
    planted = np.array([model.name for model in engine.models])
    names = np.array([kind.family.template.name for kind in fits.types.types])
    given = names[fits.types.membership.argmax(axis=0)]
    is_found = fits.ranked[0].name == "types" and sorted(names) == sorted(planted)
    if len(planted) == 1:
        return {"types win": fits.ranked[0].name == "types"}
    return {"found": is_found, "right": (given == planted[engine.model_of_seat.ravel()]).mean()}


def band_trial(preset, bots, seed):
    return {"inside": compare(study(preset, bots, seed)[0], "", bots)["inside"].mean()}


def minority_errors():
    """Print log-likelihood errors per player. Above memory 3 the reference is sampled too."""
    for memory in range(2, 7):
        bots = f"minority(memory={memory}, tremble=0.1)"
        record = Record(study("minority_lab", bots, 1000, players=20)[0])
        (model,) = read_mixture(bots).models
        reference = hidden_likelihood(model, record, model, particles=100_000)(model)
        errors = hidden_likelihood(model, record, model)(model) - reference
        print(f"{bots}: reference {reference.mean():.1f}, ", end="")
        print(f"error {errors.mean():+.3f} with s.d. {errors.std():.3f}", flush=True)


def report(trial, cases, studies, jobs, *extra):
    for preset, bots in cases:
        tasks = [(preset, bots, 1000 + n, *(rule(n) for rule in extra)) for n in range(studies)]
        values = defaultdict(list)
        for found in Parallel(jobs)(delayed(trial)(*task) for task in tasks):
            for name, value in found.items():
                values[name].append(value)
        print(f"{preset}: {bots}")
        means = (f"{name} {np.mean(of):.3g} (n={len(of)})" for name, of in values.items())
        print("   ", "; ".join(means), flush=True)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("part", choices=["models", "types", "bands", "minority"])
    parser.add_argument("--studies", type=int, default=100)
    parser.add_argument("--contests", type=int, default=10, help="studies that fit all models")
    parser.add_argument("--only", default="", help="cases whose preset or bots hold this text")
    parser.add_argument("--jobs", type=int, default=1)
    options = parser.parse_args()
    models, mixtures = (
        [case for case in cases if options.only in " ".join(case)] for cases in (MODELS, MIXTURES)
    )
    if options.part == "models":
        report(model_trial, models, options.studies, options.jobs, lambda n: n < options.contests)
    elif options.part == "types":
        report(types_trial, mixtures + models[2::2], options.contests, options.jobs)
    elif options.part == "bands":
        report(band_trial, models, options.studies, options.jobs)
    else:
        minority_errors()


if __name__ == "__main__":
    main()
