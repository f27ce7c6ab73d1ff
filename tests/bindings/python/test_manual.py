"""The manual's examples, run from its text, and its links."""

import re

import pytest
from conftest import ROOT, follow, page_text

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_tutorial(tmp_path):
    follow(page_text("tutorial.md"), tmp_path)


@pytest.mark.parametrize(
    ("page", "wanted"), [("python.md", "[2. 4. 6.]"), ("fvr-python.md#Rendering", "(240, 320) 1.0")]
)
def test_the_first_program_of_a_page(page, wanted, capsys):
    program = page_text(*page.split("#")).split("```python")[1].split("```")[0]
    exec(program, {})
    assert capsys.readouterr().out == f"{wanted}\n"
    assert f"# {wanted}" in program


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(), flags=re.S)
    for path, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"
    assert page == PAGES[0] or f"docs/{page.name}" in PAGES[0].read_text()
