"""Short names for a study's samples."""

from collections import Counter
from collections.abc import Iterator, Sequence

from games.syntax import split_outside_brackets

from ..study import Sample, Study
from .portraits import portrait_of


def sample_names(study: Study) -> dict[Sample, str]:
    """Name each sample by what tells it apart from the others, or else by its treatment."""
    traits = {sample: list(_traits(sample)) for sample in study.samples}
    shared = set.intersection(*map(set, traits.values()))
    names = {
        sample: _joined([trait for trait in own if trait not in shared] or [*_treatment(sample)])
        for sample, own in traits.items()
    }
    uses = Counter(names.values())
    return {
        sample: name if uses[name] == 1 else f"{name} ({sample.preset}, {sample.label})"
        for sample, name in names.items()
    }


def _joined(traits: Sequence[str]) -> str:
    """Bracket all but the first, so that a name stays whole in a list of names."""
    first, *others = traits
    return f"{first} ({', '.join(others)})" if others else first


def _traits(sample: Sample) -> Iterator[str]:
    yield portrait_of(sample).title.removeprefix("the ")
    yield from _treatment(sample)
    yield sample.population


def _treatment(sample: Sample) -> Iterator[str]:
    for part in split_outside_brackets(sample.treatment, ","):
        key, _, value = part.partition("=")
        yield {"information": f"{value} information", "preset": value}.get(key, part)


def keys_of(sample: Sample) -> dict[str, str]:
    """Give the columns that say which sample a row of a saved table belongs to."""
    return {
        "game": sample.game.name,
        "preset": sample.preset,
        "treatment": sample.treatment,
        "population": str(sample.population),
    }
