import json

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tests.support import boards
from tilemax import Board, BoardError, read_boards

PIECES = [*"0124 \t\n,;.[]{}()/#|-:=>", "16", "3\n", "2 2\n", "답", "output", "\u200b", "e", "O"]


@settings(max_examples=1500)
@given(st.text() | st.binary() | st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_anything_gives_boards_or_our_error(source):
    try:
        found = read_boards(source)
    except BoardError as error:
        assert str(error).isprintable()
    else:
        assert found
        assert all(Board(board.rows) == board for board in found)


@st.composite
def written_rows(draw, board):
    """The lines of one way to write `board`."""
    delimiter = draw(st.sampled_from([" ", "   ", "\xa0", "\u3000", "\t", ",", ", ", ";"]))
    empty = draw(st.sampled_from(["0", ".", ""] if delimiter[0] in "\t,;" else ["0", "."]))
    if board.largest == 0 or board.size == 1:
        empty = "0"
    suffix = draw(st.sampled_from(["", ".0"]))
    rows = [delimiter.join(f"{t}{suffix}" if t else empty for t in row) for row in board]
    if board.size == 1 or draw(st.booleans()):
        rows.insert(0, str(board.size))
    prefix = draw(st.sampled_from(["", "    ", "// ", "# "]))
    trailing = draw(st.sampled_from(["", " "]))
    return [prefix + row + trailing for row in rows]


@st.composite
def written(draw, board):
    nested = [list(row) for row in board]
    whole = [
        str(nested),
        json.dumps(nested, indent=2),
        " ".join(str(board).split()),
    ]
    if board.largest:  # a declared grid of zeros is code
        whole.append("int a[20][20] = " + str(nested).replace("[", "{").replace("]", "}") + ";")
    spacing = draw(st.sampled_from(["\n", "\n\n"]))
    text = draw(written_rows(board).map(spacing.join) | st.sampled_from(whole))
    return f"```\n{text}\n```" if draw(st.booleans()) else text


@settings(max_examples=300)
@given(st.data(), st.lists(boards((1, 2, 3, 4, 5, 9, 16, 17, 32)), min_size=1, max_size=3))
def test_every_way_of_writing_reads_back_equal(data, originals):
    answers = [data.draw(st.none() | st.sampled_from([2, 4, 64])) for _ in originals]
    text = ""
    for number, (board, answer) in enumerate(zip(originals, answers, strict=True), 1):
        title = data.draw(st.sampled_from(["반례 {}", "Case #{}:", "### 예제 입력 {}"]))
        text += f"{title.format(number)}\n{data.draw(written(board))}\n"
        if answer:
            text += data.draw(st.sampled_from(["=> {}\n", "답: {}\n", "Output\n{}\n"])).format(
                answer
            )
    text = text.replace("\n", data.draw(st.sampled_from(["\n", "\r\n", "\r"])))
    encoding = data.draw(st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp949"]))
    assume(encoding != "cp949" or "\xa0" not in text)
    found = read_boards(text.encode(encoding))
    assert found == originals
    assert [board.posted_answer for board in found] == answers


@settings(max_examples=400)
@given(st.data(), boards((3, 4, 5, 9)), st.booleans(), st.sampled_from([" ", ",", "\t"]))
def test_a_lost_or_added_cell_or_row_is_refused(data, board, sized, delimiter):
    rows = [list(map(str, row)) for row in board]
    row = data.draw(st.integers(0, board.size - 1))
    damage = data.draw(st.sampled_from(["lose cell", "add cell", "lose row", "add row", "typo"]))
    rows[row : row + 1] = {
        "lose cell": [rows[row][1:]],
        "add cell": [[*rows[row], "2"]],
        "lose row": [],
        "add row": [rows[row]] * 2,
        "typo": [[data.draw(st.sampled_from(["O", "x", "3", "zero", "2?"])), *rows[row][1:]]],
    }[damage]
    text = f"{board.size}\n" * sized + "\n".join(map(delimiter.join, rows))
    before = data.draw(st.sampled_from(["", "2\n2 2\n2 2\n\n"]))
    with pytest.raises(BoardError):
        read_boards(before + text)
