"""What a report says, in English and in Korean."""

LANGUAGES = ("en", "ko")

EXPLANATIONS = {
    "double-merge": (
        "A tile made by a merge merges again in the same move. "
        "Moving 2 2 4 left must give 4 4 0, not 8 0 0.",
        "합쳐져서 생긴 블록이 같은 이동에서 또 합쳐집니다. "
        "2 2 4를 왼쪽으로 밀면 8 0 0이 아니라 4 4 0이 되어야 합니다.",
    ),
    "far-pair-first": (
        "In some directions, usually right and down, pairs are taken from the wrong end. "
        "The pair nearest the wall merges first, so moving 2 2 2 right must give 0 2 4, not 0 4 2.",
        "일부 방향(주로 오른쪽과 아래쪽)에서 반대쪽 끝부터 짝을 짓습니다. "
        "미는 쪽 벽에 가까운 쌍이 먼저 합쳐지므로 "
        "2 2 2를 오른쪽으로 밀면 0 4 2가 아니라 0 2 4입니다.",
    ),
    "no-merge-across-gap": (
        "Equal tiles with empty cells between them do not merge. "
        "Moving 2 0 2 left must give 4 0 0, not 2 2 0.",
        "빈칸을 사이에 둔 같은 블록이 합쳐지지 않습니다. "
        "2 0 2를 왼쪽으로 밀면 2 2 0이 아니라 4 0 0이 되어야 합니다.",
    ),
    "no-slide": (
        "Tiles do not slide all the way to the wall, before or after merging. "
        "Moving 0 2 2 8 left must give 4 8 0 0, with no gap left.",
        "블록이 합쳐지기 전이나 후에 벽까지 끝까지 밀리지 않습니다. "
        "0 2 2 8을 왼쪽으로 밀면 중간에 빈칸 없이 4 8 0 0이 되어야 합니다.",
    ),
    "rigid-pairs": (
        "Only the 1st and 2nd tiles, the 3rd and 4th, and so on can pair. "
        "Moving 4 2 2 left must give 4 4 0, but stays 4 2 2.",
        "첫째와 둘째, 셋째와 넷째처럼 정해진 자리끼리만 합쳐집니다. "
        "4 2 2를 왼쪽으로 밀면 4 4 0이 되어야 하는데 그대로 남습니다.",
    ),
    "too-few-moves": (
        "The search stops before it has made {moves} moves. "
        "Check where the depth starts and ends, and that the board after the last move is scored.",
        "{moves}번을 다 움직이기 전에 탐색이 끝납니다. "
        "깊이의 시작값과 종료 조건, 마지막 이동 뒤에도 최댓값을 구하는지 확인하세요.",
    ),
    "too-many-moves": (
        "The search makes more than {moves} moves. "
        "Check > against >= in the depth test, and use -k 10 if you meant the ten-move problem.",
        "{moves}번보다 많이 움직입니다. "
        "종료 조건의 >와 >=를 확인하고, 10번 움직이는 문제라면 -k 10으로 검사하세요.",
    ),
    "board-not-restored": (
        "The next direction starts from the board that the previous one left behind. "
        "Give each direction its own deep copy, or restore the board after each call.",
        "앞 방향이 바꿔 놓은 보드에서 다음 방향을 시작합니다. "
        "방향마다 보드를 깊은 복사하거나, 재귀 호출이 끝날 때마다 원래대로 되돌리세요.",
    ),
    "max-only-on-merge": (
        "The answer is updated only when two tiles merge, so a tile that never merges is missed. "
        "For the row 8 2 2 the answer is 8, not 4.",
        "블록이 합쳐질 때만 답을 갱신해서, 한 번도 합쳐지지 않는 블록을 놓칩니다. "
        "8 2 2라면 답은 4가 아니라 8입니다.",
    ),
    "stuck-board": (
        "Moves that change nothing are skipped, and the board is scored only after the last move. "
        "Where nothing can move the search never gets that far, so score at every depth.",
        "변화 없는 이동은 건너뛰면서 최댓값은 마지막 깊이에서만 구합니다. "
        "움직일 수 없는 보드에서는 거기까지 가지 못하니 모든 깊이에서 답을 갱신하세요.",
    ),
    "missing-direction": (
        "At least one of the four directions is never played. "
        "Check the loop over directions, and that no two of its branches do the same thing.",
        "네 방향 가운데 한 번도 시도하지 않는 방향이 있습니다. "
        "방향 반복문의 범위와, 두 분기가 같은 일을 하고 있지 않은지 확인하세요.",
    ),
    "never-repeats": (
        "The search never plays the same direction twice in a row. "
        "That can be needed: 2 2 4 takes left and left again to make 8.",
        "같은 방향으로 연달아 미는 경우를 탐색하지 않습니다. "
        "2 2 4는 왼쪽으로 두 번 밀어야 8이 되듯이, 그런 경우도 필요합니다.",
    ),
    "greedy": (
        "At each step only the move that looks best is followed. "
        "A move that gains nothing now can set up a larger merge, so try all four every time.",
        "매번 당장 가장 좋아 보이는 방향 하나만 따라갑니다. "
        "지금은 이득이 없는 이동이 더 큰 블록으로 이어질 수 있으니 네 방향을 모두 시도하세요.",
    ),
    "seen-without-depth": (
        "A board seen before is skipped, even when it now has more moves left. "
        "Store the depth with each visited board, or search breadth first.",
        "이미 본 보드라면 남은 이동 횟수가 더 많아도 건너뜁니다. "
        "방문 기록에 깊이도 함께 저장하거나 BFS로 탐색하세요.",
    ),
    "too-high": (
        "Your program answers too high, and no known mistake explains all its answers. "
        "Look for merges that the rules forbid, tiles left behind as copies, or extra moves.",
        "정답보다 큰 값을 출력하지만, 알려진 실수 하나로는 다 설명되지 않습니다. "
        "규칙에 없는 합치기, 옮긴 뒤 지우지 않은 블록, 이동 횟수 초과를 살펴보세요.",
    ),
    "too-low": (
        "Your program answers too low, and no known mistake explains all its answers. "
        "Look for lost tiles, missed merges, loop bounds, or pruning that cuts the line above.",
        "정답보다 작은 값을 출력하지만, 알려진 실수 하나로는 다 설명되지 않습니다. "
        "사라지는 블록, 빠뜨린 합치기, 반복문 범위, 위 경로를 잘라 내는 가지치기를 살펴보세요.",
    ),
    "high-and-low": (
        "Your program answers too high on some boards and too low on others. "
        "That points to the move itself: compare your board after each move with the ones above.",
        "어떤 보드에서는 정답보다 크고 어떤 보드에서는 작은 값을 출력합니다. "
        "이동 구현이 의심되니, 한 번 밀 때마다의 보드를 위 그림과 비교해 보세요.",
    ),
    "extra-output": (
        "The right answer is there, but among other output, and that is the cause. "
        "Print only the integer, and remove debug output or send it to standard error.",
        "정답은 들어 있지만 다른 출력이 섞여 있어서 틀렸습니다. "
        "정수 하나만 출력하고, 디버그 출력은 지우거나 표준 오류로 보내세요.",
    ),
    "no-output": (
        "Your program printed nothing. Print the answer on standard output.",
        "아무것도 출력하지 않았습니다. 답을 표준 출력으로 내보내세요.",
    ),
    "not-a-number": (
        "The output is not one integer. Print the largest tile and nothing else.",
        "출력이 정수 하나가 아닙니다. 가장 큰 블록의 값만 출력하세요.",
    ),
    "unstable": (
        "Your program answers differently on the same board from run to run. "
        "Look for uninitialised variables, indexes out of range, or randomness.",
        "같은 보드인데도 실행할 때마다 결과가 다릅니다. "
        "초기화하지 않은 변수, 범위를 벗어난 인덱스, 난수 사용을 살펴보세요.",
    ),
}

