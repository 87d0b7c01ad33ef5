"""Fills the HTML templates of this folder. Every value is escaped."""

from functools import cache

from jinja2 import Environment, PackageLoader

from losswatch.display import counted, printable
from losswatch.report.charts import WIDTH
from losswatch.severity import WORST_FIRST


def render(template: str, /, **values: object) -> str:
    return _environment().get_template(template).render(values)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("losswatch", "report"),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    environment.globals.update(counted=counted, severities=WORST_FIRST, width=WIDTH)
    return environment
