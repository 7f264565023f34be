"""Checks that any page must pass in Chromium."""

from axe_playwright_python.sync_playwright import Axe

ONLY_VIOLATIONS = {"resultTypes": ["violations"]}
RULES_BY_SCHEME = {"light": {}, "dark": {"runOnly": ["color-contrast", "link-in-text-block"]}}


def accessibility_faults(page):
    """What axe-core finds serious, in light and in dark, and any need to scroll sideways."""
    faults = []
    for scheme, rules in RULES_BY_SCHEME.items():
        page.emulate_media(color_scheme=scheme)
        for fault in Axe().run(page, options=ONLY_VIOLATIONS | rules).response["violations"]:
            if fault["impact"] in ("serious", "critical"):
                faults.append(f"{page.url}, {scheme}: {fault['id']} at {fault['nodes'][0]['html']}")
    if page.evaluate("() => document.documentElement.scrollWidth > innerWidth"):
        faults.append(f"{page.url} is wider than the window")
    return faults
