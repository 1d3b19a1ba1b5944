"""The Korean for the command's errors, notes and help, by their English.

Their English stands where it is said, as a plain string or a `Phrase`.
"""

from tilemax.errors import Phrase

WORDS = {
    "{count} {noun}": "{noun} {count}개",
    "{count} {noun}s": "{noun} {count}개",
    "row": "행",
    "cell": "칸",
    "move": "이동",
    "a row": "행",
    "a board": "보드",
    "moves": "이동 횟수",
    "boards": "보드 수",
    "threads": "스레드 수",
    "memory (in MB)": "메모리(MB)",
    "the seed": "시드",
    "the target": "목표 블록",
    "the time limit": "제한 시간",
    "the memory limit": "메모리 제한",
    "standard input": "표준 입력",
    "Ctrl-Z and Enter": "Ctrl-Z와 Enter",
    "a number of {bits} bits": "{bits}비트짜리 수",
}

BOARDS = {
    "line {line}: {cause}": "{line}번 줄: {cause}",
    "{path}: {error}": "{path}: {error}",
    "no board in the input": "입력에 보드가 없습니다",
    "a board needs at least one row": "보드에는 행이 하나 이상 있어야 합니다",
    "the board is larger than {size}x{size}": "보드가 {size}x{size}보다 큽니다",
    "{tile} is not a tile (0, or a power of two from 2 to 2^{exponent})": "블록이 될 수 없는 값입니다: {tile} (0이거나, 2부터 2^{exponent}까지의 2의 거듭제곱이어야 합니다)",
    "{tile} ({type}) is not a number": "숫자가 아닙니다: {tile} ({type})",
    "{cell} is not a number": "숫자가 아닙니다: {cell}",
    "{cell} is not a tile": "블록이 될 수 없는 값입니다: {cell}",
    "the board is not square: it has {rows}, and row {number} has {cells}": "보드가 정사각형이 아닙니다: {rows}인데 {number}행은 {cells}입니다",
    "the board is not square: {rows} of {cells}": "보드가 정사각형이 아닙니다: {rows}, 행마다 {cells}",
    "over {size} rows": "행 {size}개 초과",
    "{count} rows": "행 {count}개",
    "{cells} where {needed}": "{needed} {cells}입니다",
    "{rows} where {needed}": "{needed} {rows}입니다",
    "1 is needed": "1개가 필요한데",
    "{count} are needed": "{count}개가 필요한데",
    "1 may be a board's size or only its number in a list": "1이 보드의 크기인지 목록의 번호인지 알 수 없습니다",
    "{size} may be the board's size or its first tile": "보드의 크기인지 첫 블록인지 알 수 없습니다: {size}",
    "{text} is neither a size nor an answer": "크기도 답도 아닌 값입니다: {text}",
    "{text} is not a board size (1 to {size})": "보드의 크기는 1부터 {size}까지입니다: {text}",
    "{text} stands between a list's rows": "리스트의 행 사이에 다른 내용이 있습니다: {text}",
    "the brackets on this line hold too much that is not a row": "이 줄의 괄호 안에 행이 아닌 내용이 너무 많습니다",
    "a list has a comma with no number before it": "리스트에서 쉼표 앞에 숫자가 없습니다",
    "it is unclear which empty columns belong to the board": "빈 열 가운데 어느 것이 보드에 속하는지 알 수 없습니다",
    "the input is larger than {most} MB": "입력이 {most}MB를 넘습니다",
    "a number has over {max_digits} digits": "{max_digits}자리가 넘는 숫자가 있습니다",
    "lists are nested over {max_nesting} deep": "리스트가 {max_nesting}겹 넘게 중첩되어 있습니다",
    "the input is binary data, not text": "입력이 텍스트가 아니라 바이너리입니다",
    "{binary} (or UTF-16 without a byte-order mark)": "{binary} (BOM이 없는 UTF-16일 수도 있습니다)",
    "binary data, or text that is not UTF-8, UTF-16 or CP949": "바이너리이거나, 인코딩이 UTF-8, UTF-16, CP949가 아닙니다",
    '"{word}" is not a move: use letters (LURD), words (left,up) or arrows': '이동 방향이 아닙니다: "{word}". 글자(LURD)나 낱말(왼쪽,위), 화살표로 적으세요',
}

