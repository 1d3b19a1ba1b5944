"""What the report of `check` says, apart from its findings."""

from tilemax.messages import Text

FIRST_BOARD = Text("board 1", "첫 번째 보드")
NTH_BOARD = Text("board {number}", "{number}번째 보드")
ACCEPTED = Text(
    "AC: right on all {boards} boards, the slowest in {seconds:.2f} s. "
    "That is good evidence, not proof.",
    "AC: 보드 {boards}개를 모두 맞혔고, 가장 오래 걸린 것은 {seconds:.2f}초입니다. "
    "정답이라는 증명은 아닙니다.",
)
WRONG_ANSWER = Text("WA: wrong answer on {board}.", "WA: {board}에서 틀렸습니다.")
RUNTIME_ERROR = Text(
    "RE: runtime error on {board} ({exit}).",
    "RE: {board}에서 런타임 에러가 났습니다 ({exit}).",
)
OVER_TIME = Text(
    "TLE: over the time limit of {time_limit:g} s on {board}.",
    "TLE: {board}에서 제한 시간 {time_limit:g}초를 넘겼습니다.",
)
OVER_MEMORY = Text(
    "MLE: over the memory limit of {memory_limit} MB on {board}.",
    "MLE: {board}에서 메모리 제한 {memory_limit}MB를 넘겼습니다.",
)
OVER_OUTPUT = Text(
    "OLE: far too much output on {board}.",
    "OLE: {board}에서 출력이 너무 많습니다.",
)
COMPILE_ERROR = Text("CE: the program does not compile.", "CE: 컴파일에 실패했습니다.")
NOT_CHECKED = Text("JE: the file could not be checked.", "JE: 파일을 채점하지 못했습니다.")
EXIT_CODE = Text("exit code {code}", "종료 코드 {code}")

WINDOWS_CRASH = Text("{crash}, 0x{code:X}", "{crash}, 0x{code:X}")
ACCESS_VIOLATION = Text("access violation", "잘못된 메모리 접근")
STACK_OVERFLOW = Text("stack overflow", "스택 오버플로")
DIVISION_BY_ZERO = Text("division by zero", "0으로 나눔")
INTEGER_OVERFLOW = Text("integer overflow", "정수 오버플로")
ILLEGAL_INSTRUCTION = Text("illegal instruction", "잘못된 명령어")
HEAP_CORRUPTION = Text("heap corruption", "힙 손상")
ABORTED = Text("abort or stack buffer overrun", "abort 또는 스택 버퍼 오버런")
UNCAUGHT_EXCEPTION = Text("uncaught C++ exception", "처리하지 않은 C++ 예외")
BREAKPOINT = Text("breakpoint or failed check", "중단점 또는 검사 실패")
NO_MEMORY = Text("out of memory", "메모리 부족")
MISSING_DLL = Text("a DLL is missing", "DLL을 찾을 수 없음")
WRONG_DLL = Text("a DLL does not fit the program", "DLL이 프로그램과 맞지 않음")

SHRUNK = Text("The smallest failing input found:", "찾아낸 가장 작은 반례:")
UNSHRUNK = Text(
    "A failing input (a smaller one may exist):", "반례 (더 작은 것이 있을 수 있습니다):"
)
EXPECTED = Text("Expected:", "정답:")
PRINTED = Text("Printed: ", "출력:")
NOTHING = Text("(nothing)", "(없음)")
ERRORS = Text("The end of standard error:", "표준 오류의 마지막 부분:")
HOW_TO_MAKE = Text("How to make {expected}:", "{expected} 만드는 방법:")
NO_LINE = Text("No move makes a larger tile.", "어떻게 움직여도 더 큰 블록은 만들 수 없습니다.")
LIKELY_MISTAKE = Text("Likely mistake: {mistake}", "의심되는 실수: {mistake}")
FITS_DIRECTIONS = Text(
    "Its answers are those of a program that makes it when moving {directions}.",
    "다음 방향에서 이 실수를 하는 프로그램과 출력이 같습니다: {directions}.",
)
SAVED = Text("Saved the input to {path}", "반례를 저장했습니다: {path}")
SAVED_PAGE = Text("Saved the report to {path}", "보고서를 저장했습니다: {path}")

