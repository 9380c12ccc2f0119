//! Breadth-first search as an expert writes it for one board: a padded bitmap, so that a move is
//! one addition and needs no bounds, and two short lists for the levels.

use leapers::{Move, Moves, Wrap};

use crate::baselines::{At, Field};

/// A piece, as the queues need it.
pub enum Mover {
    Leaps(Vec<At>),
    /// Each leap with the one square that it passes.
    Lame(Vec<(At, At)>),
    /// One of each pair of opposite steps.
    Lines(Vec<At>),
    /// Leaps on a torus.
    Wrapped(Vec<At>),
}

impl Mover {
    /// The piece's moves must all be of one kind, and a lame one may pass only one square.
    /// A grid's rows run down, so they are turned over.
    pub fn new(moves: &Moves, wrap: Wrap) -> Self {
        let step = |one: Move| (one.step().x as i32, -one.step().y as i32);
        let mut steps: Vec<At> = moves.iter().map(step).collect();
        steps.sort_unstable_by_key(|&(x, y)| (y, x));
        match moves.iter().next() {
            Some(Move::Lame(_)) => {
                Self::Lame(steps.into_iter().map(|(x, y)| ((x, y), (x / 2, y / 2))).collect())
            }
            Some(Move::Ride { .. }) => {
                Self::Lines(steps.into_iter().filter(|&step| step > (0, 0)).collect())
            }
            _ if wrap == Wrap::Both => Self::Wrapped(steps),
            _ => Self::Leaps(steps),
        }
    }
}

#[derive(Clone)]
struct Bits(Vec<u32>);

impl Bits {
    fn has(&self, square: u32) -> bool {
        self.0[square as usize / 32] >> (square % 32) & 1 == 1
    }

    /// Clears a square's bit, and says whether it was set.
    fn take(&mut self, square: u32) -> bool {
        let had = self.has(square);
        if had {
            self.0[square as usize / 32] ^= 1 << (square % 32);
        }
        had
    }
}

/// A board with a border of closed squares. Making it is not timed.
pub struct Padded {
    side: i32,
    border: i32,
    open: Bits,
}

impl Padded {
    pub fn new(field: &Field, border: i32) -> Self {
        let (side, stride) = (field.side, field.side + 2 * border);
        let mut padded =
            Self { side, border, open: Bits(vec![0; (stride * stride) as usize / 32 + 1]) };
        for index in (0..side * side).filter(|&index| !field.blocked[index as usize]) {
            let square = padded.square((index % side, index / side));
            padded.open.0[square as usize / 32] |= 1 << (square % 32);
        }
        padded
    }

    fn offset(&self, (x, y): At) -> i32 {
        y * (self.side + 2 * self.border) + x
    }

    fn square(&self, (x, y): At) -> u32 {
        self.offset((x + self.border, y + self.border)) as u32
    }

    pub fn distance(&self, mover: &Mover, from: At, to: At) -> Option<u64> {
        let to = self.square(to);
        self.search(mover, from, |_, unseen, _| !unseen.has(to))
    }

    /// Row by row, with -1 where there is no route.
    pub fn map(&self, mover: &Mover, from: At) -> impl Iterator<Item = i64> + use<'_> {
        let mut stored = vec![0u32; self.open.0.len() * 32];
        self.search(mover, from, |squares, _, level| {
            squares.iter().for_each(|&square| stored[square as usize] = level as u32 + 1);
            false
        });
        let squares =
            (0..self.side * self.side).map(|i| self.square((i % self.side, i / self.side)));
        squares.map(move |square| i64::from(stored[square as usize]) - 1)
    }

    fn search(
        &self,
        mover: &Mover,
        from: At,
        is_done: impl FnMut(&[u32], &Bits, u64) -> bool,
    ) -> Option<u64> {
        let offsets =
            |steps: &[At]| steps.iter().map(|&step| self.offset(step)).collect::<Vec<_>>();
        match mover {
            Mover::Leaps(steps) => {
                let steps = offsets(steps);
                self.levels(from, is_done, |square, next| {
                    steps.iter().for_each(|&step| next.land(square.wrapping_add_signed(step)));
                })
            }
            Mover::Lame(moves) => {
                let moves: Vec<_> = moves
                    .iter()
                    .map(|&(step, leg)| (self.offset(step), self.offset(leg)))
                    .collect();
                self.levels(from, is_done, |square, next| {
                    for &(step, leg) in &moves {
                        let to = square.wrapping_add_signed(step);
                        if next.unseen.has(to) && self.open.has(square.wrapping_add_signed(leg)) {
                            next.land(to);
                        }
                    }
                })
            }
            Mover::Lines(steps) => {
                // For each direction, the squares whose line has not been ridden yet.
                let mut lines: Vec<_> =
                    offsets(steps).into_iter().map(|step| (step, self.open.clone())).collect();
                self.levels(from, is_done, |square, next| {
                    for (step, unridden) in &mut lines {
                        if unridden.take(square) {
                            for step in [*step, -*step] {
                                let mut to = square.wrapping_add_signed(step);
                                while unridden.take(to) {
                                    next.land(to);
                                    to = to.wrapping_add_signed(step);
                                }
                            }
                        }
                    }
                })
            }
            Mover::Wrapped(steps) => {
                // Only squares near an edge pay for the wrapping.
                let (flat, stride) = (offsets(steps), (self.side + 2 * self.border) as u32);
                let inner = self.border..self.side - self.border;
                self.levels(from, is_done, |square, next| {
                    let (x, y) = (
                        (square % stride) as i32 - self.border,
                        (square / stride) as i32 - self.border,
                    );
                    if inner.contains(&x) && inner.contains(&y) {
                        flat.iter().for_each(|&step| next.land(square.wrapping_add_signed(step)));
                    } else {
                        let round = |z: i32| z.rem_euclid(self.side);
                        steps.iter().for_each(|(dx, dy)| {
                            next.land(self.square((round(x + dx), round(y + dy))))
                        });
                    }
                })
            }
        }
    }

    /// The first level at which `is_done` holds.
    fn levels(
        &self,
        from: At,
        mut is_done: impl FnMut(&[u32], &Bits, u64) -> bool,
        mut spread: impl FnMut(u32, &mut Next),
    ) -> Option<u64> {
        let (mut level, mut squares) = (0, Vec::new());
        let mut next = Next { unseen: self.open.clone(), squares: Vec::new() };
        next.land(self.square(from));
        while !next.squares.is_empty() {
            if is_done(&next.squares, &next.unseen, level) {
                return Some(level);
            }
            std::mem::swap(&mut squares, &mut next.squares);
            squares.drain(..).for_each(|square| spread(square, &mut next));
            level += 1;
        }
        None
    }
}

/// The level that is being found.
struct Next {
    unseen: Bits,
    squares: Vec<u32>,
}

impl Next {
    #[inline(always)]
    fn land(&mut self, square: u32) {
        if self.unseen.take(square) {
            self.squares.push(square);
        }
    }
}
