"""Cutting a path down to a frame. A browser draws a line to a point at 10²⁰ as a solid wedge, or not at all."""

from fractions import Fraction
from itertools import pairwise

import numpy as np

from logitcore.model.arrays import Array, Mask


def is_inside(points: Array, box: Array) -> Mask:
    """`box` has a row of least and greatest value for the first coordinate, and perhaps for the second."""
    bounded = points[:, : len(box)]
    return np.asarray(((bounded >= box[:, 0]) & (bounded <= box[:, 1])).all(axis=1))


def clipped(points: Array, box: Array) -> list[Array]:
    """The parts of the path through `points` that lie in the box."""
    inside = is_inside(points, box)
    pieces = [[points[0]]] if inside[0] else []
    for k, (start, end) in enumerate(pairwise(points)):
        if inside[k] and inside[k + 1]:
            pieces[-1].append(end)
        elif part := _part_inside(start, end, box):
            if inside[k]:
                pieces[-1].append(part[1])
            else:
                pieces.append(part)
    return [np.array(piece) for piece in pieces]


def _part_inside(start: Array, end: Array, box: Array) -> list[Array]:
    """In fractions, since the ends may be so far away that floating point could not find the box."""
    if not (np.isfinite(start).all() and np.isfinite(end).all()):
        return []
    origin = np.array([Fraction(value) for value in start])
    move = np.array([Fraction(value) for value in end]) - origin
    enters, leaves = Fraction(0), Fraction(1)
    for j, (low, high) in enumerate(box):
        if move[j]:
            first, last = sorted((Fraction(edge) - origin[j]) / move[j] for edge in (low, high))
            enters, leaves = max(enters, first), min(leaves, last)
        elif not low <= start[j] <= high:
            return []
    return [(origin + share * move).astype(float) for share in (enters, leaves)] if enters <= leaves else []
