"""Collides two gliders at right angles in every way, and lays out one collision for each outcome."""

import golly as g

SPACING = 60

g.new("Glider collisions")
g.setrule("B3/S23")
glider = g.parse("bo$2bo$3o!")
found: dict[str, list[int]] = {}
for phase in range(4):
    for lane in range(-8, 9):
        mirrored = g.transform(g.evolve(glider, phase), 14, lane, -1, 0, 0, 1)
        pair = g.join(glider, mirrored)
        left = g.census(pair)
        if left != {"xq4_153": 2}:
            found.setdefault(", ".join(f"{count} {code}" for code, count in left.items()) or "nothing", pair)

for index, (outcome, pair) in enumerate(sorted(found.items())):
    g.putcells(pair, index % 5 * SPACING, index // 5 * SPACING)
    print(outcome)
g.fit()
g.show(f"Two gliders can leave {len(found)} different things in this way.")