ARGUMENTS = {
    "{name} must be a whole number from {least}, not {value}": "{name}: {least} 이상의 정수여야 하는데 {value}입니다",
    "{name} must be a number of seconds above 0, not {value}": "{name}: 0초보다 커야 하는데 {value}입니다",
    "moves must be from 1 to {most} here, not {count}": "여기서는 이동 횟수가 1부터 {most}까지여야 하는데 {count}입니다",
    "moves must be at most {most} here, not {moves}": "여기서는 이동 횟수가 {most} 이하여야 하는데 {moves}입니다",
    "the target must be a power of two, not {tile}": "목표 블록은 2의 거듭제곱이어야 하는데 {tile}입니다",
    'no engine "{name}" on this machine; it has: auto, {usable}': '이 컴퓨터에는 "{name}" 엔진이 없습니다. 쓸 수 있는 엔진: auto, {usable}',
    "{cause} (see {prog} --help)": "{cause} ({prog} --help 참고)",
    "argument {name}: {cause}": "{name}: {cause}",
    "unrecognized arguments: {words}": "알 수 없는 인자입니다: {words}",
    "the following arguments are required: {names}": "다음 인자가 필요합니다: {names}",
    "not allowed with argument {name}": "{name} 옵션과 함께 쓸 수 없습니다",
    "invalid choice: {word} (choose from {choices})": "{word} 대신 다음 중에서 고르세요: {choices}",
    "ignored explicit argument {word}": "값을 받지 않는 옵션입니다: {word}",
    "expected one argument": "값이 하나 필요합니다",
    '"{word}" is not a whole number from 0': '0 이상의 정수가 아닙니다: "{word}"',
    '"{word}" is not a number of seconds': '초 단위의 숫자가 아닙니다: "{word}"',
    '"{word}" is not a size such as 256 (MB) or 2G': '256(MB)이나 2G 같은 크기가 아닙니다: "{word}"',
    'name either a source file or --run "COMMAND"': '소스 파일과 --run "명령" 가운데 하나만 지정하세요',
    "the folder's name is empty": "폴더 이름이 비어 있습니다",
    "-o and --save name the same file": "-o와 --save가 같은 파일을 가리킵니다",
    "-o draws one board, but the input has {boards} boards": "-o는 보드 하나만 그리는데, 입력에 보드가 {boards}개 있습니다",
}

FILES = {
    "cannot read {path}: {cause}": "{path} 파일을 읽을 수 없습니다: {cause}",
    "cannot read {path}: it is larger than {most} MB": "{path} 파일을 읽을 수 없습니다: {most}MB가 넘습니다",
    "cannot write {path}: {cause}": "{path}에 쓸 수 없습니다: {cause}",
    "No such file or directory": "그런 파일이나 폴더가 없습니다",
    "Permission denied": "권한이 없습니다",
    "permission denied": "권한이 없습니다",
    "Not a directory": "폴더가 아닙니다",
    "File name too long": "이름이 너무 깁니다",
    "No space left on device": "디스크에 공간이 없습니다",
    "this is a folder": "폴더입니다",
    "this is a folder, not a file": "파일이 아니라 폴더입니다",
    "this is a file, not a folder": "폴더가 아니라 파일입니다",
    "this is not an ordinary file": "일반 파일이 아닙니다",
    "its folder does not exist": "폴더가 없습니다",
    "the folder is not empty": "폴더가 비어 있지 않습니다",
    "it exists already; add --force to replace it": "이미 있는 파일입니다. 덮어쓰려면 --force를 붙이세요",
    "the extension must be .svg or .html": "확장자가 .svg나 .html이어야 합니다",
    "the extension must be .html": "확장자가 .html이어야 합니다",
    "the folder {path} has no .in files": "{path} 폴더에 .in 파일이 없습니다",
    "Wrote {cases} cases to {folder}": "{folder}에 테스트 케이스 {cases}개를 저장했습니다",
    "judges take the folder's name as the problem's, and allow only a-z and 0-9 in it": "채점 시스템은 폴더 이름을 문제 이름으로 쓰며, a-z와 0-9만 허용합니다",
    "no file matches {path}": "{path}에 맞는 파일이 없습니다",
}

