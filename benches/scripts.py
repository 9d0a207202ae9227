#!/usr/bin/env python3
"""Times the loops that Golly's scripts are made of, through `ninefold script`.

Each time is that of the whole command, so it includes starting Python.
"""

import argparse
import statistics
import tempfile
from pathlib import Path

from compare import run

SOUP = "g.select([0, 0, 1000, 1000]); g.randfill(50)\n"
LOOPS = {
    "an empty script": "",
    "1,000,000 setcell, in rows": "for i in range(10**6): g.setcell(i % 1000, i // 1000, 1)",
    "1,000,000 setcell, scattered": "for i in range(10**6): g.setcell(i * 7919 % 9973, i * 104729 % 9967, 1)",
    "100,000 getcell, in rows": SOUP + "for i in range(10**5): g.getcell(i % 1000, i // 1000)",
    "100,000 getcell, scattered": SOUP + "for i in range(10**5): g.getcell(i * 7919 % 997, i * 104729 % 991)",
    "100,000 getcell, far apart": SOUP + "for i in range(10**5): g.getcell(i * 100, i * 37)",
    "100,000 getcell with setcell": """
for i in range(10**5): g.setcell(i % 300, i // 300, 1 - g.getcell(i % 300, 0))""",
    "5,000 of new, put, run 300, count": """
glider, boat = g.parse("bo$2bo$3o!"), g.parse("2o$obo$bo!")
for i in range(5000):
    g.new(""); g.putcells(glider, i % 20 - 20, -10); g.putcells(boat); g.run(300); g.getpop()""",
    "the same, with 16x16 soups": """
import random
for i in range(5000):
    soup = [n for x in range(16) for y in range(16) if random.random() < 0.5 for n in (x, y)]
    g.new(""); g.putcells(soup); g.run(300); g.getpop()""",
    "5,000 of run 1, getrect, hash": """
g.putcells(g.parse("bo$3bo$2o2b3o!"))
for i in range(5000): g.run(1); g.hash(g.getrect())""",
    "10,000 of parse, transform, evolve": """
for i in range(10**4): g.evolve(g.transform(g.parse("bo$2bo$3o!"), i, 0), 4)""",
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", help="an optimised build of ninefold")
    parser.add_argument("--runs", type=int, default=5)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder, "loop.py")
        for name, loop in LOOPS.items():
            script.write_text(f"import golly as g\n{loop}\n")
            times = [run([args.binary, "script", script])[0] for _ in range(args.runs)]
            print(f"{name:38}{statistics.mean(times):6.2f} s, at worst {max(times):.2f}", flush=True)


if __name__ == "__main__":
    main()
