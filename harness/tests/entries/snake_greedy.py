"""A weak snake entry: it walks to the nearest apple and stops there."""
import sys

with open(sys.argv[1]) as file:
    height, width, *rows = file.read().split()
seen = {(1, 0), (0, 0), (0, 1)}
queue = [(0, 1, "")]
for row, column, moves in queue:
    if moves and rows[row][column] == "+":
        print(moves)
        break
    for move, down, right in ("u", -1, 0), ("d", 1, 0), ("l", 0, -1), ("r", 0, 1):
        y, x = row + down, column + right
        if 0 <= y < int(height) and 0 <= x < int(width) and rows[y][x] != "#":
            if (y, x) not in seen:
                seen.add((y, x))
                queue.append((y, x, moves + move))
