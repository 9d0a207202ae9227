#!/usr/bin/env python3
"""Drives the real window under Xvfb, with xdotool, and reads its log of frames.

  speed     generations a second at Fastest beside `run`'s, and how soon pause, pan and zoom answer
  commands  the longest frame that each command causes on large patterns, and how long it takes
  memory    resident memory over time, on one screen

A frame is timed from the end of the one before, while the pointer is kept moving so that there is no
rest between them. It includes the wait for the renderer. WGPU_BACKEND=gl measures OpenGL.
"""

import argparse
import contextlib
import json
import mmap
import os
import random
import re
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from compare import WORKLOADS, run, soup

GRACE = 0.5


class Frame(NamedTuple):
    time: float
    generation: int
    population: int
    speed: int
    jobs: int


class Window:
    def __init__(self, process: subprocess.Popen[str], environment: dict[str, str], screen: Path) -> None:
        self.process, self.environment = process, environment
        self.size = [int(length) for length in self.xdotool("getdisplaygeometry").split()]
        with screen.open("rb") as file:
            self.screen = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        self.frames: list[Frame] = []
        threading.Thread(target=self.read_log, daemon=True).start()
        found = self.xdotool("search", "--sync", "--onlyvisible", "--name", "^Ninefold")
        self.xdotool("windowfocus", found.split()[0], "mousemove", 640, 400)

    def read_log(self) -> None:
        for line in self.process.stderr or []:
            if stamp := re.match(r"(\S+) +DEBUG frame:", line):
                fields = dict(re.findall(r"(\w+)=(\S+)", line))
                values = (int(fields[name]) for name in Frame._fields[1:])
                self.frames.append(Frame(datetime.fromisoformat(stamp[1]).timestamp(), *values))
            else:
                print(line, end="", file=sys.stderr)

    def xdotool(self, *words: object) -> str:
        return subprocess.check_output(["xdotool", *map(str, words)], env=self.environment, text=True)

    def wait(self, is_wanted: Callable[[Frame], bool], since: float = 0, seconds: float = 120) -> Frame:
        """The first frame after `since` that is wanted."""
        deadline, seen = time.time() + seconds, 0
        while time.time() < deadline and self.process.poll() is None:
            for frame in self.frames[seen:]:
                seen += 1
                if frame.time > since and is_wanted(frame):
                    return frame
            time.sleep(0.02)
        sys.exit("the window never did what was asked")

    def answer(self, key: str) -> float:
        """The seconds from a key until the screen shows it: in Play, the zoom or the pointer's cell."""
        time.sleep(random.uniform(0.4, 0.6))
        figures = (self.frames[-1].generation, self.frames[-1].population)
        widths = (86 + 10 * max(5, len(f"{figure:,.0f}") if figure < 1e13 else 9) for figure in figures)
        left, top = {"space": (240, 20), "minus": (-400, -28), "Left": (70 + sum(widths), -28)}[key]

        def box() -> list[bytes]:
            width, height = self.size
            first = len(self.screen) - 4 * width * height + 4 * (left % width)
            rows = range(top % (height - 96), top % (height - 96) + 16)
            return [self.screen[first + 4 * width * row : first + 4 * (width * row + 100)] for row in rows]

        before = box()
        # Near 1:1, one step of zoom can leave its figure the same.
        self.xdotool("key", "--delay", 0, *[key] * (2 if key == "minus" else 1))
        # xdotool ends as soon as it has typed.
        sent = time.time()
        while box() == before and time.time() < sent + 5:
            time.sleep(0.002)
        return time.time() - sent

    @contextlib.contextmanager
    def kept_busy(self) -> Iterator[None]:
        wiggle = "mousemove_relative 1 0 sleep 0.008 mousemove_relative -- -1 0 sleep 0.008 ".split()
        mover = subprocess.Popen(["xdotool", *wiggle * 8000], env=self.environment)
        try:
            self.wait(lambda _: True, time.time() + 0.2)
            yield
        finally:
            mover.kill()
            mover.wait()

    def longest_frame(self, since: float) -> float:
        times = [frame.time for frame in self.frames]
        return max(end - start for start, end in zip(times, times[1:], strict=False) if end > since)

    def megabytes(self) -> float:
        pages = int(Path(f"/proc/{self.process.pid}/statm").read_text().split()[1])
        return pages * os.sysconf("SC_PAGE_SIZE") / 1e6


