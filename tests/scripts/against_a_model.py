"""Random edits, runs and reads agree with a plain set of cells, whatever is buffered or cached on the way."""

import random
from collections import Counter

import golly as g

rng = random.Random(9)


def stepped(cells):
    counts = Counter((x + dx, y + dy) for x, y in cells for dx in (-1, 0, 1) for dy in (-1, 0, 1))
    return {cell for cell, count in counts.items() if count == 3 or (count == 4 and cell in cells)}


def place():
    return rng.randrange(-20, 20), rng.randrange(-20, 20)


def flat(cells):
    return [number for y, x in sorted((y, x) for x, y in cells) for number in (x, y)]


g.addlayer()
layers = [set(), set()]
for _ in range(4000):
    cells, (x, y) = layers[g.getlayer()], place()
    choice = rng.randrange(12)
    if choice < 4:
        for x, y in [place() for _ in range(9)]:
            state = 1 - g.getcell(x, y)
            assert state == ((x, y) not in cells)
            g.setcell(x, y, state)
            cells ^= {(x, y)}
    elif choice == 4:
        g.run(1)
        layers[g.getlayer()] = stepped(cells)
    elif choice == 5:
        g.putcells([0, 0, 1, 0], x, y, 0, -1, 1, 0, "xor")
        cells ^= {(x, y), (x, y + 1)}
    elif choice == 6:
        g.select([x, y, 9, 4])
        g.clear(0)
        cells -= {(x + dx, y + dy) for dx in range(9) for dy in range(4)}
    elif choice == 7:
        g.setlayer(1 - g.getlayer())
    elif choice == 8:
        g.autoupdate(rng.random() < 0.2)
    elif choice == 9:
        assert g.getpop() == str(len(cells)) and g.getcells(g.getrect()) == flat(cells)
    elif choice == 10:
        # So many tiles are read that the whole pattern is fetched instead.
        reach = 300 if rng.random() < 0.05 else 3
        assert all(g.getcell(16 * far, y) == ((16 * far, y) in cells) for far in range(reach))
    else:
        g.select([x, y, 7, 2])
        g.flip(0)
        inside = {(a, b) for a, b in cells if 0 <= a - x < 7 and 0 <= b - y < 2}
        layers[g.getlayer()] = cells - inside | {(2 * x + 6 - a, b) for a, b in inside}
print("passed")
