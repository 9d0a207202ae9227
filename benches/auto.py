#!/usr/bin/env python3
"""Times `--engine auto` beside the better of the tiles and HashLife, on Golly's patterns.

Each pattern is run for a number of generations that takes the tiles some tens of milliseconds, which is where
the choice is hardest: in a longer run, a trial of HashLife costs less of the whole. Times are of the whole
process, and each is the best of three. A ratio is auto's time over the better engine's.
"""

import argparse
import random
import statistics
import subprocess
import time
from pathlib import Path

FOLDERS = ["Life", "HashLife", "Life-Like", "Non-Totalistic", "Generations"]
SUFFIXES = (".rle", ".mc", ".mc.gz", ".lif", ".mcl")
MAX_GENERATIONS = 10_000_000
NEVER = float("inf")


def seconds(binary: str, path: Path, generations: int, engine: str, limit: float) -> float:
    """Returns the time of one run, or infinity if it fails or passes the limit."""
    command = [binary, "run", str(path), "-g", str(generations), "--engine", engine]
    start = time.perf_counter()
    try:
        subprocess.run(command, capture_output=True, timeout=limit, check=True)
    except subprocess.SubprocessError:
        return NEVER
    return time.perf_counter() - start


def length_for(binary: str, path: Path, rng: random.Random) -> int | None:
    """Returns the generations to run, or None if the pattern is slow to load, or costs the tiles nothing."""
    if seconds(binary, path, 1, "hashlife", 0.02) == NEVER:
        return None
    wanted, generations = rng.choice([0.02, 0.04, 0.1]), rng.randrange(500, 2000)
    while generations < MAX_GENERATIONS:
        taken = seconds(binary, path, generations, "tiles", 0.5)
        if taken > wanted:
            return generations if taken < NEVER else None
        generations = int(generations * min(6, max(1.5, wanted / taken)))
    return None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary")
    parser.add_argument("--patterns", type=Path, default=Path("/usr/share/golly/Patterns"))
    args = parser.parse_args()
    rng = random.Random(2)
    ratios: dict[str, list[float]] = {"tiles": [], "hashlife": []}
    for path in sorted(path for folder in FOLDERS for path in (args.patterns / folder).rglob("*")):
        if not path.name.endswith(SUFFIXES) or not (generations := length_for(args.binary, path, rng)):
            continue
        best = dict.fromkeys(["auto", *ratios], NEVER)
        for engine in 3 * list(best):
            limit = 10 if engine == "auto" else 1.5 * best["auto"]
            best[engine] = min(best[engine], seconds(args.binary, path, generations, engine, limit))
        better = min(ratios, key=best.__getitem__)
        ratios[better].append(best["auto"] / min(best[better], 1.5 * best["auto"]))
        print(f"{ratios[better][-1]:5.2f}  {path.name}, {generations}: {better} {best[better]:.3f} s")
    for engine, found in ratios.items():
        mean, within = statistics.geometric_mean(found), sum(ratio <= 1.2 for ratio in found)
        print(f"{engine} better: mean {mean:.2f}, worst {max(found):.2f}, {within}/{len(found)} within 1.2")


if __name__ == "__main__":
    main()
