"""The words around drawn boards."""

from tilemax.messages import Text

DIRECTION = {
    "L": Text("left", "왼쪽"),
    "R": Text("right", "오른쪽"),
    "U": Text("up", "위"),
    "D": Text("down", "아래"),
}
START = Text("start", "시작")
COLUMNS = Text("columns {first}-{last}", "열 {first}-{last}")
LEGEND = Text("+ merged   * largest", "+ 합쳐짐   * 최댓값")
