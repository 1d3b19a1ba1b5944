"""What the web page says. LABELS go into its HTML, so that they are there before Python is."""

from tilemax.messages import Text

FIRST_OF_SEVERAL = Text(
    "The text has {boards} boards; this is the first.", "보드 {boards}개 가운데 첫 번째입니다."
)
SEARCHING = Text(
    "searching: {tile} so far, at most {bound}", "탐색 중: 지금까지 {tile}, 최대 {bound}"
)
LARGEST_TILE = Text("The largest tile is {tile}.", "가장 큰 블록은 {tile}입니다.")
LARGEST_SO_FAR = Text(
    "Stopped, so not proved: the largest tile is at least {tile} and at most {bound}.",
    "탐색을 멈춰서 증명되지 않았습니다. 가장 큰 블록은 {tile} 이상 {bound} 이하입니다.",
)

LABELS = {
    "tagline": Text("Find out why your 2048 solution is wrong", "내 2048 풀이, 어디서 틀렸을까?"),
    "intro": Text(
        "Paste your solution to Baekjoon 12100 or 12094. You get a small failing input, the move "
        "that goes wrong, and its line. Your code never leaves this browser.",
        "백준 12100번이나 12094번 풀이를 붙여 넣으면 작은 반례와 틀린 이동, 그 코드 줄까지 찾아 "
        "줍니다. 코드는 이 브라우저 밖으로 나가지 않습니다.",
    ),
    "check_tab": Text("Check my code", "내 코드 검사"),
    "solve_tab": Text("Solve a board", "보드 풀기"),
    "other_language": Text("한국어", "English"),
    "theme": Text("Light or dark", "밝게 또는 어둡게"),
    "code": Text("Your code", "내 코드"),
    "paste_code": Text(
        "Paste your code here, or drop a file.", "코드를 붙여 넣거나 파일을 끌어다 놓으세요."
    ),
    "language": Text("Language", "언어"),
    "detected": Text("{language} (detected)", "{language} (자동)"),
    "moves": Text("Moves", "이동 횟수"),
    "five_moves": Text("5 (12100)", "5번 (12100)"),
    "ten_moves": Text("10 (12094)", "10번 (12094)"),
    "open_file": Text("Open a file", "파일 열기"),
    "example": Text("Try an example", "예제로 해 보기"),
    "check": Text("Check", "검사하기"),
    "stop": Text("Stop", "멈추기"),
    "stopped": Text("Stopped.", "멈췄습니다."),
    "copy": Text("Copy", "복사"),
    "copied": Text("Copied", "복사했습니다"),
    "no_code": Text("Paste some code first.", "먼저 코드를 붙여 넣으세요."),
    "not_text": Text(
        "That is no source file: it is binary, or larger than 1 MB.",
        "소스 파일이 아닙니다. 바이너리이거나 1MB가 넘습니다.",
    ),
    "loading": Text("loading Python (13 MB, once)", "Python 불러오는 중 (13MB, 처음 한 번)"),
    "loading_compiler": Text(
        "loading the compiler: {done} of {total} MB, once",
        "컴파일러 불러오는 중: {total}MB 중 {done}MB (처음 한 번)",
    ),
    "failed": Text(
        "The page ran into an error; reload it to try again: {error}",
        "페이지에 오류가 생겼습니다. 새로 고친 뒤 다시 해 보세요: {error}",
    ),
    "old_browser": Text(
        "Checking code needs WebAssembly's promise integration (JSPI), which this browser lacks. "
        "Use Chrome or Edge 137, Firefox 153, Safari 27 or later. Solving boards works without it.",
        "코드 검사에는 이 브라우저에 없는 WebAssembly JSPI 기능이 필요합니다. Chrome이나 Edge 137, "
        "Firefox 153, Safari 27 이상을 쓰세요. 보드 풀기는 지금도 됩니다.",
    ),
    "needs_command": Text(
        "{language} cannot run in a browser. On your own computer, in a copy of tilemax:",
        "{language} 코드는 브라우저에서 실행할 수 없습니다. 내 컴퓨터에 tilemax를 내려받고 그 "
        "폴더에서 다음을 실행하세요.",
    ),
    "download_boards": Text(
        "Or download the 100 test boards with their answers (zip)",
        "또는 테스트 보드 100개와 정답 내려받기 (zip)",
    ),
    "empty_result": Text(
        "The verdict and what to fix will appear here.", "판정과 고칠 곳이 여기에 나옵니다."
    ),
    "limits": Text("What this page can miss", "이 페이지가 놓칠 수 있는 것"),
    "limits_text": Text(
        "It does not judge speed, apart from a limit of 10 s a board, nor the memory of "
        "JavaScript. In C and C++, long has 32 bits, there are no exceptions, and a null pointer "
        "or an index out of range may not crash. Python's recursion stops at 3,000 calls. The "
        "command, tilemax check, has none of these limits. AC is evidence, not proof.",
        "속도는 보드 하나에 10초라는 제한만 보고, JavaScript의 메모리는 재지 않습니다. "
        "C와 C++에서는 long이 32비트이고 예외를 쓸 수 없으며, 널 포인터나 "
        "범위를 벗어난 인덱스가 오류를 내지 않을 수 있습니다. "
        "Python의 재귀는 3,000번까지입니다. 명령줄의 tilemax check에는 이런 제약이 "
        "없습니다. AC가 나와도 정답이라는 증명은 아닙니다.",
    ),
    "paste_board": Text("Paste a board, in any form", "보드 붙여 넣기 (형식은 자유)"),
    "type_board": Text("Or type it in", "또는 직접 입력"),
    "size": Text("Size", "크기"),
    "cell": Text("row {row}, column {column}", "{row}행 {column}열"),
    "no_limit": Text("no limit", "제한 없음"),
    "solve": Text("Solve", "풀기"),
    "by_hand": Text("Play by hand", "직접 움직이기"),
    "share": Text("Copy a link", "링크 복사"),
    "empty_solution": Text(
        "The answer and its moves will appear here.", "답과 이동 과정이 여기에 나옵니다."
    ),
    "hand_help": Text(
        "Use the arrow keys, the buttons or a swipe. Backspace undoes a move.",
        "방향키나 버튼을 누르거나 화면을 쓸어 넘기세요. Backspace는 한 번 되돌립니다.",
    ),
    "left": Text("left", "왼쪽"),
    "right": Text("right", "오른쪽"),
    "up": Text("up", "위"),
    "down": Text("down", "아래"),
    "undo": Text("Undo", "되돌리기"),
    "board": Text("The board", "보드"),
    "licences": Text("Licences", "라이선스"),
    "no_tie": Text("tilemax has no tie to Baekjoon.", "tilemax는 백준과 아무 관련이 없습니다."),
}
