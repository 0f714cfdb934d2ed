"""A plain seals entry, in which the workbench's tests plant bugs."""
import sys

header, *rows = sys.stdin.read().split()
width, height = map(int, header.split(","))
cells = "".join(rows)
names = [cell for cell in cells if cell.isalpha()]
daddy = names.index("D")
goal = cells.index("*")
queue = [(tuple(cells.index(name) for name in names), "")]
seen = set()
for places, route in queue:
    for seal, start in enumerate(places):
        for way, step in zip("UDLR", (-width, width, -1, 1)):
            at = start
            while cells[at] != "." and at + step not in places:
                at += step
            if cells[at] == ".":
                at = 0  # the corner: out of everyone's way
            longer = f"{route}{names[seal]},{way}\n"
            if seal == daddy and at == goal:
                print(longer, end="")
                sys.exit()
            moved = places[:seal] + (at,) + places[seal + 1:]
            if moved[daddy] and (state := (moved[daddy], frozenset(moved))) not in seen:
                seen.add(state)
                queue.append((moved, longer))
