//! Where the squares of one tile land after a move.

use crate::Piece;
use crate::square::Point;

const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;

/// Past this leap a tile's frontier holds so few squares that moving them singly is faster.
const LONGEST_TILE_LEAP: i64 = 24;

/// The bits of the first `n` columns of a tile, for n <= 8.
pub fn columns(n: usize) -> u64 {
    FIRST_COLUMN * ((1 << n) - 1)
}

/// The bits of the first `n` rows of a tile, for n <= 8.
pub fn rows(n: usize) -> u64 {
    ((1u128 << (8 * n)) - 1) as u64
}

pub enum Shift {
    /// b <= 8: everything lands in the 3 x 3 tiles around.
    Near([Leap; 2]),
    /// Each move lands in up to four tiles.
    Far(Vec<Part>),
    /// Square by square, with bounds checks in place of a border: a plain queue.
    Single(Vec<(isize, isize)>),
}

/// The squares of a tile that one move takes to one other tile.
pub struct Part {
    pub offset: isize,
    pub mask: u64,
    pub rotation: u32,
}

/// The shifts and masks for a leap of 0 to 8 squares.
#[derive(Clone, Copy)]
pub struct Leap {
    length: u32,
    first_columns: u64,
    last_columns: u64,
    first_rows: u64,
    last_rows: u64,
}

impl Shift {
    /// Moves whole tiles, if that pays. The tiles need a border as wide as the longer leap.
    pub fn by_tiles(piece: Piece, stride: usize) -> Option<Self> {
        match piece.b() {
            1..=8 => Some(Self::Near([piece.a(), piece.b()].map(|n| Leap::new(n as usize)))),
            9..=LONGEST_TILE_LEAP => {
                let parts = piece.points().into_iter().flat_map(|step| parts(step, stride));
                Some(Self::Far(parts.collect()))
            }
            _ => None,
        }
    }

    pub fn by_squares(piece: Piece, size: Point) -> Self {
        let fitting =
            piece.points().into_iter().filter(|m| m.x.abs() < size.x && m.y.abs() < size.y);
        Self::Single(fitting.map(|m| (m.x as isize, m.y as isize)).collect())
    }
}

fn parts(step: Point, stride: usize) -> impl Iterator<Item = Part> {
    let tiles = step.map(|z| z.div_euclid(8) as isize);
    let within = step.map(|z| z.rem_euclid(8) as usize);
    let part = move |(over_x, over_y): (isize, isize)| {
        let pick = |staying: u64, over| if over == 1 { !staying } else { staying };
        let shift = (within.y as isize - 8 * over_y) * 8 + within.x as isize - 8 * over_x;
        Part {
            offset: (tiles.y + over_y) * stride as isize + tiles.x + over_x,
            mask: pick(columns(8 - within.x), over_x) & pick(rows(8 - within.y), over_y),
            rotation: shift.rem_euclid(64) as u32,
        }
    };
    [(0, 0), (1, 0), (0, 1), (1, 1)].into_iter().map(part).filter(|part| part.mask != 0)
}

/// Where the squares of a tile land in the 3 x 3 tiles around it, row by row.
#[inline(always)]
pub fn around([short, long]: [Leap; 2], bits: u64) -> [[u64; 3]; 3] {
    let (near, far, mut tiles) = (short.sideways(bits), long.sideways(bits), [[0; 3]; 3]);
    for column in 0..3 {
        let (steep, flat) = (long.lengthways(near[column]), short.lengthways(far[column]));
        for (row, tiles) in tiles.iter_mut().enumerate() {
            tiles[column] = steep[row] | flat[row];
        }
    }
    tiles
}

impl Leap {
    fn new(n: usize) -> Self {
        Self {
            length: n as u32,
            first_columns: columns(n),
            last_columns: !columns(8 - n),
            first_rows: rows(n),
            last_rows: !rows(8 - n),
        }
    }

    /// The bits moved both ways in x, as they land in the previous, the same and the next tile.
    #[inline(always)]
    fn sideways(&self, bits: u64) -> [u64; 3] {
        let (low, high, n) = (bits & self.first_columns, bits & self.last_columns, self.length);
        [low << (8 - n), (bits ^ low) >> n | (bits ^ high) << n, high >> (8 - n)]
    }

    /// The same in y.
    #[inline(always)]
    fn lengthways(&self, bits: u64) -> [u64; 3] {
        let (back, ahead) = (bits.rotate_right(8 * self.length), bits.rotate_left(8 * self.length));
        let (previous, next) = (back & self.last_rows, ahead & self.first_rows);
        [previous, (back ^ previous) | (ahead ^ next), next]
    }
}
