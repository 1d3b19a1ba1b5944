"""How often `check` finds a bug, and mends it. Usage: python -m bench findings [FOLDER]"""

import argparse
import json
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from difflib import SequenceMatcher
from itertools import islice, pairwise
from pathlib import Path
from statistics import median
from typing import NamedTuple

import tilemax
from bench.further import refutes
from bench.measure import Table, print_table
from bench.mutants import mutants
from bench.versions import ROOT
from tilemax.running.source_files import read_source

OWN = ROOT / "bench" / "programs"
OWN_RIGHT = ROOT / "tests" / "checking" / "programs"
LOGIC = ("move", "search", "scoring")
AREAS = {"restoring": "search"}  # of the parts that have none of their own
STAGES = ("building", "testing", "shrinking", "watching", "explaining")
MUTANT_BOARDS, MUTANT_SECONDS = 45, 3
TRIES_PER_MUTANT = 8


class Sample(NamedTuple):
    name: str
    wrong: str
    fixed: str | None
    areas: list[str] | None  # of its bugs, where they are labelled


class Result(NamedTuple):
    sample: Sample
    report: tilemax.Report
    seconds: Counter[str]

    @property
    def findings(self) -> list[tilemax.Finding]:
        """A Java class of another name, or a slow run, is true and beside the point."""
        return [f for f in self.report.findings if f.area not in ("build", "time")]


class Checks:
    def __init__(self, scratch: Path, sandbox: bool, fix: bool) -> None:
        self.scratch, self.sandbox, self.fix = scratch, sandbox, fix

    def run(self, sample: Sample, **options: object) -> Result:
        path = self.scratch / sample.name
        path.write_text(sample.wrong, encoding="utf-8")
        marks = [("building", time.perf_counter())]
        report = tilemax.check(
            path,
            progress=lambda stage, done: marks.append((str(stage), time.perf_counter())),
            sandbox=self.sandbox,
            **options,
        )
        marks.append(("", time.perf_counter()))
        seconds: Counter[str] = Counter()
        for (stage, start), (_, end) in pairwise(marks):
            seconds[stage] += end - start
        fix = report.fix and ("complete" if report.fix.complete else "partial")
        print(sample.name, report.verdict, fix or "", f"{seconds.total():.0f} s", file=sys.stderr)
        return Result(sample, report, seconds)

    def of_mutants(self, right: Sample, spans: dict[str, list[int]], seed: int) -> Iterator[Result]:
        """An edit counts if it gives a wrong answer or a crash; others may well be harmless."""
        for number, (line, text) in enumerate(mutants(right.wrong, f"{right.name} {seed}")):
            areas = [area for area, (first, last) in spans.items() if first <= line <= last][:1]
            sample = Sample(f"m{number}_{right.name}", text, right.wrong, areas or None)
            yield self.run(sample, boards=MUTANT_BOARDS, time_limit=MUTANT_SECONDS, fix=self.fix)

    def accuses(self, right: Sample) -> bool:
        """Held to four moves, it gets watched, and the fifth is all that there is to find."""
        plain, watched = self.run(right, boards=MUTANT_BOARDS), self.run(right, moves=4)
        others = [finding for finding in watched.findings if finding.id != "too-many-moves"]
        return plain.report.verdict != "AC" or bool(plain.findings or others)


def changed_lines(wrong: str, fixed: str) -> set[int]:
    """Of the wrong program. For an insertion, the lines on both sides of it."""
    old, new = ([line.strip() for line in text.split("\n")] for text in (wrong, fixed))
    return {
        number
        for kind, first, stop, _, _ in SequenceMatcher(None, old, new, False).get_opcodes()
        if kind != "equal"
        for number in (range(first + 1, stop + 1) if stop > first else (first, first + 1))
    }


def share(outcomes: list[bool]) -> str:
    return f"{sum(outcomes)} of {len(outcomes)}" if outcomes else ""


def rates(results: list[Result]) -> list[str]:
    labelled = [result for result in results if result.sample.areas]
    on_line = [
        finding.line in changed_lines(result.sample.wrong, result.sample.fixed)
        for result in results
        if result.sample.fixed
        for finding in result.findings
    ]
    return [
        share([result.report.verdict != "AC" for result in results]),
        share(
            [
                any(finding.area in result.sample.areas for finding in result.findings)
                for result in labelled
                if result.report.verdict == "WA"
            ]
        ),
        share(on_line),
        share(
            [
                finding.area not in result.sample.areas
                for result in labelled
                for finding in result.findings
                if finding.area in LOGIC
            ]
        ),
    ]


def by_language(names: list[str]) -> Iterator[tuple[str, Callable[[str], bool]]]:
    for suffix in sorted({Path(name).suffix for name in names}):
        yield suffix, lambda name, suffix=suffix: name.endswith(suffix)
    yield "all", lambda name: True


def findings_table(results: list[Result], accused: dict[str, bool]) -> Table:
    """Findings. `On a fixed line` and `false` count findings; the others count programs."""
    yield ["", "caught", "right area", "on a fixed line", "false", "right ones accused"]
    for language, fits in by_language([*(result.sample.name for result in results), *accused]):
        own = [result for result in results if fits(result.sample.name)]
        yield [language, *rates(own), share([accused[name] for name in accused if fits(name)])]


