"""Measures tilemax beside the baseline, and checks that they agree. Usage: python -m bench"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

from bench import findings
from bench.measure import Baseline, Setup, print_table
from bench.sections import SECTIONS, peer
from bench.versions import earlier, this_tree
from tilemax import engines

QUICK = ["speed", "deep", "process"]
COMPARING = ["against", "check", "wrong", "fix", "library"]


def main() -> None:
    parser = argparse.ArgumentParser("python -m bench", description=__doc__)
    names = f"all, or some of: {', '.join(SECTIONS)} (default: {', '.join(QUICK)}); or findings"
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=names)
    parser.add_argument(
        "--peer",
        metavar="COMMAND",
        help="a solver that reads a board on standard input; {moves} stands for the move count",
    )
    parser.add_argument(
        "--peer-moves", type=int, metavar="K", help="the one move count that the peer solves"
    )
    parser.add_argument("--against", metavar="COMMIT", help="an earlier commit to compare with")
    parser.add_argument("--seed", type=int, default=0, help="that of each class's first board")
    options = parser.parse_args()
    sections = options.sections or (COMPARING if options.against else [] if options.peer else QUICK)
    if sections == ["all"]:
        sections = [name for name in SECTIONS if name != "against" or options.against]
    if not set(sections) <= set(SECTIONS):
        parser.error(f"sections are {names}")

    for name in ("avx512", "avx2", "portable"):
        if name not in engines():
            print(f"{name} is not measured: this CPU or this build lacks it")
    with tempfile.TemporaryDirectory() as folder:
        other = earlier(options.against, Path(folder)) if options.against else None
        setup = Setup(Baseline(Path(folder)), this_tree(), other, options.seed)
        for name in sections:
            print_table(SECTIONS[name].__doc__, SECTIONS[name](setup))
    if options.peer:
        usual = [5, 10] if "{moves}" in options.peer else [5]
        moves = [options.peer_moves] if options.peer_moves else usual
        print_table(peer.__doc__, peer(setup, options.peer, moves))


try:
    findings.main(sys.argv[2:]) if sys.argv[1:2] == ["findings"] else main()
except (OSError, ValueError, subprocess.CalledProcessError) as error:
    sys.exit(f"bench: {error}")