BUILDING = Text("building", "빌드 중")
TESTING = Text("testing", "채점 중")
SHRINKING = Text("shrinking the board", "반례 줄이는 중")
WATCHING = Text("watching its board", "보드 지켜보는 중")
EXPLAINING = Text("looking for the mistake", "원인 찾는 중")

TESTING_CUT = Text(
    "The other boards were skipped: {reason}.", "{reason} 나머지 보드는 건너뛰었습니다."
)
SHRINKING_CUT = Text(
    "Shrinking the board was cut short: {reason}.",
    "{reason} 반례를 끝까지 줄이지 못했습니다.",
)
WATCHING_CUT = Text(
    "Watching was cut short, so there may be more to find: {reason}.",
    "{reason} 끝까지 지켜보지 못했습니다. 찾지 못한 문제가 더 있을 수 있습니다.",
)
EXPLAINING_CUT = Text(
    "The comparison with known mistakes was cut short, and rules none out: {reason}.",
    "{reason} 알려진 실수와 끝까지 비교하지 못했습니다. 그중 하나가 원인일 수도 있습니다.",
)
OUT_OF_WORK = Text("it needs more work than its budget", "정해진 작업량을 넘어서")
OUT_OF_TIME = Text("the program's runs took too long", "프로그램 실행이 너무 오래 걸려서")

NO_KNOWN_MISTAKE = Text(
    "No one known mistake explains all its answers.",
    "알려진 실수 하나로는 모든 출력이 설명되지 않습니다.",
)
TOO_HIGH = (
    Text("Its wrong answers were all too high.", "틀린 출력은 모두 정답보다 컸습니다."),
    Text(
        "Look for merges that the rules forbid, tiles left behind as copies, or extra moves.",
        "규칙에 없는 합치기, 옮긴 뒤 지우지 않은 블록, 이동 횟수 초과를 살펴보세요.",
    ),
)
TOO_LOW = (
    Text("Its wrong answers were all too low.", "틀린 출력은 모두 정답보다 작았습니다."),
    Text(
        "Look for lost tiles, missed merges, loop bounds, or pruning that cuts too much.",
        "사라지는 블록, 빠뜨린 합치기, 반복문 범위, 지나친 가지치기를 살펴보세요.",
    ),
)
HIGH_AND_LOW = (
    Text(
        "It answers too high on some boards and too low on others.",
        "어떤 보드에서는 정답보다 크고 어떤 보드에서는 작은 값을 출력합니다.",
    ),
    Text(
        "Print your board after each move, and compare it with `tilemax replay`.",
        "한 번 밀 때마다 보드를 출력해서 `tilemax replay`의 결과와 비교해 보세요.",
    ),
)
EXTRA_OUTPUT = (
    Text(
        "The right answer is there, but among other output.",
        "정답은 들어 있지만 다른 출력이 섞여 있습니다.",
    ),
    Text(
        "Print only the integer, and remove debug output or send it to standard error.",
        "정수 하나만 출력하고, 디버그 출력은 지우거나 표준 오류로 보내세요.",
    ),
)
NO_OUTPUT = (
    Text("Your program printed nothing.", "아무것도 출력하지 않았습니다."),
    Text("Print the answer on standard output.", "답을 표준 출력으로 내보내세요."),
)
NOT_A_NUMBER = (
    Text("The output is not one integer.", "출력이 정수 하나가 아닙니다."),
    Text("Print the largest tile and nothing else.", "가장 큰 블록의 값만 출력하세요."),
)
UNSTABLE = (
    Text(
        "Your program answers differently on the same board from run to run.",
        "같은 보드인데도 실행할 때마다 결과가 다릅니다.",
    ),
    Text(
        "Look for uninitialised variables, indexes out of range, or randomness.",
        "초기화하지 않은 변수, 범위를 벗어난 인덱스, 난수 사용을 살펴보세요.",
    ),
)
