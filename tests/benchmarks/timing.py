"""Timing a call or a command."""

import subprocess
import sys
import time

# A child's peak memory starts at its parent's size, so a small parent of its own reports it.
METER = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 2**20)
"""


def timed(work, *arguments):
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def measured(command):
    """Seconds and peak GB, on Linux."""
    return tuple(map(float, subprocess.check_output([sys.executable, "-c", METER, *command]).split()))


def filmkin(database, *arguments):
    return [sys.executable, "-m", "filmkin_tui", "--db", str(database), *map(str, arguments)]
