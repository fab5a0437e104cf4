"""python -m benchmarks [part ...]: prints the tables of docs/performance.md. Run it alone."""

import sys
from importlib import import_module

PARTS = ["sliders", "controls", "startup", "training", "tables", "waits", "soak", "site"]

for part in sys.argv[1:] or PARTS:
    if part not in PARTS:
        sys.exit(f"Choose from: {' '.join(PARTS)}")
    print(f"\n## {part}\n")
    import_module(f"benchmarks.{part}").main()