PHRASES = {
    "AC": (
        "AC: right on all {boards} boards, the slowest in {seconds:.2f} s. "
        "That is good evidence, not proof.",
        "AC: 보드 {boards}개를 모두 맞혔고, 가장 오래 걸린 것은 {seconds:.2f}초입니다. "
        "정답이라는 증명은 아닙니다.",
    ),
    "WA": ("WA: wrong answer on board {boards}.", "WA: {boards}번째 보드에서 틀렸습니다."),
    "RE": (
        "RE: runtime error on board {boards} ({exit}).",
        "RE: {boards}번째 보드에서 런타임 에러가 났습니다 ({exit}).",
    ),
    "TLE": (
        "TLE: over the time limit of {time_limit:g} s on board {boards}.",
        "TLE: {boards}번째 보드에서 제한 시간 {time_limit:g}초를 넘겼습니다.",
    ),
    "MLE": (
        "MLE: over the memory limit of {memory_limit} MB on board {boards}.",
        "MLE: {boards}번째 보드에서 메모리 제한 {memory_limit}MB를 넘겼습니다.",
    ),
    "OLE": (
        "OLE: far too much output on board {boards}.",
        "OLE: {boards}번째 보드에서 출력이 너무 많습니다.",
    ),
    "CE": ("CE: the program does not compile.", "CE: 컴파일에 실패했습니다."),
    "shrunk": ("The smallest failing input found:", "찾아낸 가장 작은 반례:"),
    "unshrunk": (
        "A failing input (a smaller one may exist):",
        "반례 (더 작은 것이 있을 수 있습니다):",
    ),
    "expected": ("Expected:", "정답:"),
    "printed": ("Printed: ", "출력:"),
    "nothing": ("(nothing)", "(없음)"),
    "errors": ("The end of standard error:", "표준 오류의 마지막 부분:"),
    "line": ("How to make {expected}:", "{expected} 만드는 방법:"),
    "no line": ("No move makes a larger tile.", "어떻게 움직여도 더 큰 블록은 만들 수 없습니다."),
    "mistake": ("Likely mistake: {mistake}", "의심되는 실수: {mistake}"),
    "input file": (
        "Note: your program reads input.txt. A judge has no such file, so read standard input.",
        "참고: 프로그램이 input.txt를 읽습니다. "
        "채점 서버에는 이 파일이 없으니 표준 입력을 읽으세요.",
    ),
    "saved": ("Saved the input to {path}", "반례를 저장했습니다: {path}"),
    "building": ("building", "빌드 중"),
    "testing": ("testing", "채점 중"),
    "shrinking": ("shrinking the board", "반례 줄이는 중"),
    "explaining": ("looking for the mistake", "원인 찾는 중"),
}


def say(key: str, lang: str, **values: object) -> str:
    return (PHRASES.get(key) or EXPLANATIONS[key])[LANGUAGES.index(lang)].format(**values)
