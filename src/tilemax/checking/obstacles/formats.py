"""Finds out, on boards that need hardly any logic, what input and output a program has in mind."""

import re
from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import product
from typing import NamedTuple

from tilemax.checking.obstacles import cures, files
from tilemax.checking.obstacles.detours import (
    Detour,
    DetouredRunner,
    first_line_number,
    last_number,
)
from tilemax.checking.obstacles.findings import SHOWN_LENGTH, finding_of
from tilemax.checking.runner import MOST_OUTPUT, BuildError, Input, Verdict
from tilemax.checking.runs import Run, input_for, judge
from tilemax.checking.subject import Subject
from tilemax.code import streams
from tilemax.code.answers import ANSWER_NAMES
from tilemax.code.judges import CASE_NAMES
from tilemax.code.tree import Kind
from tilemax.finding import Finding
from tilemax.messages import obstacles as words
from tilemax.mistakes import rejections
from tilemax.phrase import Phrase
from tilemax.source import Source

LABEL = re.compile(r"\s*(?:#|(?i:case) *#?)\d+\W")


class Obstacles(NamedTuple):
    findings: list[Finding]
    way_around: tuple[Source | None, Detour] | None = None


class Trial(NamedTuple):
    source: Source | None
    detour: Detour
    outputs: list[str]
    passed: int


