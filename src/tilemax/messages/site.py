"""What the web page says. LABELS go into its HTML, so that they are there before Python is."""

from tilemax.phrase import Phrase

SEARCHING = Phrase("searching: {tile} so far, at most {bound}")
BAD_CELL = Phrase("Row {row}, column {column}: {text} is neither 0 nor a power of two from 2 up.")
BEYOND_THE_PAGE = Phrase(
    "This page cannot run your program ({what}). That is the page's limit and no fault of the "
    "program; the command, tilemax check, can run it."
)

LABELS = {
    "tagline": Phrase("Find out why your 2048 solution is wrong"),
    "intro": Phrase(
        "Paste your solution to Baekjoon 12100 or 12094. You get a small failing input, the move "
        "that goes wrong, and its line. Your code never leaves this browser."
    ),
    "check_tab": Phrase("Check my code"),
    "solve_tab": Phrase("Solve a board"),
    "other_language": Phrase("한국어"),
    "theme": Phrase("Light or dark"),
    "code": Phrase("Your code"),
    "paste_code": Phrase("Paste your code here, or drop a file."),
    "language": Phrase("Language"),
    "detected": Phrase("{language} (detected)"),
    "moves": Phrase("Moves|as a count"),
    "problem": Phrase("Problem"),
    "five_moves": Phrase("12100 (5 moves)"),
    "ten_moves": Phrase("12094 (10 moves)"),
    "open_file": Phrase("Open a file"),
    "example": Phrase("Try an example"),
    "check": Phrase("Check"),
    "hint": Phrase("Give me a hint"),
    "go_on": Phrase("Go on looking for a fix"),
    "undo_fix": Phrase("Undo the fix"),
    "versions": Phrase("Earlier versions ({count})"),
    "not_stored": Phrase(
        "This browser is not storing anything for this page. Copy your work before you leave."
    ),
    "get_command": Phrase("With Python on your own computer, you get that command by: {command}"),
    "show_fix": Phrase("Show the fix"),
    "apply": Phrase("Apply"),
    "stop": Phrase("Stop"),
    "stopped": Phrase("Stopped."),
    "copy": Phrase("Copy"),
    "copied": Phrase("Copied"),
    "no_code": Phrase("Paste some code first."),
    "not_text": Phrase("That is no source file: it is binary, or larger than 1 MB."),
    "loading": Phrase("starting Python"),
    "loading_python": Phrase("loading Python: {done} of {total} MB, once"),
    "download_failed": Phrase(
        "A download failed. Check your connection, and press the button again."
    ),
    "loading_compiler": Phrase("loading the compiler: {done} of {total} MB, once"),
    "failed": Phrase("The page ran into an error; reload it to try again: {error}"),
    "old_browser": Phrase(
        "This browser can check code only over HTTPS and outside a private window. "
        "Solving boards works anyway."
    ),
    "needs_command": Phrase(
        "{language} cannot run in a browser. On your own computer, with Python installed, get "
        "tilemax from this site and run it:"
    ),
    "run_boards": Phrase("Unpack them, run each like this, and compare with its .out file:"),
    "my_code": Phrase("Back to my code"),
    "my_board": Phrase("Back to my board"),
    "tab_help": Phrase("Tab indents. To leave the editor, press Esc and then Tab."),
    "earlier": Phrase("The code has changed since it was checked. Findings about the earlier code"),
    "time_limit": Phrase("Time limit"),
    "one_minute": Phrase("1 minute"),
    "ten_minutes": Phrase("10 minutes"),
    "in_moves": Phrase("in {moves} moves|as the page's limit"),
    "in_one_move": Phrase("in one move|as the page's limit"),
    "any_moves": Phrase("in any number of moves|as the page's limit"),
    "link_board": Phrase("This link has no board. It may have been cut short."),
    "link_moves": Phrase(
        'This link was not opened: its number of moves is "{text}", and must be a whole number '
        'from 1, or "all".'
    ),
    "link_played": Phrase(
        'This link was not opened: its moves are "{text}", and must be the letters L, U, R and D.'
    ),
    "text_apart": Phrase("The grid counts now. The text above is left as it was."),
    "clear": Phrase("Clear"),
    "restart": Phrase("Start over"),
    "hand_zoom": Phrase("Large tiles (scroll the board, and move with the buttons)"),
    "answer_proved": Phrase("The largest tile {within} is {tile}."),
    "answer_stopped": Phrase(
        "Stopped, so not proved: the largest tile {within} is at least {tile} and at most {bound}."
    ),
    "answer_at_least": Phrase(
        "Stopped, so not proved: the largest tile {within} is at least {tile}."
    ),
    "answer_out_of_time": Phrase(
        "Out of time, so not proved: the largest tile {within} is at least {tile} and at most "
        "{bound}. You can raise the time limit."
    ),
    "posted_differs": Phrase("The posted answer, {posted}, differs from ours."),
    "download_boards": Phrase("Or download the 100 test boards with their answers (zip)"),
    "empty_result": Phrase("The verdict and what to fix will appear here."),
    "limits": Phrase("What this page can miss"),
    "limits_text": Phrase(
        "It does not judge speed, apart from a limit of 10 s a board, nor the memory of "
        "JavaScript. In C and C++, long has 32 bits, there are no exceptions, and a null pointer "
        "or an index out of range may not crash. Python's recursion stops at 3,000 calls. The "
        "command, tilemax check, has none of these limits. AC is evidence, not proof."
    ),
    "paste_board": Phrase("Paste a board, in any form"),
    "type_board": Phrase("Or type it in"),
    "size": Phrase("Size"),
    "cell": Phrase("row {row}, column {column}"),
    "no_limit": Phrase("no limit"),
    "solve": Phrase("Solve"),
    "by_hand": Phrase("Play by hand"),
    "share": Phrase("Copy a link"),
    "empty_solution": Phrase("The answer and its moves will appear here."),
    "hand_help": Phrase("Use the arrow keys, the buttons or a swipe. Backspace undoes a move."),
    "left": Phrase("left"),
    "right": Phrase("right"),
    "up": Phrase("up"),
    "down": Phrase("down"),
    "undo": Phrase("Undo"),
    "board": Phrase("The board"),
    "licences": Phrase("Licences"),
    "no_tie": Phrase("tilemax has no tie to Baekjoon."),
}
