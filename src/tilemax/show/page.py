"""The steps as one animated page that needs no other file."""

from tilemax.messages import drawing
from tilemax.messages.report import NO_LINE
from tilemax.show.palette import colours_of
from tilemax.show.rendering import render
from tilemax.show.steps import ARROWS, Story

SCRIPT_LABELS = ("play", "pause", "largest_tile")


def draw_page(story: Story, lang: str = "en") -> str:
    is_stuck = len(story.steps) == 1 and story.proved
    return render(
        "player.html",
        lang,
        labels={name: text.say(lang) for name, text in drawing.PLAYER.items()},
        title=story.headline(lang),
        reason=NO_LINE.say(lang) if is_stuck else "",
        story=story_data(story, lang),
    )


def story_data(story: Story, lang: str) -> dict[str, object]:
    values = sorted({tile.value for step in story.steps for tile in step.tiles})
    return {
        "size": story.size,
        "labels": {name: drawing.PLAYER[name].say(lang) for name in SCRIPT_LABELS},
        "looks": {value: (*colours_of(value), written(value)) for value in values},
        "steps": [
            {
                "caption": step.caption(lang),
                "label": f"{step.number} {ARROWS[step.move]}" if step.move else step.caption(lang),
                "tiles": step.tiles,
            }
            for step in story.steps
        ],
    }


def written(tile: int) -> str:
    return str(tile) if tile < 100_000 else f"2^{tile.bit_length() - 1}"
