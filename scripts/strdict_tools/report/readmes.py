"""Writes the reference run's findings into the READMEs that quote them."""

from pathlib import Path

from strdict_tools.files import write_atomically
from strdict_tools.report.headline import headline_markdown

ROOT = Path(__file__).parents[3]
REFERENCE = ROOT / "results" / "reference"
_START, _END = "<!-- findings -->\n", "<!-- /findings -->\n"


def current_pages() -> dict[Path, str]:
    """Each README as it should read."""
    findings = {
        ROOT / "README.md": headline_markdown(REFERENCE, "results/reference/charts/", brief=True),
        ROOT / "results" / "README.md": headline_markdown(
            REFERENCE, "reference/charts/", REFERENCE / "system-allocator"
        ),
    }
    return {page: _with_findings(page, text) for page, text in findings.items()}


def _with_findings(page: Path, findings: str) -> str:
    before, rest = page.read_text(encoding="utf-8").split(_START)
    _, after = rest.split(_END)
    return before + _START + findings + _END + after


if __name__ == "__main__":
    for path, content in current_pages().items():
        write_atomically(path, content)