PROGRAMS = {
    'cannot tell the language of {name}: use one of {known}, or --run "COMMAND"': '{name} 파일의 언어를 알 수 없습니다. 확장자를 {known} 중 하나로 바꾸거나 --run "명령"을 쓰세요',
    "install a JDK, such as Temurin, and open a new terminal": "Temurin 같은 JDK를 설치한 뒤 터미널을 새로 여세요",
    "install Go, and open a new terminal": "Go를 설치한 뒤 터미널을 새로 여세요",
    "install Rust with rustup, and open a new terminal": "rustup으로 Rust를 설치한 뒤 터미널을 새로 여세요",
    "install Node.js, and open a new terminal": "Node.js를 설치한 뒤 터미널을 새로 여세요",
    "cannot run the program: {error}": "프로그램을 실행할 수 없습니다: {error}",
    "cannot run the program: the process that supervises it has ended": "프로그램을 실행할 수 없습니다: 실행을 감독하는 프로세스가 종료되었습니다",
    'cannot run "{first}": {cause}': '"{first}" 명령을 실행할 수 없습니다: {cause}',
    "it is not executable": "실행 권한이 없습니다",
    "command not found": "그런 명령이 없습니다",
    "cannot split the command into words: {error}": "명령의 따옴표나 역슬래시가 맞지 않습니다: {error}",
    "the command to run is empty": "실행할 명령이 비어 있습니다",
    "the command runs without a shell; for pipes, use sh -c '...'": "명령은 셸 없이 실행됩니다. 파이프가 필요하면 sh -c '...'를 쓰세요",
    "up to {size}x{size}, tiles up to {tile}, at least one tile": "크기 {size}x{size} 이하, 블록 {tile} 이하, 블록 하나 이상",
    "{file}: line {line_number}: skipped, since the contest has {limits}": "{file}: {line_number}번 줄: 문제의 조건({limits})에 맞지 않아 건너뜁니다",
    "{language} programs need {tools}, which is neither on PATH nor in a usual folder; {remedy}": "{language} 프로그램에 필요한 {tools} 명령이 PATH에도, 흔한 설치 폴더에도 없습니다. {remedy}",
    "install GCC (on Windows, MSYS2 has it), or build it yourself and use --run program.exe": "GCC를 설치하거나(Windows에서는 MSYS2), 직접 빌드한 실행 파일을 --run program.exe처럼 넘기세요",
}

SEARCHES = {
    "waiting for a board: type or paste its size and rows, then {end} (or see --help)": "보드를 기다리는 중입니다. 크기와 각 행을 입력한 뒤 {end} 키를 누르세요 (--help 참고)",
    "in {moves}": "{moves} 이내",
    "in any number of moves": "이동 횟수 제한 없음",
    "from {least} to {most}": "{least} 이상 {most} 이하",
    "{path}: line {line_number}: the posted answer {posted_answer} differs from ours, which is {ours} {within}": "{path}: {line_number}번 줄: 적혀 있는 답은 {posted_answer}이지만 계산한 답은 {ours}입니다 ({within})",
    "{target} is out of reach {within}": "{target} 블록은 만들 수 없습니다 ({within})",
    "not proved: {known}": "증명되지 않았습니다: {known}",
    "the largest tile is at least {tile} and at most {upper_bound}": "가장 큰 블록은 {tile} 이상 {upper_bound} 이하입니다",
    "{tile} is the largest tile, but its line may not be the shortest": "가장 큰 블록은 {tile}이지만, 더 짧은 방법이 있을 수 있습니다",
    "found no line to {target}; one needs at least {lower_bound} moves": "{target} 블록을 만드는 방법을 찾지 못했습니다. 적어도 {lower_bound}번은 움직여야 합니다",
    "{moves} is the fewest moves, but the line may not be the first in order": "최소 이동 횟수는 {moves}번이지만, 순서상 첫 번째 방법이 아닐 수 있습니다",
    "{target} needs at least {lower_bound} and at most {moves} moves": "{target} 블록에 필요한 이동은 {lower_bound}번 이상 {moves}번 이하입니다",
    "best {tile} in {moves}, bound {upper_bound}, {speed} nodes/s": "현재 최고 {tile} ({moves}), 상한 {upper_bound}, 초당 노드 {speed}",
    "the system could not give the search its {memory} MB of memory; set a lower memory cap": "탐색에 쓸 메모리 {memory}MB를 얻지 못했습니다. --memory를 줄이세요",
    "this search runs on the python engine; for one about 100 times as fast, install the wheel for your system, or a C compiler (GCC or Clang) and then tilemax again": "python 엔진으로 탐색하고 있습니다. 운영체제에 맞는 wheel 파일을 설치하거나, C 컴파일러(GCC나 Clang)를 설치하고 tilemax를 다시 설치하면 100배쯤 빨라집니다",
}

