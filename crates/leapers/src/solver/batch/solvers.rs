//! The different pieces and boards among a batch's rows, and the solvers kept for them.

use rustc_hash::FxHashMap;

use crate::formula::columns::Pair;
use crate::limits::CACHE_BYTES;
use crate::{Moves, Piece, Result, Shape, Solver};

/// In place of a leap, marks a piece whose other entry is its number among the enlisted ones.
const ENLISTED: i64 = i64::MIN + 1;

/// The solvers that a batch keeps: about ten megabytes of them, before their caches.
const MOST_SOLVERS: usize = 8192;

/// A piece on a board, which one solver serves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key {
    /// An entry of `Queries::pieces`.
    pub piece: Pair,
    pub shape: Shape,
}

impl Key {
    /// The piece, if it is one valid leaper.
    pub fn leaper(self) -> Option<Piece> {
        let [a, b] = self.piece;
        (a != ENLISTED).then(|| Piece::new(a, b).ok())?
    }
}

#[derive(Debug, Default)]
pub struct Solvers {
    /// The pieces that are not one leaper, and their places in that list.
    enlisted: Vec<Moves>,
    numbers: FxHashMap<Moves, usize>,
    /// Each with the size of its cache when it was last measured.
    solvers: FxHashMap<Key, (Solver, u64)>,
    bytes: u64,
}

impl Solvers {
    pub fn enlist(&mut self, moves: &Moves) -> Pair {
        let number = *self.numbers.entry(moves.clone()).or_insert_with(|| {
            self.enlisted.push(moves.clone());
            self.enlisted.len() - 1
        });
        [ENLISTED, number as i64]
    }

    pub fn has_only_leapers(&self) -> bool {
        self.enlisted.is_empty()
    }

    /// The piece that an entry of `Queries::pieces` stands for.
    pub fn moves(&self, [a, b]: Pair) -> Result<Moves> {
        let enlisted = usize::try_from(b).ok().and_then(|number| self.enlisted.get(number));
        match enlisted.filter(|_| a == ENLISTED) {
            Some(moves) => Ok(moves.clone()),
            None => Piece::new(a, b).map(Moves::from),
        }
    }

    pub fn get(&self, key: Key) -> Option<Solver> {
        self.solvers.get(&key).map(|(solver, _)| solver.clone())
    }

    /// Keeps a new solver, and returns it; or the one that another thread was quicker to make.
    pub fn insert(&mut self, key: Key, solver: Solver) -> Solver {
        if self.solvers.len() >= MOST_SOLVERS {
            (self.solvers, self.bytes) = Default::default();
        }
        self.solvers.entry(key).or_insert((solver, 0)).0.clone()
    }

    /// Notes the size of a solver's cache. If all together pass the limit, the others go.
    pub fn measure(&mut self, key: Key, bytes: u64) {
        let Some((_, known)) = self.solvers.get_mut(&key) else { return };
        self.bytes = self.bytes - std::mem::replace(known, bytes) + bytes;
        if self.bytes > CACHE_BYTES {
            self.solvers.retain(|&kept, _| kept == key);
            self.bytes = bytes;
        }
    }
}
