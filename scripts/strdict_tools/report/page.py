"""Writes a report as one HTML page that needs no other file and no network."""

import base64
from collections.abc import Mapping, Sequence
from pathlib import Path

import jinja2

from strdict_tools.findings.wording import printable
from strdict_tools.report.document import Section


def report_page(
    title: str, byline: str, sections: Sequence[Section], svgs: Mapping[str, bytes]
) -> str:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    environment.filters["text"] = printable
    environment.filters["kind"] = lambda block: type(block).__name__
    images = {name: base64.b64encode(svg).decode() for name, svg in svgs.items()}
    page = environment.get_template("page.html")
    return page.render(title=title, byline=byline, sections=sections, images=images)
