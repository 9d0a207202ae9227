"""What each group of commands returns."""

import os

import golly as g

GLIDER = [1, 0, 2, 1, 0, 2, 1, 2, 2, 2]

# Cell lists
assert g.parse("  bo$2bo\n $3o! and more") == g.parse("\n.*\n..*\n***\n") == GLIDER
assert g.parse("2$3bo!", 1, 1) == [4, 3] and g.parse("pA.B!") == [0, 0, 25, 2, 0, 2, 0]
assert g.transform((1, 2), 5, 0.0, 0, 1, -1, 0) == [7, -1] and g.join([1, 1], [0]) == [1, 1, 1]
assert g.evolve(GLIDER, 4) == g.transform(GLIDER, 1, 1)

# Time
g.new("a")
g.run(5)
assert g.getgen() == "0", "time does not pass for an empty pattern"
g.putcells(GLIDER)
g.setbase(10)
g.setstep(4)
g.step()
assert (g.getgen(","), g.getrect()) == ("10,000", [2500, 2500, 3, 3])
g.setgen("-1,000")
assert g.getgen() == "9000"
g.reset()
assert (g.getgen(), g.getcells(g.getrect())) == ("0", GLIDER)

# The selection and the clipboard
g.select([-1, -2, 6, 5])
g.copy()
assert g.getclipstr() == "x = 6, y = 5, rule = B3/S23\n2$2bo$3bo$b3o!\n"
assert g.getclip() == [6, 5, *g.transform(GLIDER, 1, 2)]
for _ in range(4):
    g.rotate(1)
assert (g.getselrect(), g.getcells(g.getrect())) == ([-1, -2, 6, 5], GLIDER)
for mode, population in [("or", 100), ("xor", 95), ("copy", 75), ("and", 75)]:
    g.select([0, 0, 10, 10])
    g.randfill(100)
    g.paste(0, 0, mode)
    assert int(g.getpop()) == population, mode
g.select([50, 50, 2, 2])
g.shrink(True)
assert g.getselrect() == []

# Rules, states and grids
for rule, algorithm in [("/2/3", "Generations"), ("LifeHistory", "Super"), ("WireWorld", "RuleLoader")]:
    g.setrule(rule)
    assert g.getalgo() == algorithm
g.new("b")
g.putcells([0, 0, 3, 9, 9, 2, 0])
g.setcolors([-1, 1, 2, 3])
assert g.getcolors(2) == [2, 1, 2, 3] and len(g.getcolors()) == 16
g.setrule("B3/S23:T8,0")
assert (g.getcells(g.getrect()), g.getwidth(), g.getheight()) == ([0, 0], 8, 0)
g.select([-2, -1, 5, 3])
g.copy()
assert g.getclip() == [5, 3, 2, 1]
g.setdir("rules", g.getdir("temp"))
for result in (0, 1):
    with open(g.getdir("rules") + "Mine.rule", "w") as file:
        file.write("@RULE Mine\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n")
        file.write(f"20000{result}\n")
    g.setrule("Mine")
    assert g.evolve([0, 0, 2], 1) == [0, 0, 1] * result, "a rule that is written again is read again"
with open(g.getdir("rules") + "WireWorld.rule", "w") as file:
    file.write("@RULE WireWorld\n@COLORS\n1 255 0 0\n")
g.setrule("WireWorld")
assert g.numstates() == 4, "a file of colours alone does not hide the rule"
g.setrule("Life")

# Layers
assert (g.clone(), g.duplicate()) == (1, 2)
g.setlayer(1)
g.setcell(3, 3, 1)
g.setname("twin")
g.movelayer(0, 2)
assert g.getname(0) == "twin"
assert (g.getpop(), g.getname(), g.getname(1)) == ("2", "b", "b")
g.dellayer()
assert (g.getlayer(), g.getpop(), g.maxlayers()) == (1, "1", 10)

# Files
path = g.getdir("temp") + "no-extension"
g.new("c")
g.putcells(GLIDER, -7, 3)
g.save(path, "mc.gz")
g.new("")
g.open(path)
assert (g.getrect(), g.getpath(), g.getname()) == ([-7, 3, 3, 3], path, "no-extension")
assert g.load(path) == GLIDER and g.getdir("files") == os.getcwd() + os.sep

# The view and the options
g.setpos("-1,000", "7")
g.setmag(-2)
assert (g.getpos(), g.getmag(), g.visrect([0, 0, 9, 9])) == (("-1000", "7"), -2, 1)
g.fit()
assert g.visrect(g.getrect()) and not g.visrect([0, 0, 99, 99])
assert (g.setoption("opacity", 500), g.getoption("opacity")) == (50, 100)
assert (g.setcursor("Zoom In"), g.getcursor()) == ("Draw", "Zoom In")

# What Golly lacks
assert g.apgcode(GLIDER) == g.apgcode() == "xq4_153" and g.apgcode([0, 0]) is None
assert [g.identify(GLIDER)[key] for key in ("kind", "period", "dx", "name")] == ["spaceship", 4, 1, "glider"]
r_pentomino = g.parse("b2o$2o$bo!")
assert list(g.census(r_pentomino).items())[:2] == [("xs4_33", 8), ("xq4_153", 6)]
assert g.census(r_pentomino, 100) is None and g.identify(r_pentomino, 100)["kind"] == "unknown"
print("passed")
