"""What a reader must know about the state of the data, said once however often it occurs."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from games.arrays import Array

EXAMPLES = 5


class Notes:
    """Sentences, each with the first few places that it applies to."""

    def __init__(self) -> None:
        self._examples: dict[str, list[str]] = {}
        self._totals: Counter[str] = Counter()

    def add(self, sentence: str) -> None:
        """Note something about the data as a whole."""
        self._examples.setdefault(sentence, [])

    def add_places(
        self, clause: str, places: Array | list[Any], say: Callable[[Any], str] = str
    ) -> None:
        """Note something that holds in these places, if there are any. `say` puts one in words."""
        if len(places):
            examples = self._examples.setdefault(clause, [])
            examples += map(say, places[: EXAMPLES - len(examples)])
            self._totals[clause] += len(places)

    def sentences(self) -> list[str]:
        """Write the notes out."""
        sentences = []
        for text, examples in self._examples.items():
            unsaid = self._totals[text] - len(examples)
            more = f"; and {unsaid:,} more" if unsaid else ""
            sentences.append(f"{text}: {'; '.join(examples)}{more}." if examples else text)
        return sentences
