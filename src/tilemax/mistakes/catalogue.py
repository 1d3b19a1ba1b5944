"""Every known mistake. Of two that explain a program equally well, the earlier is named."""

from tilemax.mistakes import moving, rejections, scoring, searching
from tilemax.mistakes.entry import Mistake
from tilemax.source import Language

CATALOGUE = {
    mistake.id: mistake
    for mistake in (
        moving.DOUBLE_MERGE,
        moving.FAR_PAIR_FIRST,
        moving.NO_MERGE_ACROSS_GAP,
        moving.NO_SLIDE,
        moving.RIGID_PAIRS,
        moving.FIRST_PAIR_ONLY,
        moving.SKIPS_AFTER_MERGE,
        moving.END_CELL_SKIPPED,
        moving.INTEGER_IDENTITY,
        moving.STALE_FLAGS,
        moving.CELLS_NOT_CLEARED,
        moving.TILES_AS_TEXT,
        searching.TOO_FEW_MOVES,
        searching.TOO_MANY_MOVES,
        scoring.MAX_ONLY_ON_MERGE,
        scoring.STUCK_BOARD,
        scoring.ANSWER_OVERWRITTEN,
        scoring.MAX_OF_ROWS,
        scoring.SORTED_AS_TEXT,
        searching.MISSING_DIRECTION,
        searching.NEVER_REPEATS,
        searching.BOARD_NOT_RESTORED,
        searching.GLOBAL_BACKUP,
        searching.SHARED_ROWS,
        searching.MOVED_COPY_DISCARDED,
        searching.SEEN_WITHOUT_DEPTH,
        searching.GREEDY,
        rejections.VISUAL_STUDIO,
        rejections.JAVA_CLASS,
        rejections.THIRD_PARTY,
        rejections.WIDE_ENCODING,
        rejections.OTHER_STANDARD,
        rejections.NEWER_THAN_THE_JUDGE,
        rejections.NEWER_NODE,
        rejections.LIBRARY_NAME,
        rejections.SEVERAL_FILES,
        rejections.NO_MAIN,
        rejections.NEEDS_FILE,
        rejections.TEST_COUNT,
        rejections.FIXED_INPUT,
        rejections.EXTRA_OUTPUT,
        rejections.NO_ANSWER,
        rejections.BOARD_FORM,
        rejections.OTHER_PROBLEM,
        rejections.STALE_CASE,
        rejections.INT_OVERFLOW,
        rejections.NO_SEARCH,
        rejections.EMPTY_FILE,
        rejections.NO_BREAK_SPACE,
        rejections.OUT_OF_RANGE,
        rejections.ENDLESS_RECURSION,
        rejections.TOO_SLOW,
        rejections.NEVER_ENDS,
    )
}


def mistakes_in(language: Language | None) -> list[Mistake]:
    return [mistake for mistake in CATALOGUE.values() if mistake.only_in in (None, language)]