@contextlib.contextmanager
def open_window(args: argparse.Namespace, *arguments: object) -> Iterator[Window]:
    with tempfile.TemporaryDirectory(dir="/dev/shm") as home, contextlib.ExitStack() as stack:

        def start(command: list[object], environment: dict[str, str]) -> subprocess.Popen[str]:
            words, pipe = [str(word) for word in command], subprocess.PIPE
            process = subprocess.Popen(words, env=environment, stdout=pipe, stderr=pipe, text=True)
            stack.callback(process.wait)
            stack.callback(process.terminate)
            return process

        screen = ["-screen", 0, f"{args.screen}x24", "-fbdir", home]
        server = start(["Xvfb", "-displayfd", 1, *screen], dict(os.environ))
        folders = ("XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR")
        environment = os.environ | dict.fromkeys(folders, home)
        environment |= {"DISPLAY": ":" + next(iter(server.stdout or [])).strip(), "WAYLAND_DISPLAY": ""}
        environment |= {"RUST_LOG": "off,frame=debug", "NO_COLOR": "1", "WINIT_X11_SCALE_FACTOR": "1"}
        width, height = args.screen.split("x")
        size = f'{{"version": 1, "width": {width}, "height": {height}, "maximised": false}}'
        (Path(home) / "ninefold").mkdir()
        (Path(home) / "ninefold/window.json").write_text(size)
        yield Window(start([args.binary, *arguments], environment), environment, Path(home) / "Xvfb_screen0")


def open_paused(window: Window) -> None:
    """Waits for the pattern, and takes it back to its start."""
    window.wait(lambda frame: frame.population > 0)
    window.xdotool("key", "r")
    window.wait(lambda frame: frame.speed == 0)
    time.sleep(1)


def find(args: argparse.Namespace, pattern: str | int, folder: Path) -> Path:
    if isinstance(pattern, str):
        found = next(Path(args.patterns).rglob(pattern), None)
        return found or sys.exit(f"{pattern} is not under {args.patterns}")
    path = folder / f"soup-{pattern}.rle"
    path.write_text(soup(pattern, "B3/S23"))
    return path


def speed(args: argparse.Namespace, folder: Path) -> None:
    print(f"{'':40}{'run':>9}{'window':>9}{'share':>7}{'seconds':>9}{'answer':>11}{'frame':>7}")
    rows = [(work.pattern, work.generations) for work in WORKLOADS if work.rule == "B3/S23"]
    for pattern, generations in args.rows or rows:
        if not re.search(args.only, str(pattern)):
            continue
        path = find(args, pattern, folder)
        runs = [[args.binary, "run", path, "-g", count] for count in (0, generations)]
        loading, whole = (min(run(command)[0] for _ in range(3)) for command in runs)
        with open_window(args, "life", path) as window:
            open_paused(window)
            first = window.frames[-1]
            goal = first.generation + generations
            window.xdotool("key", *["bracketright"] * 11, "sleep", 1, "key", "space")
            began = window.wait(lambda frame: frame.speed == 1e12)
            reached = window.wait(lambda frame: frame.generation >= goal)  # noqa: B023
            answers = [window.answer(key) for key in ["Left", "minus", "space", "space"] * 3]
            with window.kept_busy():
                since = time.time()
                time.sleep(2)
            longest = window.longest_frame(since)
        count = reached.generation - first.generation
        check = [args.binary, "run", path, "-g", count, "--json"]
        if count < 20 * generations and json.loads(run(check)[1])["population"] != reached.population:
            sys.exit(f"{pattern}: the window and `run` differ after {count} generations")
        seconds, alone = reached.time - began.time, max(whole - loading, 1e-3)
        share = f"{alone / (seconds - GRACE):7.2f}" if seconds - GRACE > alone / 10 else f"{'>10':>7}"
        rates = f"{generations / alone:9.2g}{generations / seconds:9.2g}"
        delays = f"{1000 * sum(answers) / len(answers):5.0f}/{1000 * max(answers):3.0f}ms"
        print(f"{pattern!s:40}{rates}{share}{seconds:9.2f}{delays}{1000 * longest:5.0f}ms", flush=True)


