"""What a post gives as the output for its boards: an answer, a block of them, or result boards."""

from tilemax.reading.answers import OUTPUT
from tilemax.reading.cells import flat_size, is_tile, whole_value
from tilemax.reading.items import Answer, Title
from tilemax.reading.posted import Posted
from tilemax.reading.stream import Stream


def read_output(stream: Stream, posted: Posted, answer: Answer) -> None:
    stream.take()
    if answer.before_result and posted.is_open and skip_results(stream, posted):
        if answer.move:
            posted.add_move(answer.move)
        return
    if not (answer.heading and stream.is_lone() and not stream.has_its_rows()):
        posted.add_answer(answer.value, answer.trust)
    elif posted.boards:
        posted.add_answer(stream.lone_value(), answer.trust)
        stream.take()


def skip_results(stream: Stream, posted: Posted) -> bool:
    """What a board turns into is no case of its own."""
    if not (posted.moves and has_case_label(stream)):
        return skip_result(stream, posted, len(posted.boards) - 1, 0)
    waiting = range(len(posted.boards) - posted.unanswered, len(posted.boards))
    posted.close()
    skipped = [
        has_case_label(stream) and skip_result(stream, posted, index, 1) for index in waiting
    ]
    return any(skipped)


def has_case_label(stream: Stream) -> bool:
    """`#1` or `Case #1:`."""
    item = stream.peek()
    if isinstance(item, Title):
        return item.text.strip().lower() == "case"
    return bool(item and item.commented and stream.is_lone())


def skip_result(stream: Stream, posted: Posted, index: int, distance: int) -> bool:
    board = posted.boards[index]
    has_size = stream.lone_value(distance) == board.size and stream.has_its_rows(distance)
    rows = stream.run(distance + has_size)[: board.size]
    if rows and flat_size(rows[0].cells) == board.size:
        rows = rows[:1]
    elif (
        len(rows) < board.size
        or any(len(row.cells) != board.size for row in rows)
        or (board.size == 1 and not distance)
    ):
        return False
    cells = tuple(whole_value(cell) or 0 for row in rows for cell in row.cells)[-(board.size**2) :]
    if has_size and sum(cells) != sum(
        map(sum, board)
    ):  # it is the next case, after an empty answer
        return False
    for _ in range(distance + has_size + len(rows)):
        stream.take()
    posted.results.setdefault(index, cells)
    return True


def read_block_of_answers(stream: Stream, posted: Posted) -> bool:
    """Several answers together are for the boards since the last answer, in order."""
    answers, length = answers_ahead(stream, posted.unanswered + 1)
    cases = [answer.case or place for place, answer in enumerate(answers, 1)]
    is_whole = len(answers) == posted.unanswered or all(answer.case for answer in answers)
    is_alike = len({answer.trust for answer in answers}) == 1
    if len(answers) < 2:
        return False
    if not (is_whole and is_alike) or max(cases) > posted.unanswered:
        posted.unanswered = 1  # so they are for the last board, and need no second look
        return False
    first = len(posted.boards) - posted.unanswered
    for case, answer in zip(cases, answers, strict=True):
        posted.add_answer(answer.value, answer.trust, first + case - 1)
    for _ in range(length):
        stream.take()
    return True


def answers_ahead(stream: Stream, most: int) -> tuple[list[Answer], int]:
    """Each may have a heading. With them comes the count of their lines."""
    answers: list[Answer] = []
    length, trust = 0, OUTPUT
    for _ in range(most):
        heading = stream.peek(length)
        has_heading = isinstance(heading, Answer) and heading.heading
        trust = heading.trust if isinstance(heading, Answer) else trust
        place = length + has_heading
        item, value = stream.peek(place), stream.lone_value(place)
        if value and is_tile(str(value)) and not stream.has_its_rows(place):
            item = Answer(value=value, trust=trust)
        if not isinstance(item, Answer) or item.value is None or not item.trust:
            break
        answers.append(item)
        length = place + 1
    return answers, length
