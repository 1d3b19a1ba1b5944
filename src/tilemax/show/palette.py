"""Tile colours: a light turn of the colour wheel up to 128, then a deep one."""

INK = "#1b2230"
LIGHT = ("#dfeaf6", "#b5dde8", "#8fd3bd", "#bcdd7e", "#f2dc6b", "#f6b26b", "#f0917f")
DEEP = (
    *("#c03a74", "#8e4bb5", "#4f5ac9", "#1a6fa8", "#0d786c"),
    *("#48751d", "#8f5f08", "#b23c22", "#5c5478"),
)
COLOURS = [(fill, INK) for fill in LIGHT] + [(fill, "#ffffff") for fill in DEEP]


def colours_of(tile: int) -> tuple[str, str]:
    """The tile's fill, and the colour of its digits."""
    return COLOURS[(tile.bit_length() - 2) % len(COLOURS)]
