"""The work as each peer would have it. These files run in the peers' own environments."""
