"""How often types of players are found in simulated studies, with and without planted types."""

import argparse
from collections import Counter

from nashlab.analysis.clusters.players import find_types
from nashlab.analysis.study import sample_of

from bots.engine import Engine
from bots.simulation import play_out
from games.chance import GroupKey
from tests.support.games import game_of

DIRECT, CONTRARIAN = "response_mode(0.9, 0.2)", "response_mode(0.2, 0.9)"

CASES = [
    ("minority_lab", "random"),
    ("minority_lab", "response_mode(0.8, 0.3)"),
    ("minority_lab", "fictitious(recency=0.9, precision=3)"),
    ("market_entry_aggregate", "nash"),
    ("rpsd_unstable_high", "nash"),
    ("rpsd_unstable_high", "fictitious(recency=0.9, precision=0.2)"),
    ("groves_ledyard", "best_response(noise=5)"),
    ("groves_ledyard", "reinforcement"),
    ("dating_two_sided", "bandit"),
    ("minority_lab", "minority(memory=3)"),
    ("market_entry_limited", "reinforcement(initial=8)"),
    ("minority_lab", f"{DIRECT} + {CONTRARIAN}"),
    ("minority_lab", "response_mode(0.7, 0.4) + response_mode(0.4, 0.7)"),
    ("minority_lab", "response_mode(0.8, 0.5) + random"),
    ("minority_lab", f"{DIRECT} + minority(memory=3)"),
    ("rpsd_unstable_high", "fictitious(recency=0.9, precision=0.2) + random"),
    ("rpsd_unstable_high", f"{DIRECT} + {CONTRARIAN} + random"),
    ("groves_ledyard", "best_response(noise=3) + random"),
    ("market_entry_aggregate", f"{DIRECT} + nash"),
    ("dating_paper", "bandit + random"),
]


def types_found(preset, bots, players, rounds, seed):
    game = game_of(preset, bots=bots, rounds=rounds)
    groups = [GroupKey(1, group) for group in range(players // len(game.seats_for_people))]
    return find_types(sample_of(play_out(Engine(game, seed, groups))))[0].count


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--studies", type=int, default=50)
    parser.add_argument("--players", type=int, default=72)
    parser.add_argument("--rounds", type=int, default=80)
    options = parser.parse_args()
    for preset, bots in CASES:
        counts = Counter(
            types_found(preset, bots, options.players, options.rounds, seed)
            for seed in range(1000, 1000 + options.studies)
        )
        found = ", ".join(f"{types} in {studies}" for types, studies in sorted(counts.items()))
        print(f"{preset:24}{bots:62}types: {found}", flush=True)


if __name__ == "__main__":
    main()
