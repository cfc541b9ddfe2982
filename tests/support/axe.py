"""Accessibility checks by axe-core."""

from axe_playwright_python.sync_playwright import Axe


def serious_findings(page):
    """What axe rates serious or critical on the page as it now is, one line each."""
    return [
        f"{violation['id']}: {node['html']}"
        for violation in Axe().run(page).response["violations"]
        for node in violation["nodes"]
        if node["impact"] in ("serious", "critical")
    ]
