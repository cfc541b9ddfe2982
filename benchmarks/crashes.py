"""Kills the server at random moments of play: `python -m benchmarks.crashes`."""

import argparse
import tempfile
from contextlib import ExitStack

from tqdm import tqdm

from tests.support.crashes import play_through
from tests.support.postgres import PostgresCluster
from tests.support.server import LabServer


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--postgres", action="store_true", help="and crash it every fifth time")
    options = parser.parse_args()
    with ExitStack() as running:
        folder = running.enter_context(tempfile.TemporaryDirectory())
        cluster = running.enter_context(PostgresCluster()) if options.postgres else None
        server = running.enter_context(LabServer(folder, cluster and cluster.new_database()))
        disruptions = [server.restart] * options.kills
        if cluster:
            for position in range(options.kills, 0, -5):
                disruptions.insert(position, cluster.restart)
        moves = play_through(server, tqdm(disruptions))
    print(f"{len(disruptions)} crashes, {moves} moves by people: none lost, no result changed.")


if __name__ == "__main__":
    main()
