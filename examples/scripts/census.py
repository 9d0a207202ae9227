"""Lists what the pattern settles into, and says what it is."""

import golly as g

if g.empty():
    g.exit("There is no pattern.")

for code, count in (g.census() or {}).items():
    print(f"{count:6}  {code}")
g.show(g.identify()["text"])
