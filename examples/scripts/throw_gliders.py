"""Runs the pattern, and launches a glider wherever you click."""

import time

import golly as g

glider = g.parse("bo$2bo$3o!")
turn = 0
g.show("Click to throw a glider. R turns the next one, and Q ends.")
while (event := g.getevent()) != "key q none":
    if event.startswith("click"):
        _, x, y, _button, _modifiers = event.split()
        across, down = [(1, 1), (-1, 1), (-1, -1), (1, -1)][turn % 4]
        g.putcells(glider, int(x), int(y), across, 0, 0, down)
    elif event == "key r none":
        turn += 1
    elif event:
        g.doevent(event)
    else:
        g.run(1)
        g.update()
        time.sleep(1 / 30)
g.show("")
