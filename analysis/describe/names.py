"""Short names for a study's samples."""

from collections import Counter
from collections.abc import Iterator, Sequence

from games.syntax import split_outside_brackets

from ..study import Population, Sample, Study
from .portraits import portrait_of


def sample_names(study: Study) -> dict[Sample, str]:
    """Name each sample by what tells it apart from the others, or else by its treatment."""
    names = {sample: joined(traits) for sample, traits in sample_traits(study).items()}
    uses = Counter(names.values())
    return {
        sample: name if uses[name] == 1 else f"{name} ({sample.preset}, {sample.label})"
        for sample, name in names.items()
    }


def sample_traits(study: Study) -> dict[Sample, list[str]]:
    """Give the parts of each sample's name. That bots sat among people is never left unsaid."""
    traits = {sample: list(_traits(sample)) for sample in study.samples}
    shared = set.intersection(*map(set, traits.values()))
    own = {
        sample: [trait for trait in each if trait not in shared] or [*_treatment(sample)]
        for sample, each in traits.items()
    }
    said_anyway = [Population.MIXED.value] * (Population.MIXED in shared)
    return {sample: each + said_anyway for sample, each in own.items()}


def joined(traits: Sequence[str]) -> str:
    """Bracket all but the first, so that a name stays whole in a list of names."""
    first, *others = traits
    return f"{first} ({', '.join(others)})" if others else first


def _traits(sample: Sample) -> Iterator[str]:
    yield portrait_of(sample).title.removeprefix("the ")
    yield from _treatment(sample)
    yield sample.population.value


def _treatment(sample: Sample) -> Iterator[str]:
    # A control character would make a figure's SVG unreadable.
    printable = "".join(letter if letter.isprintable() else " " for letter in sample.treatment)
    for part in split_outside_brackets(printable, ","):
        key, _, value = part.partition("=")
        yield {"information": f"{value} information", "preset": value}.get(value and key, part)


def keys_of(sample: Sample) -> dict[str, str]:
    """Give the columns that say which sample a row of a saved table belongs to."""
    return {
        "game": sample.game.name,
        "preset": sample.preset,
        "treatment": sample.treatment,
        "population": str(sample.population),
    }
