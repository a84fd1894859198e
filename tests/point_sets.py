"""The generator of the three point sets in input/. Run it to write them again."""

import random
from pathlib import Path

# The distance between the two classes' centres, in standard deviations.
DISTANCES = {"high_overlap": 0.4, "partial_overlap": 3.1, "minimal_overlap": 4.4}


def noise(generator):
    """Return a whole number that is about normal, with mean 0 and standard deviation 1,000."""
    # `random` is the one method whose sequence Python promises to keep, so `gauss` will not do.
    # The sum of twelve uniform numbers is close to normal.
    return sum(round(generator.random() * 1000) for _ in range(12)) - 6000


def point_set(distance):
    """Return CSV text for two round clouds of 200 points each, `distance` apart."""
    generator = random.Random(2)
    # The second centre lies on a slant, so that no single threshold parts the clouds best.
    centres = [(0, 0), (round(distance * 940), round(distance * 340))]
    lines = []
    for label, (centre_x, centre_y) in enumerate(centres):
        for _ in range(200):
            x = centre_x + noise(generator)
            y = centre_y + noise(generator)
            lines.append(f"{x},{y},{label}\n")
    return "".join(lines)


if __name__ == "__main__":
    for name, distance in DISTANCES.items():
        path = Path(__file__).parent.parent / "input" / f"{name}.csv"
        path.write_bytes(point_set(distance).encode())
