"""Every relative link of the manual leads somewhere, and the README leads to every page."""

import re

from support.project import ROOT

PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").glob("*.md"))]


def prose(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text())


def links(page):
    """Pairs of a file and an anchor."""
    for link in re.findall(r"\]\((?!\w+:)([^)\s]+)\)", prose(page)):
        path, _, anchor = link.partition("#")
        yield (page.parent / path).resolve() if path else page, anchor


def anchors(page):
    """As GitHub makes them."""
    return {re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in re.findall(r"(?m)^#+ (.*)", prose(page))}


def test_each_link_resolves():
    broken = [
        f"{page.name}: {target.name}#{anchor}"
        for page in PAGES
        for target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert broken == []


def test_the_readme_or_contributing_links_every_page():
    readme = ROOT / "README.md"
    linked = {target for page in (readme, ROOT / "CONTRIBUTING.md") for target, _ in links(page)}
    assert set(PAGES) - linked <= {readme}
