"""What this machine can give a search."""

import os
import sys

CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")
ALWAYS_THERE = 64 << 20  # asking about so little would take longer than a short search


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def within_memory(wanted: int) -> int:
    """`wanted` bytes, or a third of the machine's if that is less. A search has two such stores.

    A system may promise memory that it lacks, and then kill something once it is used.
    """
    if wanted <= ALWAYS_THERE:
        return wanted
    return min([wanted, *(limit // 3 for limit in memory_limits())])


def memory_limits() -> list[int]:
    limits = []
    if sys.platform == "win32":
        import psutil

        limits.append(psutil.virtual_memory().total)
    elif "SC_PHYS_PAGES" in os.sysconf_names:
        limits.append(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"))
    for path in CONTAINER_LIMITS:
        try:
            with open(path, "rb") as file:
                limits.append(int(file.read()))
        except (OSError, ValueError):  # no container, or "max"
            continue
    return [limit for limit in limits if limit > 0]
