"""`python -m benchmarks [NAME …]` prints the tables of docs/performance.md."""

import importlib
import sys

for name in sys.argv[1:] or [
    "pages",
    "site",
    "tuning",
    "methods",
    "uploads",
    "engine",
    "calls",
    "explain",
    "memory",
    "classroom",
]:
    print(f"\n## {name}\n")
    for line in importlib.import_module(f"benchmarks.{name}").report():
        print(line, flush=True)
