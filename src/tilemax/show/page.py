"""The steps as one animated page that needs no other file."""

import json
from importlib.resources import files
from string import Template

from tilemax.messages import drawing
from tilemax.show.palette import colours_of
from tilemax.show.steps import ARROWS, Story


def asset(name: str) -> str:
    return files("tilemax.show").joinpath(name).read_text(encoding="utf-8")


def draw_page(story: Story, lang: str = "en") -> str:
    labels = {name: text.say(lang) for name, text in drawing.PLAYER.items()}
    values = sorted({tile.value for step in story.steps for tile in step.tiles})
    data = {
        "labels": labels,
        "size": story.size,
        "colours": {value: colours_of(value) for value in values},
        "steps": [
            {"caption": step.caption(lang), "arrow": ARROWS.get(step.move), "tiles": step.tiles}
            for step in story.steps
        ],
    }
    return Template(asset("page.html")).substitute(
        labels,
        lang=lang,
        headline=story.headline(lang),
        style=asset("theme.css") + asset("page.css"),
        script=asset("page.js"),
        story=json.dumps(data, separators=(",", ":")),
    )
