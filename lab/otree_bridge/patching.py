"""The one way in which the bridge alters oTree."""


def replace(owner: object, name: str, value: object) -> None:
    """Replace an attribute. A name that oTree has dropped stops the start, not a session."""
    if not hasattr(owner, name):
        raise RuntimeError(f"oTree has no {name} in {owner!r}: install the pinned version.")
    setattr(owner, name, value)
