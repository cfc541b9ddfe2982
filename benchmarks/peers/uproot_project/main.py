"""An uproot project that commits as durably as nashlab does, and contacts no other host."""

import os

import uproot.deployment as deployment
from uproot.cli import cli
from uproot.server import load_config, uproot_server

deployment.UPSTREAM = False  # Its only outgoing requests, for announcements and praise, ask this.
deployment.ADMINS["admin"] = deployment.auto_login()
deployment.API_KEYS.add(os.environ["BENCHMARK_KEY"])
deployment.DATABASE.get_connection().execute("PRAGMA synchronous = FULL")
load_config(uproot_server, config="minority", apps=["minority"])


@uproot_server.get("/static/favicon.ico")
async def is_up():
    """The launcher asks every server for this address."""


if __name__ == "__main__":
    cli()
