"""A session's export as one file. Workers run this, so it must not import oTree."""

import io
import tempfile
import zipfile
from pathlib import Path

from records.export import export, read_sessions, write_moves
from records.log import Location
from records.tables import moves


def zipped_export(location: Location, code: str) -> bytes:
    """Give every file of the export, as of this moment."""
    zipped = io.BytesIO()
    with (
        tempfile.TemporaryDirectory() as folder,
        zipfile.ZipFile(zipped, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
    ):
        for path in export(location, Path(folder), [code]):
            archive.write(path, path.name)
    return zipped.getvalue()


def save_moves(location: Location, code: str, path: Path) -> bool:
    """Write a session's moves, and tell whether it has any."""
    parts = [part for record in read_sessions(location, [code]) for part in moves(record)]
    write_moves(parts, path)
    return bool(parts)
