//! The different pieces and boards among a batch's rows, and the solvers kept for them.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::formula::leaper::lanes::Pair;
use crate::limits::CACHE_BYTES;
use crate::{Moves, Piece, Result, Shape, Solver};

/// In place of a leap, marks a piece whose other entry is its number among the enlisted ones.
const ENLISTED: i64 = i64::MIN + 1;

/// The solvers that a batch keeps: about ten megabytes of them, before their caches.
const MOST_SOLVERS: usize = 8192;

/// A piece on a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Game {
    /// An entry of `Queries::pieces`.
    pub piece: Pair,
    pub shape: Shape,
}

#[derive(Debug, Default)]
pub struct Games {
    enlisted: Vec<Moves>,
    numbers: FxHashMap<Moves, usize>,
    /// Each with the size of its cache when it was last measured.
    solvers: FxHashMap<Game, (Solver, u64)>,
    bytes: u64,
}

impl Games {
    pub fn enlist(&mut self, moves: &Moves) -> Pair {
        let number = *self.numbers.entry(moves.clone()).or_insert_with(|| {
            self.enlisted.push(moves.clone());
            self.enlisted.len() - 1
        });
        [ENLISTED, number as i64]
    }

    pub fn moves(&self, [a, b]: Pair) -> Result<Moves> {
        let enlisted = usize::try_from(b).ok().and_then(|number| self.enlisted.get(number));
        match enlisted.filter(|_| a == ENLISTED) {
            Some(moves) => Ok(moves.clone()),
            None => Piece::new(a, b).map(Moves::from),
        }
    }

    pub fn get(&self, game: Game) -> Option<Solver> {
        self.solvers.get(&game).map(|(solver, _)| solver.clone())
    }

    /// Keeps a new solver, and returns it; or the one that another thread was quicker to make.
    pub fn insert(&mut self, game: Game, solver: Solver) -> Solver {
        if self.solvers.len() >= MOST_SOLVERS {
            (self.solvers, self.bytes) = Default::default();
        }
        self.solvers.entry(game).or_insert((solver, 0)).0.clone()
    }

    /// Notes the size of a solver's cache. If all together pass the limit, the others go.
    pub fn measure(&mut self, game: Game, bytes: u64) {
        let Some((_, known)) = self.solvers.get_mut(&game) else { return };
        self.bytes = self.bytes - std::mem::replace(known, bytes) + bytes;
        if self.bytes > CACHE_BYTES {
            self.solvers.retain(|&kept, _| kept == game);
            self.bytes = bytes;
        }
    }
}

/// Indices, sorted into groups by a key. Groups and their members keep the order they came in.
pub struct Groups<K> {
    /// Each key, with where its members end.
    keys: Vec<(K, usize)>,
    members: Vec<usize>,
}

impl<K: Copy + Eq + Hash> Groups<K> {
    pub fn new(indices: impl Iterator<Item = usize>, key: impl Fn(usize) -> K) -> Self {
        let (mut numbers, mut keys) = (FxHashMap::default(), Vec::new());
        let mut number = |key| {
            let number = *numbers.entry(key).or_insert_with(|| {
                keys.push((key, 0));
                keys.len() - 1
            });
            keys[number].1 += 1;
            number
        };
        let numbered: Vec<_> = indices.map(|index| (index, number(key(index)))).collect();
        // A counting sort: each size becomes the group's beginning, and then moves to its end.
        let mut total = 0;
        for (_, size) in &mut keys {
            total += std::mem::replace(size, total);
        }
        let mut members = vec![0; total];
        for (index, number) in numbered {
            members[keys[number].1] = index;
            keys[number].1 += 1;
        }
        Self { keys, members }
    }

    pub fn iter(&self) -> impl Iterator<Item = (K, &[usize])> {
        let mut begin = 0;
        let members = move |end| &self.members[std::mem::replace(&mut begin, end)..end];
        self.keys
            .iter()
            .map(|&(key, _)| key)
            .zip(self.keys.iter().map(|&(_, end)| end).map(members))
    }
}
