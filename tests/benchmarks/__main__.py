"""Runs every benchmark, each in a process of its own: python -m tests.benchmarks DATA."""

import subprocess
import sys

NAMES = """accuracy lists recommend_speed clustering queries relevance importing first_run matching faces language diary
    reviews_at_scale"""

for name in NAMES.split():
    print(f"\n== {name}", flush=True)
    subprocess.run([sys.executable, "-m", f"tests.benchmarks.{name}", sys.argv[1]], check=True)
