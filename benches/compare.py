#!/usr/bin/env python3
"""Times `ninefold run` beside Golly, lifelib and gol_engines, on the same work.

Structured work is timed as a whole process; the rest without loading, which for a soup can cost
as much as stepping. A ratio is the fastest peer's time over ours. Every program must arrive at the
same population. Golly must be installed, with `bgolly` and its patterns; the other two are built
in the user's cache folder on first use, with pip, g++ and cargo.
"""

import argparse
import json
import math
import os
import random
import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "ninefold-peers"
# lifelib's HashLife gives its population only modulo this.
MODULUS = 1_000_000_007

Command = Callable[[int], list[object]]


class Work(NamedTuple):
    group: str
    # The name of one of Golly's patterns, or the side of a soup.
    pattern: str | int
    generations: int
    rule: str = "B3/S23"
    engine: str = "auto"


WORKLOADS = [
    Work("chaotic", "lidka-predecessor.rle", 30_000),
    Work("chaotic", "iwona.rle", 30_000),
    Work("chaotic", "blom.rle", 24_000),
    Work("chaotic", "line-puffer-unstable.rle", 12_000),
    Work("chaotic", 128, 50_000),
    Work("chaotic", 512, 20_000),
    Work("chaotic", 2048, 10_000),
    Work("chaotic", 4096, 1000),
    # `auto` would hand these to HashLife, while the peers are held to their tiles.
    Work("chaotic", "ark1.rle", 60_000, engine="tiles"),
    Work("chaotic", "period-52-glider-gun.rle", 60_000, engine="tiles"),
    Work("chaotic", "Cordership-gun-p784.rle", 15_000, engine="tiles"),
    Work("chaotic", "breeder.lif", 8000, engine="tiles"),
    Work("chaotic", "spacefiller.rle", 10_000, engine="tiles"),
    Work("rules", 1024, 4000, "B36/S23"),
    Work("rules", 1024, 4000, "B3678/S34678"),
    Work("hensel", 1024, 4000, "B37/S2-i34q"),
    Work("hensel", 2000, 4000, "B3/S2-i34q"),
    Work("hensel", 2000, 4000, "B3-cnqy/S23-a4i"),
    Work("hensel", 1500, 4000, "B2-a/S12"),
    Work("hensel", 1000, 4000, "B2n3/S23-q"),
    Work("hensel", 1000, 2000, "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e"),
    Work("hensel", 1000, 2000, "B2k3acijr4ijqy6i7c/S2aek3ijnqr4it5n"),
    Work("hensel", 1000, 2000, "B2c3-cekq4ikt5i8/S2-in3-acky4aijry5eiky6i"),
    Work("hensel", 1000, 1000, "B2e3-anq4cz5ky6c/S12-ci3-ejr4intw5aq6k"),
    Work("short", 300, 5000, "B2k3acijr4ijqy6i7c/S2aek3ijnqr4it5n"),
    Work("short", 500, 3000, "B2in3/S123a"),
    Work("short", 500, 3000, "B2ce3aiy/S23"),
    Work("short", 256, 8000, "B3/S2-i34q"),
    Work("short", 700, 3000, "B36/S125"),
    Work("short", 500, 3000, "B368/S245"),
    Work("short", 600, 3000, "B3/S12"),
    Work("short", 400, 1500, "B35678/S5678"),
    Work("short", 300, 6000, "B3678/S34678"),
    Work("short", 600, 2000, "B2/S34H"),
    Work("short", 64, 500, "B2/S"),
    Work("structured", "metapixel-galaxy.mc.gz", 2**20),
    Work("structured", "gotts-dots.mc", 2**36),
    Work("structured", "demonoid-c512-hashlife-friendly.mc.gz", 2**20),
    Work("structured", "Turing-Machine-3-state.rle", 2**24),
    Work("structured", "twinprimes.rle", 2**19),
    Work("structured", "catacryst.mc", 2**24),
    Work("structured", "hexadecimal.mc.gz", 2**18),
    Work("structured", "linear-propagator-p237228340.mc.gz", 2**20),
    Work("structured", "unlimited-novelty.mc", 2**18),
    Work("structured", "nick-gotts-1.mc", 2**18),
    Work("structured", "fermat-primes.rle", 2**18),
    Work("structured", "jagged.mc", 2**20),
]


def run(command: list[object], seconds: float = 900) -> tuple[float, str]:
    start = time.perf_counter()
    words = [str(word) for word in command]
    done = subprocess.run(words, capture_output=True, text=True, timeout=seconds, check=False)
    if done.returncode:
        sys.exit(f"{words[0]} failed: {done.stderr.strip()[-300:]}")
    return time.perf_counter() - start, done.stdout


