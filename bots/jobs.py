"""How many processes a simulation or an analysis may use."""

from games.errors import UserError

# Every process imports the libraries anew, which more processes than this do not earn back.
MOST_UNASKED = 4


def processes(jobs: int) -> int:
    """Check `jobs`, where -1 is one per core, up to a few."""
    if jobs < 1 and jobs != -1:
        raise UserError(f"jobs must be at least 1, or -1 for one per core, not {jobs}.")
    if jobs == 1:
        return 1
    from joblib import cpu_count

    return min(MOST_UNASKED if jobs == -1 else jobs, cpu_count())
