"""A bad call raises at once, names its command, and changes nothing."""

import itertools

import golly as g

g.setrule("B3/S23:P20,20")
g.putcells([0, 0, 1, 1])
for kind, name, *arguments in [
    (RuntimeError, "setcell", 0, 0, 2),
    (RuntimeError, "setcell", 10, 0, 1),
    (RuntimeError, "getcell", 0, -11),
    (RuntimeError, "putcells", [2, 2, 50, 50]),
    (RuntimeError, "select", [0, 0, 5]),
    (RuntimeError, "rotate", 0),
    (RuntimeError, "setrule", "../secret"),
    (RuntimeError, "setlayer", 1),
    (RuntimeError, "dellayer"),
    (RuntimeError, "paste", 0, 0, "or"),
    (RuntimeError, "open", "no-such.rle"),
    (RuntimeError, "setoption", "colour", 1),
    (RuntimeError, "transform", [2**62, 0], 0, 0, 4),
    (RuntimeError, "sound"),
    (TypeError, "run"),
    (TypeError, "run", "3"),
    (TypeError, "getpop", ",", 1),
    (TypeError, "putcells", 5),
]:
    try:
        getattr(g, name)(*arguments)
    except kind as error:
        assert str(error).startswith(name + ": "), error
    else:
        raise AssertionError(name)
    assert g.getcells(g.getrect()) == [0, 0, 1, 1], name

# No arguments at all can end Ninefold, which would close the pipe and so raise KeyboardInterrupt.
ODD = [-(2**63), 2**63 - 1, 0, "", float("nan"), [], [2**62, -(2**62)], [-(2**62), 0, 2**63 - 1, 1], None]
SLOW_OR_LASTING = {"exit", "open", "save", "store", "setdir", "getdir", "datadir", "run", "evolve", "advance"}
QUIET = {"show", "error", "note", "warn", "help"}
for rule, name in itertools.product(["B3/S23", "LifeHistory:T9,9"], dir(g)):
    if not name.startswith("_") and name not in SLOW_OR_LASTING | QUIET:
        for arguments in [(), *([one] for one in ODD), *itertools.product(ODD[:3] + ODD[6:8], repeat=2)]:
            g.new("")
            g.setrule(rule)
            g.setcell(0, 0, 1)
            g.select([-(2**62), -1, 2**63 - 1, 3])
            try:
                getattr(g, name)(*arguments)
            except (RuntimeError, TypeError, ValueError):
                pass
print("passed")