class Formats:
    def __init__(self, subject: Subject) -> None:
        self.runner, self.source, self.code, self.program, settings, *_ = subject
        self.settings, self.limits = settings, settings.limits
        self.cases = cures.plain_cases(settings.moves)
        self.file = files.file_use(self.code) if self.code else None

    def obstacles(self, failure: Run, passed: int) -> Obstacles:
        """`passed` boards came before the failure."""
        if failure.verdict is Verdict.OLE:
            summary = words.FLOODS.about(megabytes=MOST_OUTPUT >> 20)
            finding = finding_of(rejections.EXTRA_OUTPUT, summary, self.printing_line(""))
            return self.behind(finding, cures.EXTRA_OUTPUT)
        is_wordy = failure.verdict is Verdict.WA and failure.number is None
        if passed > 1 or (failure.verdict is Verdict.TLE and not self.file):
            if not is_wordy:
                return Obstacles([])
            answer = str(failure.case.answer)
            comes_first = first_line_number(failure.got) == answer != last_number(failure.got)
            detour = Detour(answer_in=first_line_number if comes_first else last_number)
            return self.of_output(failure, detour)

        plain, *others = self.trials()
        best = max((plain, *others), key=lambda trial: trial.passed)
        if best.passed <= 1 and (fixed := self.fixed_input(plain)):
            return fixed
        if best.passed <= plain.passed or best.passed < 2:
            # Its logic may be too wrong for the plain boards, and its answer still stand alone.
            endings = [text.rstrip().rpartition("\n")[2].strip() for text in plain.outputs]
            ends_in_a_number = len(endings) == len(self.cases) and all(map(str.isdecimal, endings))
            unproven = Detour(answer_in=last_number) if ends_in_a_number else None
            detour_found = plain.detour if plain.passed > 1 else unproven
            return self.of_output(failure, detour_found) if is_wordy else Obstacles([])

        findings = []
        if self.file and best.source != self.source:
            findings.append(self.file.finding())
        if best.detour.with_count:
            findings.append(self.count_finding(words.READS_COUNT.about()))
            if all(map(LABEL.match, best.outputs)) and "\n" not in best.outputs[0].strip():
                return Obstacles(findings, (best.source, best.detour))
        return Obstacles(findings, (best.source, best.detour._replace(answer_in=str)))

    def trials(self) -> Iterator[Trial]:
        """The program as it is comes first."""
        sources = [self.source]
        if self.file and self.file.repaired != self.source:
            sources.append(self.file.repaired)
        for with_count, source in product((False, True), sources):
            with suppress(BuildError):
                trial = self.trial(source, with_count)
                yield trial
                if trial.passed == len(self.cases):
                    return

    def trial(self, source: Source | None, with_count: bool) -> Trial:
        program = DetouredRunner(self.runner, Detour(with_count)).build(source)
        outputs = []
        with closing(program.run(map(input_for, self.cases), self.limits)) as outcomes:
            for outcome in outcomes:
                if outcome.exceeded or outcome.exit_code:
                    break
                outputs.append(outcome.output)
        answers = [str(case.answer) for case in self.cases]
        passed = {
            pick: sum(pick(text) == answer for text, answer in zip(outputs, answers, strict=False))
            for pick in (last_number, first_line_number)
        }
        pick = max(passed, key=passed.__getitem__)
        return Trial(source, Detour(with_count, pick), outputs, passed[pick])

    def fixed_input(self, plain: Trial) -> Obstacles | None:
        if len(plain.outputs) < len(self.cases) or len(set(plain.outputs)) > 1:
            return None
        answer = last_number(plain.outputs[0])
        if not re.fullmatch("-?[0-9]{1,30}", answer):
            return None
        # An answer that is never updated is the same for every input too.
        if int(answer) <= 2 and not (self.code and files.looks_fixed(self.code)):
            return None
        [outcome] = self.program.run([Input("")], self.limits)
        if judge(self.cases[0], outcome).verdict not in (Verdict.AC, Verdict.WA):
            return None
        if outcome.output != plain.outputs[0]:
            return None
        summary = words.SAME_ANSWER.about(output=answer, boards=len(self.cases))
        line = files.fake_input_line(self.code) if self.code else None
        repaired = files.with_real_input(self.code) if self.code else None
        finding = finding_of(rejections.FIXED_INPUT, summary, line)
        return Obstacles([finding], (repaired, Detour()) if repaired else None)

    def of_output(self, failure: Run, detour: Detour | None) -> Obstacles:
        """The output is no plain number. With a `detour`, the answer can be picked out of it."""
        lines = failure.got.split("\n")
        has_number = last_number(failure.got) != failure.got or failure.answer_among_other_text
        if not has_number:
            summary = words.PRINTS_NO_NUMBER if failure.got else words.PRINTS_NOTHING
            summary_with_output = summary.about(output=lines[-1][:SHOWN_LENGTH])
            finding = finding_of(rejections.NO_ANSWER, summary_with_output)
            return self.behind(finding, cures.NO_ANSWER)
        extra = lines[-1] if detour and detour.answer_in is first_line_number else lines[0]
        if len(lines) == 1 and LABEL.match(extra):
            finding = self.count_finding(words.LABELS_ANSWER.about(output=extra[:SHOWN_LENGTH]))
        else:
            more = words.PRINTS_MORE.about(output=extra[:SHOWN_LENGTH])
            finding = finding_of(rejections.EXTRA_OUTPUT, more, self.printing_line(failure.got))
        if not detour:
            return self.behind(finding, cures.EXTRA_OUTPUT)
        return Obstacles([finding], (self.source, detour))

    def behind(self, finding: Finding, cure: cures.Cure) -> Obstacles:
        """Where no answer can be picked out of the output, the way around is the cure itself."""
        if not self.code or self.code.source.project or self.code.source.own_lines:
            return Obstacles([finding])
        copy = cures.cured(self.runner, self.code, cure, self.settings)
        is_cured = copy.own_lines and cures.trial_of(self.runner, copy, self.settings).is_quiet
        return Obstacles([finding], (copy, Detour()) if is_cured else None)

    def count_finding(self, summary: Phrase) -> Finding:
        statements = self.code.statements if self.code else []
        labels = (s for s in statements if any(map(is_label, streams.texts_in(s))))
        loops = (s for s in statements if s.kind is Kind.LOOP)
        counting = (loop for loop in loops if any(map(CASE_NAMES.fullmatch, loop.names)))
        line = next((statement.first_line for statement in (*labels, *counting)), None)
        return finding_of(rejections.TEST_COUNT, summary, line)

    def printing_line(self, output: str) -> int | None:
        """Of the statement that prints too much, where the source leaves little doubt."""
        statements = streams.printing_statements(self.code) if self.code else []
        for statement in statements:
            if any(text in output for text in streams.texts_in(statement)):
                return statement.first_line
        others = [s for s in statements if not any(map(ANSWER_NAMES.search, s.names))]
        if 0 < len(others) < len(statements):
            return others[0].first_line
        return statements[0].first_line if len(statements) in (1, 2) else None


def is_label(text: str) -> bool:
    return text.startswith(("#", "Case #"))
