"""What axe, the accessibility checker, finds on a page."""

from axe_playwright_python.sync_playwright import Axe

# Streamlit puts a <div> between the list of pages and its items, and an app cannot change that.
STREAMLITS_OWN = {"list": "[data-testid=stSidebarNav]", "listitem": "[data-testid=stSidebarNav]"}


def serious_findings(page):
    """A line for each serious or critical fault in the page as it now stands."""
    findings = []
    for rule in Axe().run(page).response["violations"]:
        for node in rule["nodes"]:
            if node["impact"] in ("serious", "critical") and not _is_streamlits_own(page, rule["id"], node):
                findings.append(f"{rule['id']}: {node['html'][:200]} {' '.join(node['failureSummary'].split())}")
    return findings


def _is_streamlits_own(page, rule, node):
    is_within = "([target, place]) => Boolean(document.querySelector(target)?.closest(place))"
    return rule in STREAMLITS_OWN and page.evaluate(is_within, [node["target"][0], STREAMLITS_OWN[rule]])