def install(peers: list[str]) -> None:
    CACHE.mkdir(parents=True, exist_ok=True)
    if "lifelib" in peers and not (CACHE / "lifelib_hash").exists():
        pip = [sys.executable, "-m", "pip", "install", "--no-deps"]
        run([*pip, "--target", CACHE, "python-lifelib==2.5.6"])
        for name, flags in (("lifelib_tiles", ["-DDISABLE_GLIDERS"]), ("lifelib_hash", [])):
            source = Path(__file__).parent / "peers" / f"{name}.cpp"
            compiler = ["g++", "-std=c++11", "-O3", "-march=native", *flags]
            run([*compiler, f"-I{CACHE / 'lifelib'}", source, "-o", CACHE / name])
    if "gol_engines" in peers and not (CACHE / "bin" / "gol_engines_cli").exists():
        cargo = ["cargo", "install", "gol_engines@0.2.0", "--features", "cli_deps"]
        run([*cargo, "--bin", "gol_engines_cli", "--root", CACHE])


def soup(side: int, rule: str) -> str:
    def spell(cells: re.Match[str]) -> str:
        return f"{len(cells[0])}{'bo'[int(cells[0][0])]}"

    rng = random.Random(1)
    rows = (format(rng.getrandbits(side), f"0{side}b").rstrip("0") for _ in range(side))
    body = "$".join(re.sub("0+|1+", spell, row) for row in rows) + "!"
    lines = re.findall(r"(?:\d*[bo$!]){1,30}", body)
    return "\n".join([f"x = {side}, y = {side}, rule = {rule}", *lines, ""])


def prepare(work: Work, patterns: Path) -> Path:
    """Writes the work as one plain file that every program can read."""
    stem = re.sub(r"\W+", "-", f"compare {work.pattern} {work.rule}")
    path = CACHE / (stem + (".mc" if work.group == "structured" else ".rle"))
    if isinstance(work.pattern, int):
        if not path.exists():
            path.write_text(soup(work.pattern, work.rule))
    elif source := next(patterns.rglob(work.pattern), None):
        run(["bgolly", "-a", "HashLife", "-m", 0, "-o", path, source])
    else:
        sys.exit(f"{work.pattern} is not under {patterns}; --patterns names Golly's folder")
    return path


def contenders(args: argparse.Namespace, work: Work, path: Path) -> Iterator[tuple[str, Command]]:
    structured = work.group == "structured"
    options = ["--json", "--engine", work.engine, *(["--threads", args.threads] if args.threads else [])]
    yield "ninefold", lambda g: [args.binary, "run", path, "-g", g, *options]
    if "golly" in args.peers:
        algorithm = ["HashLife", "-M", 4000] if structured else ["QuickLife"]
        yield "golly", lambda g: ["bgolly", "-a", *algorithm, "-m", g, "-i", g, path]
    if "lifelib" in args.peers and work.rule == "B3/S23":
        driver = CACHE / ("lifelib_hash" if structured else "lifelib_tiles")
        yield "lifelib", lambda g: [driver, path, g]
    if "gol_engines" in args.peers and structured:
        update = [CACHE / "bin" / "gol_engines_cli", "update", path, "-o", CACHE / "out.mc"]
        update += ["-m", 1, "-p", "-g", work.generations.bit_length() - 1, "-e"]
        yield "gol_engines x1", lambda _: [*update, "hashlife-st"]
        yield "gol_engines x2", lambda _: [*update, "hashlife", "-w", 2]


def measure(name: str, command: Command, work: Work) -> tuple[float, int]:
    loading = 0.0 if work.group == "structured" else min(run(command(0))[0] for _ in range(2))
    # With two workers, gol_engines sometimes deadlocks.
    seconds, text = run(command(work.generations), 10 if name.endswith("x2") else 900)
    if seconds < 0.5:
        seconds = min(seconds, *(run(command(work.generations))[0] for _ in range(2)))
    number = json.loads(text)["population"] if name == "ninefold" else text.split()[-1]
    return max(seconds - loading, 1e-3), int(str(number).replace(",", "")) % MODULUS


def race(args: argparse.Namespace, work: Work) -> float:
    times, populations = {}, {}
    for name, command in contenders(args, work, prepare(work, args.patterns)):
        try:
            times[name], populations[name] = measure(name, command, work)
        except subprocess.TimeoutExpired:
            times[name] = math.inf
    if len(set(populations.values())) > 1:
        sys.exit(f"{work.pattern}: the populations differ: {populations}")
    ratio = min(taken for name, taken in times.items() if name != "ninefold") / times["ninefold"]
    shown = ", ".join(f"{name} {taken:.3f} s" for name, taken in times.items())
    print(f"{ratio:6.2f}x  {work.pattern}, {work.rule}, {work.generations}: {shown}", flush=True)
    return ratio


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", help="a release build of ninefold")
    parser.add_argument("--patterns", type=Path, default=Path("/usr/share/golly/Patterns"))
    parser.add_argument("--only", default="", help="matched against 'GROUP PATTERN'")
    parser.add_argument("--peers", nargs="+", default=["golly", "lifelib", "gol_engines"])
    parser.add_argument("--threads")
    args = parser.parse_args()
    install(args.peers)
    groups: dict[str, list[float]] = {}
    for work in WORKLOADS:
        if re.search(args.only, f"{work.group} {work.pattern}"):
            groups.setdefault(work.group, []).append(race(args, work))
    for group, ratios in groups.items():
        print(f"{group}: mean {math.prod(ratios) ** (1 / len(ratios)):.2f}x, worst {min(ratios):.2f}x")


if __name__ == "__main__":
    main()
