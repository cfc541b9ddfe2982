"""Short names for a study's samples."""

from collections.abc import Callable

from ..study import Sample, Study
from .portraits import portrait_of


def sample_names(study: Study) -> dict[Sample, str]:
    """Name each sample by its treatment, and by whatever else it takes to tell it apart."""
    samples = study.samples
    titles = {sample: portrait_of(sample).title.removeprefix("the ") for sample in samples}

    def varies(key: Callable[[Sample], object]) -> bool:
        return len(set(map(key, samples))) > 1

    several_games, several_populations = varies(titles.get), varies(lambda s: s.population)
    needs_preset = len({(titles[s], s.label) for s in samples}) < len(samples)
    needs_treatment = varies(lambda s: s.treatment) or not (several_games or needs_preset)

    def name(sample: Sample) -> str:
        parts = (
            titles[sample] * several_games,
            sample.preset * needs_preset,
            sample.treatment * needs_treatment,
        )
        return ", ".join(filter(None, parts)) + f" ({sample.population})" * several_populations

    return {sample: name(sample) for sample in samples}


def keys_of(sample: Sample) -> dict[str, str]:
    """Give the columns that say which sample a row of a saved table belongs to."""
    return {
        "game": sample.game.name,
        "preset": sample.preset,
        "treatment": sample.treatment,
        "population": str(sample.population),
    }
