"""The baselines for Python, which numba compiles on their first call. Squares count from 0."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from inputs import Grid, Integers
from numpy.typing import NDArray

Function = TypeVar("Function", bound=Callable[..., Any])

NO_GOAL = -1


def compiled(function: Function) -> Function:
    return cast(Function, numba.njit(function))


@compiled
def knight(dx: int, dy: int) -> int:
    x, y = abs(dx), abs(dy)
    # An unsigned division needs no correction for the sign.
    thirds = np.int64(np.uint64(x + y + 2) // np.uint64(3))
    least = max((max(x, y) + 1) >> 1, int(thirds))
    is_awkward = (x + y == 1) | ((x == 2) & (y == 2))
    return least + ((least + x + y) & 1) + 2 * is_awkward


@compiled
def knights(coordinates: Integers) -> Integers:
    """Takes x, y, x, y, ... as a flat array, since numba then uses vector instructions."""
    distances = np.empty(len(coordinates) // 2, np.int64)
    for row in range(len(distances)):
        distances[row] = knight(coordinates[2 * row], coordinates[2 * row + 1])
    return distances


@compiled
def knight_shades(radius: int) -> NDArray[np.uint8]:
    """The knight's map of the plane within `radius`, scaled to 256 shades."""
    most = max(knight(radius, radius), knight(radius, radius - 1))
    shade = (np.arange(most + 1) * 255 // most).astype(np.uint8)
    pixels = np.empty((2 * radius + 1, 2 * radius + 1), np.uint8)
    for y in range(radius + 1):
        row, mirrored = pixels[radius + y], pixels[radius - y]
        for x in range(radius + 1):
            row[radius + x] = row[radius - x] = shade[knight(x, y)]
        for x in range(len(row)):
            mirrored[x] = row[x]
    return pixels


@compiled
def look_up(pairs: NDArray[np.int32], starts: Integers, targets: Integers) -> Integers:
    """`pairs` holds a field for each start, indexed [y, x] like the field itself."""
    distances = np.empty(len(starts), np.int64)
    for row in range(len(starts)):
        distances[row] = pairs[starts[row, 1], starts[row, 0], targets[row, 1], targets[row, 0]]
    return distances


@compiled
def field(
    grid: Grid, a: int, b: int, x: int, y: int, goal_x: int, goal_y: int
) -> NDArray[np.int32]:
    """A leaper's distances from (x, y), as far as the goal, or everywhere for NO_GOAL."""
    height, width = grid.shape
    distances = np.full((height, width), -1, np.int32)
    queue = np.empty((height * width, 2), np.int16)
    distances[y, x], queue[0, 0], queue[0, 1] = 0, x, y
    head, tail = 0, 1
    while head < tail and (goal_x == NO_GOAL or distances[goal_y, goal_x] < 0):
        x, y = queue[head, 0], queue[head, 1]
        head += 1
        for dx, dy in ((a, b), (a, -b), (-a, b), (-a, -b), (b, a), (b, -a), (-b, a), (-b, -a)):
            u, v = x + dx, y + dy
            if 0 <= u < width and 0 <= v < height and distances[v, u] < 0 and not grid[v, u]:
                distances[v, u], queue[tail, 0], queue[tail, 1] = distances[y, x] + 1, u, v
                tail += 1
    return distances


@compiled
def walled_field(grid: Grid, x: int, y: int) -> NDArray[np.int32]:
    """Distances by four neighbours, on a grid that a wall surrounds."""
    width, is_wall = grid.shape[1], grid.ravel()
    distances, queue = np.full(grid.size, -1, np.int32), np.empty(grid.size, np.int32)
    queue[0], distances[y * width + x], head, tail = y * width + x, 0, 0, 1
    while head < tail:
        square = queue[head]
        head += 1
        for beside in (square - 1, square + 1, square - width, square + width):
            if not is_wall[beside] and distances[beside] < 0:
                distances[beside], queue[tail] = distances[square] + 1, beside
                tail += 1
    return distances.reshape(grid.shape)


@compiled
def rook_field(grid: Grid, x: int, y: int) -> NDArray[np.int32]:
    """A ride ends at a square of an earlier layer, whose own ride covered the rest of the line."""
    height, width = grid.shape
    distances = np.full((height, width), -1, np.int32)
    queue = np.empty((height * width, 2), np.int16)
    distances[y, x], queue[0, 0], queue[0, 1] = 0, x, y
    head, tail = 0, 1
    while head < tail:
        x, y = queue[head, 0], queue[head, 1]
        head += 1
        moves = distances[y, x] + 1
        for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)):
            u, v = x + dx, y + dy
            while 0 <= u < width and 0 <= v < height and not grid[v, u]:
                if distances[v, u] < 0:
                    distances[v, u], queue[tail, 0], queue[tail, 1] = moves, u, v
                    tail += 1
                elif distances[v, u] < moves:
                    break
                u, v = u + dx, v + dy
    return distances


@compiled
def is_shortest(squares: Integers) -> bool:
    """Whether these squares are a shortest route for the knight on the plane."""
    for row in range(1, len(squares)):
        dx, dy = squares[row, 0] - squares[row - 1, 0], squares[row, 1] - squares[row - 1, 1]
        if abs(dx * dy) != 2:
            return False
    return len(squares) - 1 == knight(
        squares[-1, 0] - squares[0, 0], squares[-1, 1] - squares[0, 1]
    )


@compiled
def total_distance(side: int) -> int:
    """The sum over all pairs, for the knight on a board with an even side of 4 or more."""
    grid, total = np.zeros((side, side), np.bool_), 0
    for y in range(side // 2):
        for x in range(y + 1):
            images = 4 if x == y else 8
            total += images * int(field(grid, 1, 2, x, y, NO_GOAL, NO_GOAL).sum())
    return total
