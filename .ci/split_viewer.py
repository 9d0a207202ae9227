#!/usr/bin/env python3
"""Lists the functions of the viewer that a Life pattern in RLE can need, for `wasm-split --keep-funcs`.

They are those that can be reached from an export or a function pointer without passing through a rare one.
The others go in a second file, which is fetched when one of them is first called. So a mistake here costs a
download, and never a result.

usage: wasm-opt --print-call-graph PROGRAM | .ci/split_viewer.py
"""

import re
import sys
from collections import defaultdict

# The starts of the names of the rare functions. The name of a trait's method starts with `<` and its type.
RARE = re.compile(
    r"""<?( viewer_(identify|shown_text)$ | miniz_oxide | flate2 | crc32fast | std::path
    | ninefold::life::(
          analysis::(?!pick|object|recurrence|squares|state_cell)
        | engine::(byte_tiles|dense|plain|hashlife::states|circuit::(?!Circuit::unless_conway))
        | rule::(file::(compile|table|tree|RuleFile::parse)|investigator|larger|neighbourhood)
        | format::(rle::\S*recognise|rule_store|viewer_script::pastes::PartBuilder)
        | format::(apgcode|blocks|columns|coordinates::(?!coordinate::)|dblife|life_1_0|macrocell|mcell)
        | format::(picture|plaintext|table)
    ))""",
    re.VERBOSE,
)


def main() -> None:
    graph = sys.stdin.read()
    callees = defaultdict(list)
    for caller, callee in re.findall(r'^  "(\S*)" -> "(\S*)";', graph, re.MULTILINE):
        callees[caller].append(callee)
    # The graph draws an export in grey, and a function whose address is taken with round corners.
    waiting = re.findall(r'^  "(\S*)" \[.*(?:"gray"|rounded)', graph, re.MULTILINE)
    kept = set()
    while waiting:
        function = waiting.pop()
        if function not in kept and not RARE.match(function):
            kept.add(function)
            waiting += callees[function]
    print(*sorted(kept), sep="\n")


if __name__ == "__main__":
    main()
