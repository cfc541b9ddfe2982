"""What the experimenter sees: the console and the projector. Importing this adds their routes."""

from lab import otree_bridge as bridge
from lab.console import sockets

bridge.add_socket("/console/{session}/socket", sockets.serve_console, admin=True)
