//! The attempts at a survey, and at the searches from many starts with which most surveys end.

use super::{Blocks, Facts};
use crate::costs::{self, UNLIMITED, Work};
use crate::error::refuse;
use crate::search::survey::{Allowance, Prices};
use crate::{Error, Method, Result, limits};

/// A board of up to so many squares is swept as one array, where it can be. That needs no set-up,
/// and makes a table of many small boards three times as fast.
const TINY_BOARD: u64 = 1024;

/// Bounds take about so many waves' work even where they settle a survey easily.
const FEW_WAVES: u64 = 32;

/// Sweeps cover about this many times the pairs that waves do in the same time.
const SWEEP_GAIN: u64 = 8;

/// So many listed blocked squares are taken to add one move to the longest route of a rider.
const BLOCKS_PER_MOVE: u64 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attempt {
    /// Sweep a tiny board as one array, with no lists of moves.
    Padded,
    /// Count each displacement once, outside four corner blocks of this side.
    Displacements { corner: u64 },
    /// Rule out starts by bounds on their eccentricities, and search from those that are left.
    Bounds(Allowance),
    /// Search from one square of each kind.
    EveryStart,
}

/// How to search from many starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Searches {
    /// Hundreds at once, unless that visits more than so many squares for each start.
    Sweeps {
        rides: Rides,
        most_visits: u64,
    },
    Waves,
}

/// How a sweep follows the rides that have no limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rides {
    /// Landing by landing, as it does other moves.
    Listed,
    /// In one pass along each line. That visits every square at every level, and still gains
    /// tenfold on an open board.
    AlongLines,
}

/// All that the choices for one survey depend on.
#[derive(Clone, Copy, Debug)]
pub struct Scope {
    pub facts: Facts,
    /// Whether the sum of all distances is wanted, and not only the longest.
    pub sums: bool,
    pub squares: u64,
    /// About how many kinds of square the symmetries leave.
    pub starts: u64,
    /// How many times as long the board is as it is wide.
    pub aspect: u64,
    /// The piece's moves other than rides.
    pub steps: u64,
    pub rides: u64,
    pub endless_rides: u64,
    /// The landings of all but the endless rides.
    pub limited_moves: u64,
    pub can_pad: bool,
    /// The side of the corner blocks, if distances outside them are those of the plane.
    pub corner: Option<u64>,
}

impl Scope {
    pub fn attempts(&self) -> Result<Vec<Attempt>> {
        let fits = |corner: &u64| corner.pow(2) / 2 * self.squares <= limits::SURVEY_PAIRS;
        let corner = self.corner.filter(fits);
        Ok(match (self.facts.method, corner) {
            (Method::Formula, Some(corner)) => vec![Attempt::Displacements { corner }],
            (Method::Formula, None) if self.corner.is_some() => {
                refuse!(TooLarge, "the corners of this board hold too many squares to survey")
            }
            (method @ (Method::Formula | Method::Gaussian), _) => {
                refuse!(Unsupported, "the {method} method cannot survey this piece on this board")
            }
            _ if self.squares <= TINY_BOARD && self.can_pad => vec![Attempt::Padded],
            (Method::Auto, Some(corner)) => self.on_wide_board(corner),
            _ => vec![self.by_search()],
        })
    }

    fn by_search(&self) -> Attempt {
        if self.sums || self.starts <= FEW_WAVES {
            Attempt::EveryStart
        } else {
            Attempt::Bounds(Self::allowance(self.most_work()))
        }
    }

    /// Displacements take a work that is known beforehand, so bounds get no more than that.
    fn on_wide_board(&self, corner: u64) -> Vec<Attempt> {
        let (wave, corner_starts) = (self.open_wave(), corner * (corner + 1) / 2);
        let is_leaper = self.facts.is_leaper;
        let each_start = if is_leaper { self.squares / costs::CORNER_RULE_SQUARES } else { wave };
        let work = self.squares * costs::DISPLACEMENT + corner_starts * each_start;
        let displacements = Attempt::Displacements { corner };
        if self.sums {
            let sweeps = self.starts * wave / costs::OPEN_SWEEP_GAIN;
            vec![if is_leaper || work <= sweeps { displacements } else { Attempt::EveryStart }]
        } else if work <= 2 * FEW_WAVES * wave {
            vec![displacements]
        } else if is_leaper || work + work / 2 <= self.most_work() {
            vec![Attempt::Bounds(Self::allowance(work)), displacements]
        } else {
            vec![self.by_search()]
        }
    }

