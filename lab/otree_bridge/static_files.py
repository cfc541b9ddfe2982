"""Files under /static, from memory. oTree's are read in 4 KB pieces while holding its lock."""

import hashlib
import mimetypes
from functools import lru_cache
from pathlib import Path

from otree.common2 import static_files_app
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from .folders import BRIDGE, PROJECT

# Windows takes these from its registry, where a wrong entry would stop every ES module.
_TYPES = mimetypes.MimeTypes()

_FOLDERS = [
    ("/static/lab/", PROJECT / "lab/static"),
    ("/static/bridge/", BRIDGE / "static"),
    *(("/static/", PROJECT / folder) for folder in static_files_app.all_directories),
]


async def static_file(request: Request) -> Response:
    path = _find(request.scope["path"])
    if path is None:
        return PlainTextResponse("There is no such file.", status_code=404)
    body, etag = _read(path, path.stat().st_mtime_ns)
    # A browser may keep its copy but must ask each time, so it never mixes two versions' modules.
    headers = {"cache-control": "no-cache", "etag": etag}
    if etag in request.headers.get("if-none-match", ""):
        return Response(status_code=304, headers=headers)
    media_type = _TYPES.guess_type(path.name)[0] or "application/octet-stream"
    return Response(body, headers=headers, media_type=media_type)


def _find(url_path: str) -> Path | None:
    for prefix, folder in _FOLDERS:
        if url_path.startswith(prefix):
            try:
                path = (folder / url_path.removeprefix(prefix)).resolve()
                if path.is_relative_to(folder.resolve()) and path.is_file():
                    return path
            except (OSError, ValueError):  # a name that no file can have
                return None
    return None


@lru_cache(maxsize=256)
def _read(path: Path, _modified: int) -> tuple[bytes, str]:
    body = path.read_bytes()
    return body, f'"{hashlib.sha256(body).hexdigest()[:20]}"'
