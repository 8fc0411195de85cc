"""Runs every benchmark, each in a process of its own: python -m tests.benchmarks DATA."""

import subprocess
import sys

for name in ("accuracy", "recommend_speed", "clustering", "queries", "importing", "matching", "faces"):
    print(f"\n== {name}", flush=True)
    subprocess.run([sys.executable, "-m", f"tests.benchmarks.{name}", sys.argv[1]], check=True)
