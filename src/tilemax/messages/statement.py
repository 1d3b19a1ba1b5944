"""The problem statement of a pack. Backticks mark code."""

from tilemax.messages import Text

NAME = Text("The Largest Tile", "가장 큰 블록")
STORY = (
    Text(
        "Numbered tiles lie on a square grid. You may tilt the grid left, right, up or down, "
        "and every tile then slides that way until the edge or another tile stops it.",
        "정사각형 판 위에 수가 적힌 블록들이 놓여 있다. 판은 왼쪽, 오른쪽, 위, 아래로 기울일 수 "
        "있고, 기울이면 모든 블록이 벽이나 다른 블록에 막힐 때까지 그쪽으로 미끄러진다.",
    ),
    Text(
        "When a tile runs into one with the same number, the two become a single tile with twice "
        "that number. A tile that was made during a tilt does not combine again in that tilt. "
        "Where three or more equal tiles line up, they pair off starting from the edge that they "
        "slide toward. So tilting the row `2 2 2 0 4` to the right gives `0 0 2 4 4`. "
        "No other tiles ever appear, and a tilt that changes nothing is allowed.",
        "수가 같은 블록 둘이 부딪히면 그 두 배가 적힌 블록 하나가 된다. 이렇게 생긴 블록은 다음에 "
        "기울일 때까지 다시 합쳐지지 않는다. 같은 블록이 셋 이상 늘어서 있으면 미끄러지는 쪽 "
        "벽에서부터 둘씩 짝을 짓는다. 예를 들어 `2 2 2 0 4`인 줄을 오른쪽으로 기울이면 "
        "`0 0 2 4 4`가 된다. 새 블록은 생기지 않으며, 아무 변화가 없는 쪽으로 기울여도 된다.",
    ),
    Text(
        "What is the largest number that a tile can show if the number of tilts is at most "
        "{moves}?",
        "판을 {moves}번까지 기울일 수 있을 때, 블록에 적힐 수 있는 가장 큰 수는 얼마일까?",
    ),
)
SECTIONS = {
    Text("Input", "입력"): Text(
        "The first line holds the side length N of the grid, from 1 to 20. Each of the next N "
        "lines holds one row as N integers. An empty cell is 0, and a tile is a power of two from "
        "2 to 1024. There is at least one tile.",
        "첫 줄에는 판의 한 변의 길이 N이 있다. N은 1 이상 20 이하이다. 다음 N줄에는 한 줄에 한 "
        "행씩 정수 N개가 있다. 빈칸은 0이고, 블록은 2부터 1024까지의 2의 거듭제곱이다. 블록은 "
        "하나 이상 있다.",
    ),
    Text("Output", "출력"): Text(
        "Print the largest number that can be reached.", "만들 수 있는 가장 큰 수를 출력한다."
    ),
}
SAMPLE_INPUT = Text("Sample input {number}", "예제 입력 {number}")
SAMPLE_OUTPUT = Text("Sample output {number}", "예제 출력 {number}")
