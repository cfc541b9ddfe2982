"""Times nashlab and its peers on the same work. `docs/performance.md` gives the methods."""
