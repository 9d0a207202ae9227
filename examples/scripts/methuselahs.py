"""Tries random patterns in a 4x4 square, and keeps the one that takes longest to settle."""

import random

import golly as g

tries = int(g.getstring("How many patterns should be tried?", "500", "Methuselahs"))
square = [(x, y) for x in range(4) for y in range(4)]
g.new("Methuselah")
longest = -1
for done in range(tries):
    cells = [coordinate for cell in random.sample(square, 7) for coordinate in cell]
    lifespan = g.identify(cells)["generation"] or 0
    if lifespan > longest:
        longest = lifespan
        g.new("")
        g.putcells(cells)
        g.update()
        g.show(f"Try {done + 1} settles after {longest} generations.")