def scattered_blinkers(count: int, spacing: int) -> str:
    rng, side = random.Random(1), int(count**0.5) + 1
    corners = ((index % side * spacing, index // side * spacing) for index in range(count))
    places = ((x + rng.randrange(spacing - 6), y + rng.randrange(spacing - 6)) for x, y in corners)
    return "#Life 1.06\n" + "".join(f"{x + step} {y}\n" for x, y in places for step in range(3))


def keys(names: str) -> list[str]:
    return ["key", *names.split()]


DRAG = "mousedown 1 sleep 0.1 mousemove 700 430 sleep 0.1 mouseup 1 mousemove 640 400".split()
COMMANDS = {
    "step": keys("n n"),
    "step back": keys("b"),
    "run": [*keys("space"), "sleep", "2", *keys("space")],
    "reset": keys("r"),
    "fill": [*keys("ctrl+a ctrl+r"), "sleep", "0.5", *keys("--delay 200 Return F1 F1")],
    "colour by age": keys("a n a"),
    "select all, move": keys("ctrl+a Right"),
    "turn": keys("t"),
    "flip": keys("x"),
    "carry": [*keys("v"), *DRAG],
    "copy": keys("ctrl+c"),
    "paste": keys("ctrl+v"),
    "place": keys("Right Return"),
    "delete": keys("ctrl+a Delete"),
    "undo, redo": keys("ctrl+z ctrl+y ctrl+z"),
    "identify, cancel": [*keys("q"), "sleep", "1", *keys("Escape 1")],
    "follow": keys("o o"),
    "zoom in": keys("equal " * 24),
    "draw": [*keys("d"), *DRAG],
    "erase": [*keys("e"), *DRAG],
    "select object": [*keys("v"), "click", "--repeat", "2", "1"],
    "fit": keys("f"),
    "clear": keys("c"),
}


def commands(args: argparse.Namespace, folder: Path) -> None:
    paths = {"soup": find(args, 4096, folder), "metapixel": find(args, "metapixel-galaxy.mc.gz", folder)}
    for name, count, spacing in (("scattered", 300_000, 20_000), ("million", 1_000_000, 24)):
        paths[name] = folder / f"{name}.lif"
        paths[name].write_text(scattered_blinkers(count, spacing))
    for name, path in paths.items():
        if not re.search(args.only, name):
            continue
        with open_window(args, "life", path) as window:
            open_paused(window)
            for command, words in COMMANDS.items():
                with window.kept_busy():
                    since = time.time()
                    window.xdotool(*words)
                    done = window.wait(lambda frame: frame.jobs == 0, time.time() + 0.3)
                    window.wait(lambda _: True, done.time + 0.2)
                longest, taken = 1000 * window.longest_frame(since), done.time - since - 0.3
                figures = f"frame {longest:4.0f} ms  {taken:5.1f} s  {window.megabytes():5.0f} MB"
                print(f"{name:10}{command:18}{figures}  {done.population:14,.0f} cells", flush=True)


def memory(args: argparse.Namespace, _folder: Path) -> None:
    with open_window(args, *args.open) as window:
        start = time.time()
        for tenth in range(11):
            while time.time() < start + 10 + tenth * 6 * args.minutes:
                # The menu comes to rest if it is left alone.
                window.xdotool("mousemove_relative", 1, 0, "mousemove_relative", "--", -1, 0, "sleep", 1)
            seconds, generation = time.time() - start, window.frames[-1].generation
            print(f"{seconds:6.0f} s {window.megabytes():7.1f} MB  generation {generation:,.0f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("binary", help="an optimised build of ninefold")
    parser.add_argument("parts", nargs="*", default=["speed", "commands", "memory"])
    parser.add_argument("--patterns", type=Path, default=Path("/usr/share/golly/Patterns"))
    parser.add_argument("--only", default="", help="matched against the pattern's name")
    parser.add_argument("--row", dest="rows", nargs=2, action="append", metavar=("NAME", "GENERATIONS"))
    parser.add_argument("--screen", default="1280x896", help="the window is 96 pixels less high")
    parser.add_argument("--minutes", type=float, default=1, help="for which memory is watched")
    parser.add_argument("--open", nargs="*", default=["life"], help="the arguments for that window")
    args = parser.parse_intermixed_args()
    args.rows = [(name, int(generations)) for name, generations in args.rows or []]
    with tempfile.TemporaryDirectory() as folder:
        for part in args.parts:
            {"speed": speed, "commands": commands, "memory": memory}[part](args, Path(folder))


if __name__ == "__main__":
    main()
