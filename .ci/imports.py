#!/usr/bin/env python3
"""Fails if modules under src/ import each other in a circle, or a layer imports a later one.

Within each folder, an entry depends on a sibling if any file of it names something that the
sibling defines, directly or through a re-export. Tests are left out.
"""

import graphlib
import itertools
import re
import sys
from collections.abc import Iterator
from pathlib import Path

SOURCE = Path(__file__).parent.parent / "src"
# The entries of each of these folders use only those before them.
LAYERS = {
    "app": "runtime ui input feedback drawing screens",
    "app::screens::life": "simulation document view editing analysis files hunt search scripts panels",
}

Module = tuple[str, ...]


def read_modules() -> dict[Module, str]:
    modules = {}
    for path in SOURCE.rglob("*.rs"):
        parts = path.relative_to(SOURCE).with_suffix("").parts
        if "tests" not in parts and parts != ("main",):
            code = re.sub(r"//.*", "", path.read_text()).split("#[cfg(test)]\nmod tests {")[0]
            modules[parts[:-1] if parts[-1] in ("mod", "lib") else parts] = code
    return modules


def expand(tree: str) -> Iterator[Module]:
    """The paths of a `use` tree such as `a::{b, c::{self, d}}`."""
    prefixes: list[Module] = [()]
    for path, mark in re.findall(r"([^{},]*)([{},]|$)", tree):
        whole = prefixes[-1] + tuple(re.findall(r"\w+", path.split(" as ")[0]))
        if mark == "{":
            prefixes.append(whole)
        elif path.strip():
            yield whole
        if mark == "}":
            prefixes.pop()


def named_paths(module: Module, code: str) -> Iterator[Module]:
    trees = re.findall(r"^\s*(?:pub\S* )?use ([^;]+);", code, re.MULTILINE)
    trees += re.findall(r"\b(?:crate|super)(?:::\w+)+", code)
    for first, *rest in (path for tree in trees for path in expand(tree)):
        path = {"crate": (), "super": module[:-1], "self": module}.get(first, (*module, first))
        for part in rest:
            path = path[:-1] if part == "super" else path if part == "self" else (*path, part)
        yield path


def definer(path: Module, modules: dict[Module, str]) -> Module:
    module = next(path[:length] for length in range(len(path), -1, -1) if path[:length] in modules)
    for imported in named_paths(module, modules[module]):
        is_inside = len(imported) > len(module) + 1 and imported[: len(module) + 1] in modules
        if is_inside and imported[-1:] == path[len(module) :][:1]:
            return definer(imported, modules)
    return module


def main() -> None:
    modules = read_modules()
    uses: dict[Module, set[Module]] = {}
    for module, code in modules.items():
        for other in (definer(path, modules) for path in named_paths(module, code)):
            fork = next((at for at, (a, b) in enumerate(zip(module, other, strict=False)) if a != b), None)
            if fork is not None:
                uses.setdefault(module[: fork + 1], set()).add(other[: fork + 1])
    for folder, layers in LAYERS.items():
        for earlier, later in itertools.pairwise((*folder.split("::"), layer) for layer in layers.split()):
            uses.setdefault(later, set()).add(earlier)
    try:
        graphlib.TopologicalSorter(uses).prepare()
    except graphlib.CycleError as error:
        sys.exit("imports: a circle: " + " <- ".join("::".join(module) for module in error.args[1]))


if __name__ == "__main__":
    main()
