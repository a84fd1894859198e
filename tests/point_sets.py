"""The generator of the three point sets in input/. Run it to write them again."""

import random
from pathlib import Path

# The distance between the two classes' centres, in standard deviations.
DISTANCES = {"high_overlap": 0.4, "partial_overlap": 3.1, "minimal_overlap": 4.4}


def point_set(distance):
    """Return CSV text for two round clouds of 200 points each, `distance` apart."""
    draw = random.Random(2).random  # The one method whose sequence Python promises to keep.
    lines = []
    for label in (0, 1):
        for _ in range(200):
            x, y = (sum(round(draw() * 1000) for _ in range(12)) - 6000 for _ in "xy")
            lines.append(
                f"{x + round(label * distance * 940)},{y + round(label * distance * 340)},{label}\n"
            )
    return "".join(lines)


if __name__ == "__main__":
    for name, distance in DISTANCES.items():
        path = Path(__file__).parent.parent / "input" / f"{name}.csv"
        path.write_bytes(point_set(distance).encode())
