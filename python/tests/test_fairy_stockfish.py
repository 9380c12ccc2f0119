"""Every named piece's moves, against the chess variant engine Fairy-Stockfish."""

import re
import subprocess
import sys

import numpy as np
import pyffish
import pytest

import leapers

SIDE = 9

# The engine's own pieces. These test our table of names as well as our reading of Betza.
BUILT_IN = {
    **{name: name for name in ["knight", "bishop", "rook", "queen", "wazir", "alfil", "centaur"]},
    **{name: name for name in ["archbishop", "chancellor", "amazon", "gold", "silver", "lance"]},
    "horse": "horse",
    "dragon-horse": "dragonHorse",
    "dragon-king": "bers",
    "ferz": "fers",
    "janggi-elephant": "janggiElephant",
    "king": "commoner",
    "shogi-knight": "shogiKnight",
    "shogi-pawn": "shogiPawn",
    "soldier": "soldier",
    "xiangqi-elephant": "elephant",
}

# It reads no leap as numbers, and rides only the wazir, the ferz and the knight.
UNKNOWN = re.compile(r",|DD|AA|CC|ZZ")


def named_pieces():
    """Each piece's name and Betza text, as the command lists them."""
    listing = subprocess.check_output([sys.executable, "-m", "leapers", "pieces"], text=True)
    return dict(line.split()[:2] for line in listing.splitlines())


PIECES = named_pieces()


def variant(name, betza):
    """Defines a game whose only men are this piece, A, and the blocked squares, X."""
    men = dict.fromkeys(["pawn", "knight", "bishop", "rook", "queen", "king"], "-")
    men |= {BUILT_IN[name]: "a"} if name in BUILT_IN else {"customPiece1": f"a:{betza}"}
    rules = {"maxFile": SIDE, "maxRank": SIDE, "castling": "false", "immobile": "x", **men}
    game = "only" + name.replace("-", "")
    lines = [f"[{game}]", *(f"{key} = {value}" for key, value in rules.items())]
    pyffish.load_variant_config("\n".join(lines))
    return game


def position(blocked, row, column):
    men = np.where(blocked, "X", ".")
    men[row, column] = "A"
    ranks = "/".join(map("".join, men))
    return re.sub(r"\.+", lambda gap: str(len(gap[0])), ranks) + " w - - 0 1"


def test_the_pieces_built_in_are_among_ours():
    assert BUILT_IN.keys() <= PIECES.keys() and len(PIECES) > 50


@pytest.mark.parametrize("name", [name for name in PIECES if not UNKNOWN.search(PIECES[name])])
def test_moves_among_random_blocks(name):
    game, random, compared = variant(name, PIECES[name]), np.random.default_rng(1), 0
    for share in np.linspace(0, 0.5, 40):
        blocked = random.random((SIDE, SIDE)) < share
        row, column = random.choice(np.argwhere(~blocked))
        theirs = pyffish.legal_moves(game, position(blocked, row, column), [])
        ours = leapers.Solver(name, blocked, base=0).moves((column, row))
        names = [f"{chr(ord('a') + x)}{SIDE - y}" for x, y in ours]
        assert sorted(names) == sorted(move[2:] for move in theirs)
        compared += len(theirs)
    assert compared >= 20
