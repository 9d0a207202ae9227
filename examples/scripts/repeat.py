"""Repeats the selection, or else the whole pattern, in rows and columns."""

import golly as g

area = g.getselrect() or g.getrect()
if not area:
    g.exit("There is nothing to repeat.")

answer = g.getstring("How many columns and rows, and how wide a gap?", "4 3 5", "Repeat").split()
if len(answer) != 3 or not all(number.isdecimal() for number in answer):
    g.exit("Give three whole numbers.")

columns, rows, gap = map(int, answer)
cells = g.getcells(area)
for column in range(columns):
    for row in range(rows):
        g.putcells(cells, column * (area[2] + gap), row * (area[3] + gap))
g.fit()