def parts_table(results: list[Result]) -> Table:
    """Parts. `Bugs` are the labelled areas, and `false` counts parts in any other area."""
    yield ["", "four moves found", "bugs in a wrong part", "false"]
    for language, fits in by_language([result.sample.name for result in results]):
        found, bugs, false = [], [], []
        for sample, report, _ in (result for result in results if fits(result.sample.name)):
            moves = [part for part in report.parts if part.part == "move"]
            found.append(bool(moves) and all(m.lines and m.state != "unseen" for m in moves))
            wrong = {AREAS.get(p.part, p.part) for p in report.parts if p.state == "wrong"}
            if sample.areas:
                bugs += [area in wrong for area in sample.areas if area in LOGIC]
                false += [area not in sample.areas for area in wrong if area in LOGIC]
        yield [language, share(found), share(bugs), share(false)]


def seconds_table(results: list[Result]) -> Table:
    """Median seconds of a wrong program's check, by stage."""
    yield ["", *STAGES]
    for language, fits in by_language([result.sample.name for result in results]):
        own = [result.seconds for result in results if fits(result.sample.name)]
        yield [language, *(f"{median(s[stage] for s in own):.1f}" for stage in STAGES)]


def fixes_table(results: list[Result], refuted: dict[str, bool]) -> Table:
    """Fixes. The time is the median, as a multiple of the plain check; the longest is of a miss."""
    yield [
        "",
        "complete",
        "by edits alone",
        "partial",
        "fail on further boards",
        "time",
        "without the proof",
        "longest",
    ]
    for language, fits in by_language([result.sample.name for result in results]):
        own = [result for result in results if fits(result.sample.name)]
        fixes = [result.report.fix for result in own]
        complete = [fix for fix in fixes if fix and fix.complete]
        plain = [sum(result.seconds[stage] for stage in STAGES) for result in own]
        pairs = [(result.seconds, seconds) for result, seconds in zip(own, plain, strict=True)]
        missed = [r.seconds["mending"] for r in own if r.sample.name not in refuted]
        yield [
            language,
            share([bool(fix and fix.complete) for fix in fixes]),
            share([all(edit.kind == "edit" for edit in fix.edits) for fix in complete]),
            share([bool(fix and not fix.complete) for fix in fixes]),
            share([refuted[name] for name in refuted if fits(name)]),
            f"{median(s.total() / check for s, check in pairs):.1f}x",
            f"{median(1 + s['mending'] / check for s, check in pairs):.1f}x",
            f"{max(missed):.0f} s" if missed else "",
        ]


def texts_in(folder: Path) -> dict[str, str]:
    return {path.name: read_source(path).text for path in sorted(folder.glob("*.*"))}


def keep(results: list[Result], folder: Path) -> None:
    """As a FOLDER for another run, with each report beside it."""
    files: dict[Path, str] = {}
    for sample, report, _ in results:
        files[folder / "wrong" / sample.name] = sample.wrong
        files[folder / "fixed" / sample.name] = sample.fixed or ""
        files[folder / "reports" / f"{sample.name}.json"] = json.dumps(report.to_dict())
    files[folder / "areas.json"] = json.dumps({r.sample.name: r.sample.areas for r in results})
    for path, text in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        if text:
            path.write_text(text, encoding="utf-8")


def read_options(arguments: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m bench findings", description=__doc__)
    add = parser.add_argument
    add("folder", nargs="?", type=Path, help="holds wrong/, fixed/ and perhaps areas.json")
    add("--mutants", type=int, default=0, metavar="N", help="of each right program, a quick check")
    add("--seed", type=int, default=0, help="picks the mutants")
    add("--fix", action="store_true", help="measure fixes too, which corrects the marked lines")
    add("--sandbox", action="store_true", help="for programs that are not your own")
    add("--keep", type=Path, metavar="DIR", help="write the programs and reports to a new folder")
    options = parser.parse_args(arguments)
    if options.folder and not any((options.folder / part).is_dir() for part in ("wrong", "fixed")):
        parser.error(f"{options.folder} has neither wrong/ nor fixed/")
    if options.keep and options.keep.exists():
        parser.error(f"{options.keep} exists already")
    return options


def main(arguments: list[str]) -> None:
    options = read_options(arguments)
    folder = options.folder or OWN
    wrong, fixed = texts_in(folder / "wrong"), texts_in(folder / "fixed")
    right = {name: fixed[name] for name in fixed if name not in wrong}
    right |= {} if options.folder else texts_in(OWN_RIGHT)
    labels = defaultdict(dict)
    if (folder / "areas.json").exists():
        labels.update(json.loads((folder / "areas.json").read_text(encoding="utf-8")))

    with tempfile.TemporaryDirectory() as scratch:
        checks = Checks(Path(scratch), options.sandbox, options.fix)
        results = [
            checks.run(Sample(n, wrong[n], fixed.get(n), labels[n] or None), fix=options.fix)
            for n in wrong
        ]
        accused = {}
        for name, text in right.items():
            sample = Sample(name, text, None, None)
            accused[name] = checks.accuses(sample)
            tried = checks.of_mutants(sample, labels[name], options.seed)
            tried = islice(tried, TRIES_PER_MUTANT * options.mutants)
            results += islice(
                (r for r in tried if r.report.verdict in ("WA", "RE")), options.mutants
            )
        complete = [r for r in results if r.report.fix and r.report.fix.complete]
        refuted = {
            result.sample.name: refutes(result.report, options.sandbox) for result in complete
        }
    if options.keep:
        keep(results, options.keep)
    print_table(findings_table.__doc__, findings_table(results, accused))
    if results:
        print_table(parts_table.__doc__, parts_table(results))
        print_table(seconds_table.__doc__, seconds_table(results))
    if results and options.fix:
        print_table(fixes_table.__doc__, fixes_table(results, refuted))
