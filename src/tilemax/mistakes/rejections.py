"""What gets a program rejected apart from its logic. These are observed, so they have no models."""

from tilemax.finding import Area
from tilemax.messages import Text
from tilemax.mistakes.entry import Mistake

VISUAL_STUDIO = Mistake(
    "visual-studio",
    Area.BUILD,
    title=Text("Written for Visual Studio", "Visual Studio 전용 코드"),
    cause=Text("The judge builds with GCC on Linux.", "채점 서버는 Linux에서 GCC로 컴파일합니다."),
    remedy=Text(
        "Use scanf and int main, and remove stdafx.h, pch.h and the pause.",
        "scanf와 int main을 쓰고, stdafx.h와 pch.h, pause는 지우세요.",
    ),
)
JAVA_CLASS = Mistake(
    "java-class",
    Area.BUILD,
    title=Text("Not a plain class Main", "Main 클래스가 아님"),
    cause=Text(
        "The judge saves your code as Main.java, and runs the class Main.",
        "채점 서버는 코드를 Main.java로 저장한 뒤 Main 클래스를 실행합니다.",
    ),
    remedy=Text(
        "Remove the package line, and put the main method into public class Main.",
        "package 줄을 지우고, main 메서드가 있는 클래스의 이름을 Main으로 바꾸세요.",
    ),
)
THIRD_PARTY = Mistake(
    "third-party",
    Area.BUILD,
    title=Text("A module that the judge lacks", "채점 서버에 없는 모듈"),
    cause=Text(
        "The judge has only Python's standard library, and only your one file.",
        "채점 서버에는 Python 표준 라이브러리와 제출한 파일 하나만 있습니다.",
    ),
    remedy=Text(
        "Remove the import, and use plain lists.", "그 import를 지우고 리스트로 구현하세요."
    ),
)
WIDE_ENCODING = Mistake(
    "utf-16",
    Area.BUILD,
    title=Text("An encoding that compilers refuse", "컴파일러가 읽지 못하는 인코딩"),
    cause=Text(
        "Windows PowerShell's > writes it, and only a converted copy was run here.",
        "Windows PowerShell의 >로 저장하면 이렇게 되며, 여기서는 변환한 사본을 실행했습니다.",
    ),
    remedy=Text("Save the file again as UTF-8.", "파일을 UTF-8로 다시 저장하세요."),
)
NO_MAIN = Mistake(
    "no-main",
    Area.BUILD,
    title=Text("No main function", "main 함수 없음"),
    cause=Text(
        "The judge runs a whole program; it calls no function of yours.",
        "채점 서버는 함수 하나를 호출하는 것이 아니라 프로그램 전체를 실행합니다.",
    ),
    remedy=Text(
        "Add a main that reads the board from standard input and prints the answer.",
        "표준 입력에서 보드를 읽고 답을 출력하는 main을 추가하세요.",
    ),
)
NEEDS_FILE = Mistake(
    "needs-file",
    Area.INPUT,
    title=Text("It depends on a file", "파일로 입출력함"),
    cause=Text(
        "The judge gives the board on standard input, and reads only standard output.",
        "채점 서버는 보드를 표준 입력으로 주고, 표준 출력만 읽습니다.",
    ),
    remedy=Text(
        "Remove the line that opens the file before you submit.",
        "제출하기 전에 파일을 여는 줄을 지우세요.",
    ),
)
TEST_COUNT = Mistake(
    "test-count",
    Area.INPUT,
    title=Text("Written for several test cases", "테스트 케이스 여러 개용 형식"),
    cause=Text(
        "Here the input is one board with no count before it, and the output is one number.",
        "이 문제의 입력은 케이스 수 없이 보드 하나뿐이고, 출력은 숫자 하나입니다.",
    ),
    remedy=Text(
        "Remove the loop over test cases, and any #1 before the answer.",
        "테스트 케이스 반복문과, 답 앞에 붙이는 #1을 지우세요.",
    ),
)
FIXED_INPUT = Mistake(
    "fixed-input",
    Area.INPUT,
    title=Text("The input is ignored", "입력을 읽지 않음"),
    cause=Text(
        "A board for trying it out may have been left in the code.",
        "시험 삼아 코드에 적어 둔 보드가 남아 있는 것 같습니다.",
    ),
    remedy=Text("Read the board from standard input.", "보드를 표준 입력에서 읽으세요."),
)
EXTRA_OUTPUT = Mistake(
    "extra-output",
    Area.OUTPUT,
    title=Text("More than the answer is printed", "답 말고 다른 것도 출력함"),
    cause=Text(
        "The judge compares all of the output with the one number.",
        "채점 서버는 출력 전체를 정답 숫자 하나와 비교합니다.",
    ),
    remedy=Text(
        "Remove prompts and debug output, or send them to standard error.",
        "안내 문구와 디버그 출력은 지우거나 표준 오류로 보내세요.",
    ),
)
NO_ANSWER = Mistake(
    "no-answer",
    Area.OUTPUT,
    title=Text("No number is printed", "답을 출력하지 않음"),
    cause=Text(
        "The judge expects the largest tile, as one integer on standard output.",
        "채점 서버는 표준 출력에서 가장 큰 블록의 값 하나를 기다립니다.",
    ),
    remedy=Text(
        "Check that the search is called, its result printed, and a buffered writer flushed.",
        "탐색 함수를 호출하는지, 그 결과를 출력하는지, 버퍼를 flush하는지 확인하세요.",
    ),
)
OUT_OF_RANGE = Mistake(
    "out-of-range",
    Area.CRASH,
    title=Text("An index is out of range", "인덱스가 범위를 벗어남"),
    cause=Text(
        "An array of 20 has the indexes 0 to 19, and N goes up to 20.",
        "크기가 20인 배열의 인덱스는 0부터 19까지이고, N은 20까지 주어집니다.",
    ),
    remedy=Text(
        "Test an index before using it; if you count from 1, make the array larger.",
        "인덱스를 쓰기 전에 범위를 검사하고, 1부터 센다면 배열을 더 크게 잡으세요.",
    ),
)
ENDLESS_RECURSION = Mistake(
    "endless-recursion",
    Area.CRASH,
    title=Text("Endless recursion", "끝나지 않는 재귀"),
    cause=Text(
        "A search of {moves} moves needs only about that many calls inside one another.",
        "{moves}번 움직이는 탐색이라면 재귀도 그 정도 깊이에서 끝나야 합니다.",
    ),
    remedy=Text(
        "Pass on the depth plus one, and return once it has reached {moves}.",
        "깊이에 1을 더해서 넘기고, {moves}에 이르면 return하세요.",
    ),
)
TOO_SLOW = Mistake(
    "too-slow",
    Area.TIME,
    title=Text("Slower than the judge allows", "제한 시간보다 느림"),
    cause=Text(
        "Machines differ, so the judge may be somewhat faster or slower than this one.",
        "컴퓨터마다 속도가 달라서, 채점 서버는 이보다 조금 빠르거나 느릴 수 있습니다.",
    ),
    remedy=Text(
        "Copy only the N rows in use, once a move, and skip moves that change nothing.",
        "보드는 이동마다 한 번, 쓰는 N줄만 복사하고, 변화가 없는 이동은 건너뛰세요.",
    ),
)
