"""Who counts as the experimenter. oTree checks this only in its own views."""

import json
from base64 import b64decode
from urllib.parse import urlsplit

import itsdangerous
from otree import common, settings
from starlette.requests import HTTPConnection
from starlette.types import Scope

from .addresses import configured_url

LOGIN_LASTS_SECONDS = 14 * 24 * 60 * 60  # as in the session middleware that oTree uses

_signer = itsdangerous.TimestampSigner(common._SECRET)


def is_admin(scope: Scope) -> bool:
    """Whether a request or socket carries oTree's login, and was not opened by another site."""
    connection = HTTPConnection(scope)
    return _from_our_pages(connection) and (not settings.AUTH_LEVEL or _logged_in(connection))


def _from_our_pages(connection: HTTPConnection) -> bool:
    origin = connection.headers.get("origin")
    if origin is None:  # a program, or a browser following a link
        return True
    ours = (connection.headers.get("host"), urlsplit(configured_url()).netloc or None)
    return origin.partition("://")[2] in ours


def _logged_in(connection: HTTPConnection) -> bool:
    try:
        signed = _signer.unsign(connection.cookies.get("session", ""), LOGIN_LASTS_SECONDS)
    except itsdangerous.BadSignature:
        return False
    login = json.loads(b64decode(signed)).get(common.AUTH_COOKIE_NAME)
    return bool(login == common.AUTH_COOKIE_VALUE)
