"""What an exit code says about how a program ended."""

from tilemax.messages import report as words
from tilemax.phrase import Phrase

# Those whose numbers are the same on every system.
SIGNALS = {
    4: "SIGILL",
    5: "SIGTRAP",
    6: "SIGABRT",
    8: "SIGFPE",
    9: "SIGKILL",
    11: "SIGSEGV",
    15: "SIGTERM",
}
STACK_OVERFLOW = 0xC00000FD
WINDOWS_CRASHES = {
    0x80000003: words.BREAKPOINT,
    0xC0000005: words.ACCESS_VIOLATION,
    0xC0000017: words.NO_MEMORY,
    0xC000001D: words.ILLEGAL_INSTRUCTION,
    0xC000007B: words.WRONG_DLL,
    0xC000008E: words.DIVISION_BY_ZERO,
    0xC0000094: words.DIVISION_BY_ZERO,
    0xC0000095: words.INTEGER_OVERFLOW,
    0xC0000096: words.ILLEGAL_INSTRUCTION,
    STACK_OVERFLOW: words.STACK_OVERFLOW,
    0xC0000135: words.MISSING_DLL,
    0xC0000139: words.WRONG_DLL,
    0xC0000374: words.HEAP_CORRUPTION,
    0xC0000409: words.ABORTED,
    0xE06D7363: words.UNCAUGHT_EXCEPTION,
}
LEAST_STATUS, LEAST_NEGATIVE = 0x80000000, 0xFFFF0000


def describe_exit(code: int) -> Phrase | str:
    if code in WINDOWS_CRASHES:
        return words.WINDOWS_CRASH.about(crash=WINDOWS_CRASHES[code], code=code)
    if code >= LEAST_NEGATIVE:  # Windows gives `return -1` without its sign
        return words.EXIT_CODE.about(code=code - (1 << 32))
    return SIGNALS.get(-code) or words.EXIT_CODE.about(
        code=f"0x{code:X}" if code >= LEAST_STATUS else code
    )


def was_returned(code: int) -> bool:
    """Whether the program chose this code, as far as the number tells."""
    return 0 < code < 256 or code >= LEAST_NEGATIVE
