"""Seeded tables and grids. A grid is an array that is true where a square is blocked."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Grid = NDArray[np.bool_]
Integers = NDArray[np.int64]


def integers(
    least: int | list[int], most: int | list[int], rows: int, columns: int, seed: int = 1
) -> Integers:
    return np.random.default_rng(seed).integers(least, most, (rows, columns), endpoint=True)


def scattered(side: int, share: float, seed: int = 1) -> Grid:
    """Blocks at random, but for a clearing in the first corner and in the last."""
    grid = np.random.default_rng(seed).random((side, side), np.float32) < share
    grid[:4, :4] = grid[-4:, -4:] = False
    return grid


def maze(rooms: int, room_side: int, seed: int = 1) -> Grid:
    """Rooms between walls one square thick, with one way from each room to any other."""
    random, pitch = np.random.default_rng(seed), room_side + 1
    grid = np.zeros((rooms * pitch + 1, rooms * pitch + 1), np.bool_)
    grid[::pitch] = grid[:, ::pitch] = True
    unseen = {(x, y) for x in range(rooms) for y in range(rooms)} - {(0, 0)}
    path = [(0, 0)]
    while path:
        x, y = path[-1]
        beside = sorted(unseen & {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)})
        if not beside:
            path.pop()
            continue
        u, v = beside[random.integers(len(beside))]
        unseen.remove((u, v))
        path.append((u, v))
        rows = slice(min(y, v) * pitch + 1, (max(y, v) + 1) * pitch)
        grid[rows, min(x, u) * pitch + 1 : (max(x, u) + 1) * pitch] = False
    return grid


def free_pairs(grid: Grid, rows: int) -> Integers:
    """Rows of x1, y1, x2, y2, counted from 1."""
    squares = np.argwhere(~grid)[:, ::-1] + 1
    return squares[integers(0, len(squares) - 1, rows, 2)].reshape(rows, 4)


def moving_ai(path: Path) -> tuple[Grid, Integers]:
    """A map's grid, and the pairs of the scenario beside it, counted from 1."""
    rows = path.read_text().splitlines()[4:]
    pairs = np.loadtxt(f"{path}.scen", np.int64, skiprows=1, usecols=(4, 5, 6, 7))
    return np.array([[mark not in ".GS" for mark in row] for row in rows]), pairs + 1


def write_grid(path: Path, grid: Grid) -> None:
    marks = np.where(grid, np.uint8(ord("#")), np.uint8(ord(".")))
    np.pad(marks, ((0, 0), (0, 1)), constant_values=ord("\n")).tofile(path)


def write_table(path: Path, header: str, row: str, values: NDArray[Any]) -> None:
    """`row` is a %-format for one row of values."""
    path.write_text(f"{header}\n" + f"{row}\n" * len(values) % tuple(values.ravel().tolist()))
