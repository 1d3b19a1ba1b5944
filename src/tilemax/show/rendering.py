"""Pages from the templates, in which every value is escaped."""

from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from jinja2 import Environment


@cache
def asset(name: str) -> str:
    return files("tilemax.show").joinpath(name).read_text(encoding="utf-8")


@cache
def environment() -> "Environment":
    from jinja2 import Environment, FunctionLoader, StrictUndefined

    return Environment(
        loader=FunctionLoader(lambda name: asset(f"templates/{name}")),
        autoescape=True,
        trim_blocks=True,
        keep_trailing_newline=True,
        undefined=StrictUndefined,
    )


def render(template: str, lang: str, /, **values: object) -> str:
    return environment().get_template(template).render(values, lang=lang, asset=asset)
