"""The console's addresses. All need the admin login. Importing this adds them."""

from lab import otree_bridge as bridge
from lab.console import pages, report_pages, sockets
from lab.console.reports import reports

_SESSION = "/console/{session}"

bridge.add_page("/console", pages.session_list, admin=True)
bridge.add_page(_SESSION, pages.console, admin=True)
bridge.add_page(f"{_SESSION}/projector", pages.projector, admin=True)
bridge.add_page(f"{_SESSION}/join", pages.join_link, admin=True)
bridge.add_page(f"{_SESSION}/rejoin/{{participant}}", pages.rejoin_link, admin=True)
bridge.add_page(f"{_SESSION}/download", pages.download, admin=True)
bridge.add_page(f"{_SESSION}/report", report_pages.progress, admin=True)
bridge.add_page(f"{_SESSION}/report", report_pages.make, admin=True, methods=["POST"])
bridge.add_page(f"{_SESSION}/report/stop", report_pages.stop, admin=True, methods=["POST"])
bridge.add_page(f"{_SESSION}/report/{{path:path}}", report_pages.file, admin=True)
bridge.add_socket(f"{_SESSION}/socket", sockets.serve_console, admin=True)
bridge.add_socket(f"{_SESSION}/projector/socket", sockets.serve_projector, admin=True)
bridge.on_delete(reports.delete)
bridge.on_shutdown(reports.stop_all)
