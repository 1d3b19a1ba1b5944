"""The words around drawn boards."""

from tilemax.messages import Listing, Text

DIRECTION = {
    "L": Text("left", "왼쪽"),
    "R": Text("right", "오른쪽"),
    "U": Text("up", "위"),
    "D": Text("down", "아래"),
}
START = Text("start", "시작")
COLUMNS = Text("columns {first}-{last}", "열 {first}-{last}")
LEGEND = Text("+ merged   * largest", "+ 합쳐짐   * 최댓값")
MERGED = Text("merged", "합쳐짐")
LARGEST = Text("largest", "최댓값")
AFTER_ONE_MOVE = Text("{tile} after {moves} move", "{moves}번 움직여 {tile}")
AFTER_MOVES = Text("{tile} after {moves} moves", "{moves}번 움직여 {tile}")
NOT_PROVED_BEST = Text("{headline} (not proved best)", "{headline} (최선인지는 증명되지 않음)")

PLAYER = {
    "back": Text("Back", "이전"),
    "play": Text("Play", "재생"),
    "pause": Text("Pause", "멈춤"),
    "next": Text("Next", "다음"),
    "previous_step": Text("Previous step", "이전 단계"),
    "next_step": Text("Next step", "다음 단계"),
    "step": Text("Step", "단계"),
    "moves": Text("Moves", "이동"),
    "controls": Text("Controls", "조작"),
    "largest_tile": Text("largest tile", "가장 큰 블록"),
    "trail": Text(
        "Pick out the tiles that end up in the winning tile", "가장 큰 블록에 합쳐질 블록만 강조"
    ),
    "zoom": Text(
        "Large tiles (Tab to the board to scroll it)",
        "크게 보기 (Tab으로 보드에 가면 방향키로 스크롤)",
    ),
    "feeds": Text("ends up in the winning tile", "가장 큰 블록에 합쳐질 블록"),
    "merged": Text("merged in this move", "이번 이동에서 합쳐진 블록"),
    "wins": Text("the winning tile", "가장 큰 블록"),
    "keys": Text(
        "Keys: the arrows step, Space plays, Home and End jump.",
        "방향키로 한 단계씩 움직이고, 스페이스로 재생하고, Home과 End로 처음과 끝으로 갑니다.",
    ),
    "no_script": Text(
        "This page needs JavaScript to draw the board.", "보드를 그리려면 JavaScript가 필요합니다."
    ),
}


def names_of(directions: str) -> Listing:
    return Listing(DIRECTION[direction] for direction in directions)
