"""What findings about a program's moves, search and scoring say."""

from tilemax.messages import Text

MOVE = Text("Move", "이동")
SEARCH = Text("Search", "탐색")
SCORING = Text("Scoring", "답 구하기")

AT_LINE = Text("line {line}", "{line}번 줄")
AT_LINES = Text("lines {first}-{last}", "{first}~{last}번 줄")
IN_FUNCTION = Text("{name}, {lines}, in {function}:", "{name} {lines}, {function} 함수:")
OUTSIDE_FUNCTIONS = Text("{name}, {lines}:", "{name} {lines}:")

TOWARD = {
    "L": Text("left", "왼쪽으로"),
    "R": Text("right", "오른쪽으로"),
    "U": Text("up", "위로"),
    "D": Text("down", "아래로"),
}
ROW = Text("row {number}", "{number}행")
COLUMN = Text("column {number}", "{number}열")
WRONG_MOVE = Text(
    "Moving {toward} turned {lane} from [{before}] into [{after}]; it should be [{expected}].",
    "{toward} 밀었더니 {lane} [{before}]의 결과가 [{after}]입니다. 맞는 결과는 [{expected}]입니다.",
)
BEFORE = Text("before", "밀기 전")
YOURS = Text("yours", "내 결과")
SHOULD_BE = Text("should be", "맞는 결과")
WRONG_DIRECTIONS = Text("Wrong directions: {directions}.", "틀린 방향: {directions}.")
RIGHT_DIRECTIONS = Text(
    "Correct in every move watched: {directions}.",
    "지켜본 이동이 모두 맞은 방향: {directions}.",
)
TURNED_BACK = Text(
    "Your program rotates the board; it is shown turned back.",
    "프로그램이 보드를 회전하므로, 원래 방향으로 돌려서 보여 줍니다.",
)
MOVES_ARE_RIGHT = Text("Every move watched was correct.", "지켜본 이동은 모두 맞았습니다.")

WRONG_START_AFTER = Text(
    "After trying {direction}, the next move started from the wrong board.",
    "{direction} 방향을 시도한 뒤, 다음 이동이 엉뚱한 보드에서 시작했습니다.",
)
WRONG_START = Text("A move started from the wrong board.", "이동이 엉뚱한 보드에서 시작했습니다.")
STARTED_FROM = Text("started from", "실제 시작")
SHOULD_START_FROM = Text("should be", "맞는 시작")
NEVER_TRIES = Text(
    "The search never moved {directions}, on any board watched.",
    "지켜본 어떤 보드에서도 다음 방향으로는 밀지 않았습니다: {directions}.",
)
STOPS_EARLY = Text(
    "The search stops at depth {depth}, but the problem allows {moves} moves.",
    "{moves}번까지 움직일 수 있는데 탐색이 {depth}번에서 끝납니다.",
)
ONE_MORE_MOVE = Text(
    "It stopped at this board and printed {printed}; moving {toward} makes {tile}.",
    "이 보드에서 멈췄고 출력은 {printed}입니다. 한 번 더 {toward} 밀면 {tile}입니다.",
)
LAST_MOVE_NOT_SCORED = Text(
    "Boards after move {depth} do not count: it reached one with {tile}, but printed {printed}.",
    "{depth}번째 이동 뒤의 보드가 답에 반영되지 않습니다. "
    "{tile} 블록을 만들었는데 출력은 {printed}입니다.",
)
GOES_TOO_DEEP = Text(
    "It printed {printed}, which it made only after {depth} moves; the problem allows {moves}.",
    "출력한 {printed} 블록은 {depth}번 움직인 뒤에야 나왔습니다. "
    "최대 {moves}번만 움직일 수 있습니다.",
)
SKIPS_A_MOVE = Text(
    "It reached this board at depth {depth}, but did not go on {toward}, which leads to {tile}.",
    "깊이 {depth}에서 이 보드까지 왔지만 {toward} 미는 경우를 잇지 않았습니다. "
    "그 길로 가면 {tile}입니다.",
)
REACHED_BUT_PRINTED = Text(
    "Your program did reach this board, with a tile of {tile}, but printed {printed}.",
    "{tile} 블록이 있는 이 보드까지 도달했는데도 출력은 {printed}입니다.",
)
PRINTED_UNREACHED = Text(
    "It printed {printed}, but the largest tile on any board that it reached is {tile}.",
    "출력은 {printed}인데, 도달한 보드에서 가장 큰 블록은 {tile}입니다.",
)
INPUT = Text("input", "입력")
REACHED = Text("reached", "도달한 보드")
NEXT = Text("one move on", "한 번 더 밀면")

NO_BOARD_SEEN = Text(
    "No board could be followed inside your program, so only its answers were compared.",
    "프로그램 안에서 보드를 따라갈 수 없어서 출력만 비교했습니다.",
)
PROBES_FAILED = Text(
    "A copy with probes did not build or run like your program, so only its answers were compared.",
    "관찰용 사본이 원본처럼 빌드되거나 실행되지 않아서 출력만 비교했습니다.",
)
NOTHING_SEEN = Text(
    "Its board was watched, but that did not show the cause.",
    "보드를 지켜보았지만 원인은 드러나지 않았습니다.",
)
