"""What a reader must know about the state of the data, said once however often it occurs."""

from collections.abc import Iterable

EXAMPLES = 5


class Notes:
    """Sentences, each with the places that it applies to."""

    def __init__(self) -> None:
        self._places: dict[str, list[str]] = {}

    def add(self, sentence: str) -> None:
        """Note something about the data as a whole."""
        self._places.setdefault(sentence, [])

    def add_places(self, clause: str, places: Iterable[str]) -> None:
        """Note something that holds in these places, if there are any."""
        for place in places:
            self._places.setdefault(clause, []).append(place)

    def sentences(self) -> list[str]:
        """Write the notes out, with the first few places of each."""
        sentences = []
        for text, places in self._places.items():
            more = f"; and {len(places) - EXAMPLES:,} more" * (len(places) > EXAMPLES)
            sentences.append(f"{text}: {'; '.join(places[:EXAMPLES])}{more}." if places else text)
        return sentences