    /// A survey is refused past this work. That spares a user who wants only the diameter of a
    /// large board, and expects it soon, from a search of all its pairs.
    fn most_work(&self) -> Work {
        let all_pairs_fit = self.squares.pow(2) <= limits::SURVEY_PAIRS;
        if all_pairs_fit || self.facts.method != Method::Auto {
            UNLIMITED
        } else {
            limits::SURVEY_WAVES * self.squares
        }
    }

    fn allowance(total: Work) -> Allowance {
        let trial = if total == UNLIMITED { total } else { costs::SURVEY_TRIAL.min(total / 2) };
        Allowance { trial, total }
    }

    /// Why the last attempt gave up.
    pub fn refusal(&self) -> Error {
        Error::TooLarge(format!(
            "the diameter of this board would take over {} searches of it; with the method search, or on \
             a board of at most {} squares, a survey takes the time that it needs",
            limits::SURVEY_WAVES,
            limits::SURVEY_PAIRS.isqrt()
        ))
    }

    /// Refuses a search from so many starts.
    pub fn check_starts(&self, starts: u64) -> Result<()> {
        let can_sweep = self.listed_moves() <= limits::SURVEY_MOVES;
        let most = limits::SURVEY_PAIRS / if can_sweep { 1 } else { SWEEP_GAIN } / self.squares;
        if starts > most {
            let squares = self.squares;
            refuse!(
                TooLarge,
                "this survey needs a search from {starts} of its {squares} squares, and {most} would fit"
            );
        }
        Ok(())
    }

    /// The ways to search from so many starts, of which a sample took `wave` each. There is none if
    /// waves would pass the budget.
    pub fn searches(&self, starts: u64, wave: Work, budget: Work) -> Vec<Searches> {
        let (waves, moves) = (starts.saturating_mul(wave), self.listed_moves());
        if waves > budget {
            return Vec::new();
        }
        let is_worth_listing =
            moves <= limits::SURVEY_MOVES && moves * costs::LISTED_MOVE < waves / 2;
        let most_visits = wave / self.prices().swept;
        let sweeps = Searches::Sweeps { rides: self.swept_rides(), most_visits };
        if starts > FEW_WAVES && is_worth_listing {
            vec![sweeps, Searches::Waves]
        } else {
            vec![Searches::Waves]
        }
    }

    pub fn prices(&self) -> Prices {
        let directions = self.steps + self.rides;
        // Several riders share a tile.
        let entry_moves = 2 + self.steps + self.rides / 2;
        let passes = if self.swept_rides() == Rides::AlongLines { 4 } else { 1 };
        Prices {
            level: costs::WAVE_LEVEL,
            entry: costs::WAVE_ENTRY_MOVE * entry_moves,
            ridden: costs::RIDDEN_SQUARES * self.rides,
            bound: costs::ECCENTRICITY_BOUND,
            depth_first: costs::DEPTH_FIRST_MOVE * (4 + directions),
            swept: passes * costs::SWEPT_SQUARE + self.listed_moves() / self.squares / 2,
        }
    }

    /// A wave over this board, if it is open.
    fn open_wave(&self) -> Work {
        self.squares * self.facts.wave_square
    }

    fn swept_rides(&self) -> Rides {
        let levels = match self.facts.blocks {
            Blocks::None => 2 + self.aspect,
            Blocks::Listed(count) => 2 + self.aspect + count as u64 / BLOCKS_PER_MOVE,
            Blocks::Grid => return Rides::Listed,
        };
        let saves_visits = (1..self.facts.degree).contains(&(self.endless_rides * levels));
        let has_long_rides = self.facts.has_long_rides || self.facts.has_unbounded_moves();
        if has_long_rides && saves_visits { Rides::AlongLines } else { Rides::Listed }
    }

    /// The entries in a sweep's lists of moves.
    fn listed_moves(&self) -> u64 {
        let each = match self.swept_rides() {
            Rides::AlongLines => self.limited_moves.saturating_add(2 * self.endless_rides),
            Rides::Listed => self.facts.degree,
        };
        self.squares.saturating_mul(each.min(self.facts.degree))
    }
}

#[cfg(test)]
mod tests;
