"""The verdict on each part, from what was seen of it."""

from collections.abc import Iterable, Iterator

from tilemax.anatomy.routines import Anatomy, Routine
from tilemax.checklist import Part, PartVerdict, State
from tilemax.code import streams
from tilemax.code.outline import Code
from tilemax.code.searches import searches_in
from tilemax.code.spans import live_functions
from tilemax.code.tree import Kind, Node
from tilemax.explaining import places
from tilemax.explaining.watcher import Sight
from tilemax.finding import Area, Finding, evidence_of, part_of
from tilemax.messages import checklist as words
from tilemax.phrase import Phrase

Lines = tuple[int, int] | None


def lines_of(nodes: Iterable[Node]) -> Lines:
    numbers = [number for node in nodes for number in (node.first_line, node.last_line)]
    return (min(numbers), max(numbers)) if numbers else None


def spans_of(code: Code) -> dict[Part, Lines]:
    """Of the parts besides the moves. Restoring is the search's work, so it has the same lines."""
    live = [s for s in code.statements if s.function in live_functions(code)]
    reading = [s for s in live if s.kind is Kind.SIMPLE and streams.reads(code, s)]
    last_reader = reading[-1].function if reading else None
    reading = [[s, *s.loops][-1] for s in reading if s.function is last_reader]
    search = lines_of(scope for search in searches_in(code)[:1] for scope in search.scopes)
    printing = [s for s in streams.printing_statements(code) if s in live]
    return {
        Part.INPUT: lines_of(reading),
        Part.RESTORING: search,
        Part.SEARCH: search,
        Part.SCORING: lines_of(places.scoring_suspects(code, overwritten=False)[:1]),
        Part.OUTPUT: lines_of(printing[-1:]),
    }


def unjudged(code: Code) -> list[PartVerdict]:
    return [PartVerdict(part, None, State.UNSEEN, lines) for part, lines in spans_of(code).items()]


def of_findings(code: Code | None, findings: Iterable[Finding]) -> Iterator[PartVerdict]:
    """Those that a finding shows to be wrong, with lines that take in the finding's."""
    spans = spans_of(code) if code else {}
    for finding in findings:
        part = part_of(finding)
        # A crash in any later part may come of a board that an earlier one has spoiled.
        if finding.area is Area.CRASH and not part and holds(spans.get(Part.INPUT), finding.line):
            part = Part.INPUT
        if part and part is not Part.MOVE:
            lines, place = spans.get(part), evidence_of(finding).place
            if place and not holds(lines, place.line):
                lines = min(place.first_line, place.line), max(place.last_line, place.line)
            yield PartVerdict(part, None, State.WRONG, lines)


def holds(lines: Lines, line: int | None) -> bool:
    return lines is not None and line is not None and lines[0] <= line <= lines[1]


def of_moves(sight: Sight, crashed: list[Routine]) -> Iterator[PartVerdict]:
    anatomy = sight.anatomy
    if not anatomy:
        return
    marked = [finding.line for finding in sight.findings if finding.area is Area.MOVE]
    wrong_helpers = {lane.span.function for lane in anatomy.lane_routines if lane.is_wrong}
    for routine in (r for r in anatomy.routines if not is_stood_in(anatomy, r)):
        for direction in set(routine.directions.values()):
            plays = [play for play in routine.plays if play.direction == direction]
            state, lines = State.RIGHT if plays else State.UNSEEN, routine.lines
            calls_a_wrong_one = not wrong_helpers.isdisjoint(routine.span.helpers)
            if routine in crashed or calls_a_wrong_one or not all(p.is_right for p in plays):
                state = State.WRONG
                # What a move relies on, such as its flags, may be set just outside it.
                spare = [
                    n for n in marked if n and not any(holds(r.lines, n) for r in anatomy.routines)
                ]
                lines = min([lines[0], *spare]), max([lines[1], *spare])
            for served in anatomy.served_by(routine, direction):
                basis = words.MOVES_WATCHED.about(count=len(anatomy.plays))
                yield PartVerdict(Part.MOVE, served, state, lines, basis)


def is_stood_in(anatomy: Anatomy, routine: Routine) -> bool:
    return routine.span.first.first_line in anatomy.code.source.stand_ins


def crashed_in(anatomy: Anatomy, findings: Iterable[Finding]) -> list[Routine]:
    """The routines that hold the line of a crash, unless a wrong move may have led to it."""
    lines = {f.line for f in findings if f.area is Area.CRASH and not part_of(f)}
    holding = [r for r in anatomy.routines if any(s.first_line in lines for s in r.span.reach)]
    if any(routine.is_wrong for routine in anatomy.routines):
        return [routine for routine in holding if not routine.plays]
    return holding


def of_a_sight(sight: Sight, is_copy: bool) -> Iterator[PartVerdict]:
    """The parts besides the moves in which it saw no fault."""
    if sight.anatomy or sight.searches:
        yield right(Part.INPUT, words.INPUT_SEEN)
    seen = sight.searches
    if not seen or not seen.moves_are_right:
        return
    basis = words.SEARCHES_WATCHED.about(count=len(seen.searches))
    basis = words.WITH_STAND_INS.about(basis=basis) if is_copy else basis
    yield right(Part.RESTORING, basis)
    # A wrong answer that no finding explains may come from either of these.
    if any(part_of(finding) for finding in sight.findings) and seen.whole:
        yield right(Part.SCORING, basis)
        if all(search.largest(seen.moves) == search.case.answer for search in seen.whole):
            yield right(Part.SEARCH, basis)


def by_answers(boards: int, is_copy: bool, directions: str) -> Iterator[PartVerdict]:
    """All parts, and the moves in these directions, since every answer was right."""
    basis = words.ANSWERS_RIGHT.about(count=boards)
    basis = words.WITH_STAND_INS.about(basis=basis) if is_copy else basis
    yield from (right(part, basis) for part in Part if part is not Part.MOVE)
    yield from (PartVerdict(Part.MOVE, d, State.RIGHT, None, basis) for d in directions)


def right(part: Part, basis: Phrase) -> PartVerdict:
    return PartVerdict(part, None, State.RIGHT, None, basis)
