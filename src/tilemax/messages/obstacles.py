"""What findings about a program's build, input, output, crashes and time say."""

from tilemax.messages import Text

BUILD = Text("Build", "빌드")
INPUT = Text("Input", "입력")
OUTPUT = Text("Output", "출력")
CRASH = Text("Crash", "실행 오류")
TIME = Text("Time", "시간")

USES = Text("It uses {things}.", "다음을 쓰고 있습니다: {things}")
HAS_PACKAGE = Text("It is in the package {name}.", "package {name} 선언이 있습니다.")
OTHER_CLASS = Text(
    "Its main method is in the class {name}.", "main 메서드가 {name} 클래스에 있습니다."
)
OTHER_PUBLIC_CLASS = Text("Its public class is {name}.", "public 클래스의 이름이 {name}입니다.")
IMPORTS = Text("It imports {name}.", "{name} 모듈을 import합니다.")
IS_WIDE = Text("The file is saved as {encoding}.", "파일이 {encoding} 인코딩입니다.")
LACKS_MAIN = Text("The compiler found no main function.", "컴파일러가 main 함수를 찾지 못했습니다.")
COMPILER_SAYS = Text("The compiler says: {error}", "컴파일러 메시지: {error}")
FIRST_ERROR_FIRST = Text(
    "Fix the first error first; later ones often follow from it.",
    "뒤의 오류는 앞의 오류 때문에 생기기도 하니, 첫 오류부터 고치세요.",
)

OPENS_FILE = Text(
    "It opens {name}, and does not answer without it.",
    "{name} 파일을 여는데, 이 파일이 없으면 답을 내지 못합니다.",
)
WRITES_FILE = Text("It writes its answer to {name}.", "답을 {name} 파일에 씁니다.")
READS_COUNT = Text(
    "It answers only when a count of test cases comes before the board.",
    "보드 앞에 테스트 케이스 수를 넣어 주어야만 답을 냅니다.",
)
LABELS_ANSWER = Text(
    "It numbers its answer, as in: {output}", "답 앞에 케이스 번호를 붙입니다: {output}"
)
SAME_ANSWER = Text(
    "It printed {output} for {boards} different boards, and for no input at all.",
    "서로 다른 보드 {boards}개에도, 입력이 아예 없을 때도 출력은 똑같이 {output}입니다.",
)
PRINTS_MORE = Text(
    "It prints more than one number, such as: {output}",
    "숫자 하나 말고도 다음과 같은 내용을 출력합니다: {output}",
)
FLOODS = Text("It printed more than {megabytes} MB.", "{megabytes}MB가 넘게 출력했습니다.")
PRINTS_NOTHING = Text("It printed nothing.", "아무것도 출력하지 않았습니다.")
PRINTS_NO_NUMBER = Text("It printed: {output}", "출력한 내용: {output}")

STOPPED_WITH = Text("It stopped with: {error}", "다음 오류로 멈췄습니다: {error}")
BAD_INDEX = Text(
    "It used index {index} of an array of {length}.",
    "크기가 {length}인 배열에 인덱스 {index}(으)로 접근했습니다.",
)
OUTSIDE_ARRAY = Text(
    "It read or wrote outside an array ({error}).", "배열 바깥을 읽거나 썼습니다 ({error})."
)
NO_RETURN = Text(
    "A function that must return a value reached its end without one.",
    "값을 돌려주어야 하는 함수가 return 없이 끝났습니다.",
)
STACK_FULL = Text(
    "It went on calling itself until the stack was full.",
    "스택이 가득 찰 때까지 자기 자신을 계속 호출했습니다.",
)
CHECK_THE_LINE = Text(
    "Run it on the input below, and print the values that this line uses.",
    "아래 입력으로 실행하면서, 이 줄에서 쓰는 값들을 출력해 보세요.",
)
CHECK_THE_EXIT = Text(
    "The judge takes any exit code but 0 as an error, so end main with return 0.",
    "종료 코드가 0이 아니면 런타임 에러로 채점되니, main은 return 0으로 끝내세요.",
)
CHECK_THE_STACK = Text(
    "Look for a recursion that never ends, or a very large local array.",
    "끝나지 않는 재귀나 아주 큰 지역 배열이 있는지 살펴보세요.",
)

TOOK = Text(
    "On a {size}x{size} board it took {seconds:.1f} s of CPU time; the judge allows {limit:g} s.",
    "{size}x{size} 보드에서 CPU 시간이 {seconds:.1f}초 걸렸습니다. 제한 시간은 {limit:g}초입니다.",
)
UNFINISHED = Text(
    "On a {size}x{size} board it had not ended after {seconds:g} s; the judge allows {limit:g} s.",
    "{size}x{size} 보드에서 {seconds:g}초가 지나도 끝나지 않았습니다. "
    "제한 시간은 {limit:g}초입니다.",
)
MAY_NEVER_END = Text(
    "On so small a board, look for a loop that never ends, or a read that waits for more input.",
    "이렇게 작은 보드라면, 끝나지 않는 반복문이나 입력을 더 기다리는 곳이 있는지 살펴보세요.",
)
PRUNING = (
    Text(
        "{moves} moves make {lines:,} lines, too many to play; 12094 is about leaving most out.",
        "{moves}번 움직이는 경우는 {lines:,}가지나 되어서, 12094번은 가지치기가 핵심입니다.",
    ),
    Text(
        "A tile at most doubles in a move: return when largest * 2^(moves left) <= best so far.",
        "블록은 한 번에 두 배까지만 커지니, "
        "최댓값 * 2^(남은 횟수)가 지금의 답 이하이면 return하세요.",
    ),
)

OTHERWISE_RIGHT = Text(
    "With that set aside, it is right on all {boards} boards tried.",
    "이 문제만 빼면, 검사한 보드 {boards}개는 모두 맞혔습니다.",
)
OTHERWISE = Text("With that set aside: {headline}", "이 문제를 빼고 검사하면 {headline}")
ONLY_FROM_SIZE = Text(
    "It fails only from N = {size}: it was right on all {boards} smaller boards tried.",
    "N = {size}부터만 틀립니다. 그보다 작은 보드 {boards}개는 모두 맞혔습니다.",
)
