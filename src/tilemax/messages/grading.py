"""What the summary of a class says."""

from tilemax.messages import Text

TITLE = Text("Results of the class", "채점 결과")
COLUMNS = (
    Text("File", "파일"),
    Text("Verdict", "판정"),
    Text("Passed", "통과"),
    Text("First finding", "첫 번째 지적"),
)
PROGRESS = Text("{finished} of {files} checked", "{files}개 중 {finished}개 채점")
TOTAL = Text("{accepted} of {files} are AC.", "{files}개 중 {accepted}개가 AC입니다.")
INTERRUPTED = Text(
    "Interrupted: {left} more were not checked.", "중단되어 나머지 {left}개는 채점하지 못했습니다."
)
COMMONEST = Text("The commonest mistakes", "가장 많이 나온 실수")
AT_LINE = Text("{finding}, line {line}", "{finding}, {line}번 줄")
UNNAMED = Text("{area}: no known mistake", "{area}: 알려진 유형이 아님")
SCORE = Text("Passed {passed} of {boards} boards.", "보드 {boards}개 중 {passed}개를 통과했습니다.")
NOT_RUN = Text(
    "{boards} were not run, since it took too long on others.",
    "다른 보드에서 시간이 너무 오래 걸려 {boards}개는 실행하지 않았습니다.",
)
SOME_NOT_RUN = Text(
    "* Some boards were not run, since it took too long on others.",
    "* 다른 보드에서 시간이 너무 오래 걸려 일부 보드는 실행하지 않았습니다.",
)
SAVED = Text("Saved the summary and the feedback to {path}", "요약과 피드백을 저장했습니다: {path}")
