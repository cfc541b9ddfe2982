"""From moves to findings: reading, statistics, clusters, fits, plots and the report."""