HELP = {
    "usage:": "사용법:",
    "positional arguments:": "인자:",
    "options:": "옵션:",
    "examples:": "예:",
    "show this help message and exit": "이 도움말을 보여 줍니다",
    "of messages (default: from the locale)": "메시지의 언어 (기본값: 시스템 설정)",
    "{what} (default {default:g})": "{what} (기본값 {default:g})",
    "the problem's moves, {least} to {most} (default {default})": "문제의 이동 횟수, {least}부터 {most}까지 (기본값 {default})",
    "picks the boards (default 0)": "보드를 고르는 시드 (기본값 0)",
    "replace a file that is in the way": "이미 있는 파일을 덮어씁니다",
    "write the steps to FILE.svg or FILE.html": "이동 과정을 FILE.svg나 FILE.html로 저장합니다",
    "boards; without one, or for -, standard input": "보드가 담긴 파일 (없거나 -이면 표준 입력)",
    "at most K moves, or all (default 5)": "최대 이동 횟수, 제한이 없으면 all (기본값 5)",
    "print the fewest moves to TILE instead": "TILE을 만드는 최소 이동 횟수를 출력합니다",
    "find the shortest line, first in L, R, U, D order": "가장 짧은 방법 중 L, R, U, D 순서로 첫 번째를 찾습니다",
    "print one JSON object for each board": "보드마다 JSON 객체 하나를 출력합니다",
    "draw the winning line step by step": "이동 과정을 한 단계씩 그립니다",
    "auto (default), {engines}": "auto (기본값), {engines}",
    "for long searches (default: all usable cores)": "긴 탐색에 쓸 스레드 수 (기본값: 모든 코어)",
    "then give a board's best so far": "이 시간이 지나면 그때까지의 최선을 출력합니다",
    "for the search (default {default})": "탐색에 쓸 메모리 (기본값 {default})",
    "print the version and the engine in use": "버전과 사용 중인 엔진을 출력합니다",
    "the board; - is standard input": "보드가 담긴 파일 (-이면 표준 입력)",
    "letters, words or arrows": "글자, 낱말 또는 화살표",
    "print the boards as nested lists": "보드를 중첩 리스트로 출력합니다",
    "print them in the contest format": "보드를 문제의 입력 형식으로 출력합니다",
    "Python, C, C++, Java, Go, Rust or JavaScript": "Python, C, C++, Java, Go, Rust, JavaScript 파일",
    "test this command instead of a source file": "소스 파일 대신 이 명령을 검사합니다",
    "how many boards to run": "검사할 보드 수",
    "for each board": "보드 하나의 제한 시간",
    "resident memory": "메모리 제한",
    "add a file's boards or a folder's *.in": "파일의 보드나 폴더의 *.in을 먼저 검사합니다",
    "give the verdict that the contest would": "실제 채점과 같은 기준으로 판정합니다",
    "print the result as one JSON object": "결과를 JSON 객체 하나로 출력합니다",
    "write the counterexample to FILE": "반례를 FILE에 저장합니다",
    "write the report as a page to FILE.html": "보고서를 FILE.html 페이지로 저장합니다",
    "a new or empty folder": "새 폴더나 빈 폴더",
    "oj: NAME.in and NAME.out (default); icpc: a problem package": "oj: NAME.in과 NAME.out (기본값), icpc: 문제 패키지",
    "Prints the largest tile that K moves of 2048 can make when no new tiles appear.": "새 블록이 생기지 않는 2048에서 K번 움직여 만들 수 있는 가장 큰 블록을 출력합니다.",
    "other commands, each with its own --help:": "다른 명령 (각각 --help가 있습니다):",
    "draw the board after each of your moves": "움직일 때마다 보드를 그립니다",
    "find the smallest board that breaks your program, and why": "내 풀이의 가장 작은 반례와 그 원인을 찾습니다",
    "write a test pack for a judge": "채점용 테스트 데이터를 만듭니다",
    "print a one-file Python solution": "파일 하나짜리 Python 풀이를 출력합니다",
    "the largest tile in five moves": "5번 움직여 만드는 가장 큰 블록",
    "the shortest winning line, step by step": "가장 짧은 방법을 한 단계씩",
    "the same as an animated page": "같은 내용을 애니메이션 페이지로",
    "ten moves, with the line and the node count": "10번 이동, 방법과 노드 수까지",
    "the fewest moves to a 2048": "2048을 만드는 최소 이동 횟수",
    "exit codes: 0 done, 1 target out of reach, 2 bad input or usage,": "종료 코드: 0 완료, 1 목표를 만들 수 없음, 2 잘못된 입력이나 사용법,",
    "3 not proved within the time limit, 130 interrupted": "3 제한 시간 안에 증명하지 못함, 130 중단됨",
    "Draws the board after each move, to compare with your own program's.": "내 프로그램과 비교할 수 있도록, 움직일 때마다 보드를 그립니다.",
    "Tests your solution, and shows the smallest board that breaks it, what goes wrong and at which line.": "내 풀이를 검사해서 가장 작은 반례와, 무엇이 어느 줄에서 틀렸는지 보여 줍니다.",
    "The program runs with your own rights: this is no sandbox.": "샌드박스가 아니므로 프로그램은 내 권한으로 실행됩니다.",
    "exit codes: 0 AC, 1 any other verdict, 2 bad usage, 130 interrupted": "종료 코드: 0 AC, 1 그 밖의 판정, 2 잘못된 사용법, 130 중단됨",
    "Writes the first 100 boards of `tilemax check`, with their answers, to a new folder.": "`tilemax check`의 처음 보드 100개를 정답과 함께 새 폴더에 저장합니다.",
    'then: oj test -d tests -c "python solution.py"': '그다음: oj test -d tests -c "python solution.py"',
    "then: verifyproblem largesttile": "그다음: verifyproblem largesttile",
    "Prints a one-file Python solution that needs only the standard library.": "표준 라이브러리만 쓰는 파일 하나짜리 Python 풀이를 출력합니다.",
    "write it to FILE, in UTF-8": "FILE에 UTF-8로 저장합니다",
}

KOREAN = WORDS | BOARDS | ARGUMENTS | FILES | PROGRAMS | SEARCHES | HELP
# The values of these fields are the user's own text, whatever they happen to say.
VERBATIM = {"path", "file", "folder", "word", "words", "text", "cell", "tile", "first", "value"}


def in_korean(text: str) -> str:
    """What only a caller of the library can meet has no Korean, and stays as it is."""
    if not isinstance(text, Phrase):
        return KOREAN.get(text, text)
    values = {
        name: in_korean(value) if is_ours(name, value) else value
        for name, value in text.values.items()
        if isinstance(value, str)
    }
    return KOREAN.get(text.template, text.template).format(**text.values | values)


def is_ours(field: str, value: str) -> bool:
    return isinstance(value, Phrase) or field not in VERBATIM
