"""Finite planes: the schedules in which every two members meet exactly once, and which a search rarely finds."""

DIFFERENCE_SETS = {3: (0, 1, 3), 4: (0, 1, 3, 9), 5: (0, 1, 4, 14, 16), 6: (0, 1, 3, 8, 12, 18)}
"""Each non-zero difference occurs once modulo k² - k + 1, so the shifts of a set are a projective plane's lines."""


def plane(members: int, size: int) -> list[list[int]]:
    """Tables at which every pair meets once, or none if these numbers are not a plane's."""
    if size in DIFFERENCE_SETS and members == size * size - size + 1:
        return _projective(size)
    if size + 1 in DIFFERENCE_SETS and members == size * size:
        horizon, *lines = _projective(size + 1)
        kept = sorted({point for line in lines for point in line} - set(horizon))
        return [[kept.index(point) for point in line if point not in horizon] for line in lines]
    return []


def _projective(size: int) -> list[list[int]]:
    points = size * size - size + 1
    return [[(mark + shift) % points for mark in DIFFERENCE_SETS[size]] for shift in range(points)]
