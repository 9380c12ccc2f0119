//! The one place that chooses a method. Every choice is exact; they differ in cost and reach.

pub mod keeping;
pub mod rows;

use crate::error::refuse;
use crate::{Board, Method, Result, Shape, limits};

/// A guided search pays about 200 times as much for a square as a wave does. So with a budget of
/// the board's area over this, one that fails adds a tenth to the time.
const GUIDED_SHARE: u64 = 2000;

/// A wave covers a board of this many squares before a guided search has got going.
const TINY_BOARD: u64 = 2048;

/// The squares that a wave covers in the time of one guided query.
const GUIDED_COST: u64 = 20_000;

/// The squares of a map that may each take a search or an integer program of their own.
const MOST_SINGLE_SQUARES: u64 = 1_000_000;

/// In units of [`limits::FAR_WORK`]: a square of a guided search, and sorting one blocked square.
pub const SQUARE_WORK: u64 = 32;
const BLOCK_WORK: u64 = 8;

/// The search for a law pays about 25 times as much for a square as a wave does, and tries twice
/// its last table in all. So with a table of the wave's area over this, a failure adds a fifth.
const LAW_SHARE: u64 = 250;

/// The squares that a wave covers in the time of one lower bound.
const BOUND_COST: u64 = 100;

/// A survey sweeps a board of up to so many squares whole, which needs no set-up.
const SWEPT_BOARD: u64 = 1024;

/// A sweep costs about as much as this many waves, for up to 512 starts.
const SWEEP_COST: u64 = 48;

/// With more moves than this from one square, listing them is what a search spends its time on.
const LONG_RIDES: u64 = 4096;

/// All that a choice depends on, for one start.
#[derive(Clone, Copy, Debug)]
pub struct Facts {
    /// What the user asked for.
    pub method: Method,
    pub blocks: Blocks,
    pub is_plane: bool,
    pub is_quadrant: bool,
    /// Whether every move has a limit, and no side wraps.
    pub has_plain_leaps: bool,
    /// Whether the piece is one (a,b) leaper.
    pub is_leaper: bool,
    /// Whether a formula gives the distances once the blocked squares are taken away.
    pub has_formula: bool,
    /// The squares that a wave covers in the time that the formula takes to its first answer.
    pub preparation: u64,
    /// The squares that a wave over the whole board covers, if they are within the limit.
    pub wave_size: Option<u64>,
    /// The most moves that one square can have.
    pub degree: u64,
}

impl Facts {
    /// The facts for a leaper past 10^18, which only the plane's methods serve.
    pub fn of_giant(method: Method, board: &Board) -> Self {
        let (blocks, is_plane) = (Blocks::on(board), board.shape() == Shape::PLANE);
        let (is_leaper, has_formula) = (true, is_plane);
        Self {
            method,
            blocks,
            is_plane,
            is_quadrant: false,
            has_plain_leaps: true,
            is_leaper,
            has_formula,
            preparation: 0,
            wave_size: None,
            degree: 8,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blocks {
    None,
    /// So many, given one by one.
    Listed(usize),
    Grid,
}

impl Blocks {
    fn are_listed_within(self, most: u64) -> bool {
        match self {
            Self::None => true,
            Self::Listed(count) => count as u64 <= most,
            Self::Grid => false,
        }
    }

    pub fn on(board: &Board) -> Self {
        match (board.has_blocks(), board.has_grid_blocks()) {
            (false, _) => Self::None,
            (true, false) => Self::Listed(board.listed_count()),
            (true, true) => Self::Grid,
        }
    }
}

/// What is asked. Where a limit on the moves leaves only a part of the board within reach, that
/// part's `wave_size` comes with the question.
#[derive(Clone, Copy, Debug)]
pub enum Question {
    /// One distance or route.
    Distance,
    Map {
        /// The squares shown, times the starts.
        pairs: u64,
        wave_size: Option<u64>,
        /// The squares that a wave is likely to cover: the window, and where its routes stray.
        searched: u64,
        /// The squares that a wave covers in the time that the formula takes for one.
        formula_cost: u64,
    },
    Histogram {
        wave_size: Option<u64>,
    },
    /// How many shortest routes there are, or which.
    Routes {
        wave_size: Option<u64>,
        /// Whether the blocked squares make the routes longer than the formula says.
        has_detour: bool,
    },
    /// The components and the distances between all squares.
    Survey {
        squares: u64,
        /// Whether distances outside the corners are those of the plane.
        has_corner_rule: bool,
    },
    /// The distances from many starts to every square.
    FromMany {
        starts: u64,
        squares: u64,
    },
    Explain,
    Growth,
}

/// How to answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Plan {
    Formula,
    Gaussian,
    /// Search with the formula as a guide, visiting up to so many squares; after that, a wave.
    Guided {
        budget: usize,
    },
    /// Breadth-first search of every square within reach, in tiles.
    Wave,
    /// Breadth-first search in a hash table, for a piece that covers a huge region thinly.
    Sparse,
    /// Breadth-first search from hundreds of starts at once.
    Sweep,
    /// Prove a law of growth by a search of up to so many squares.
    Law {
        squares: u64,
    },
}

/// One of the searches that [`Plan::Guided`] tries in turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Look for a shortest route of the empty board that misses the blocked squares.
    ClearRoute {
        work: u64,
    },
    Astar {
        squares: usize,
    },
    /// Follow rides by arithmetic, without listing their squares.
    Rides,
    /// Search near the blocked squares, and cross the rest of the board by formula.
    Zone {
        work: u64,
    },
}

/// Chooses a method, or says why the one that was asked for cannot answer.
pub fn plan(facts: &Facts, question: Question) -> Result<Plan> {
    match question {
        Question::Explain => return explanation(facts),
        Question::Growth => return growth(facts),
        Question::Survey { squares, has_corner_rule } => {
            return survey(facts, squares, has_corner_rule);
        }
        Question::FromMany { starts, squares } => return from_many(facts, starts, squares),
        _ => {}
    }
    match facts.method {
        Method::Auto => Ok(fastest(facts, question)),
        Method::Formula => formula(facts),
        Method::Gaussian => gaussian(facts, question),
        Method::Search => search(facts, question),
    }
}

fn fastest(facts: &Facts, question: Question) -> Plan {
    let wave_size = match question {
        Question::Map { searched, .. } => {
            Some(searched).filter(|&all| all <= limits::SEARCH_SQUARES)
        }
        Question::Routes { wave_size, .. } => wave_size,
        _ => facts.wave_size,
    };
    // A formula is no use if a wave would finish before it is prepared.
    let is_worth_it = wave_size.is_none_or(|all| all > facts.preparation);
    let facts = &Facts { has_formula: facts.has_formula && is_worth_it, ..*facts };
    let is_exact = facts.has_formula && facts.blocks == Blocks::None;
    match question {
        Question::Map { pairs, searched, formula_cost, .. }
            if is_exact
                && searched <= limits::SEARCH_SQUARES.min(pairs.saturating_mul(formula_cost)) =>
        {
            Plan::Wave
        }
        Question::Histogram { wave_size } => histogram(facts, wave_size),
        Question::Routes { wave_size: Some(all), has_detour } if !(is_exact && facts.is_plane) => {
            // Without a detour, a few blocked squares leave the formula nearly as sharp as a wave.
            let is_sharp = facts.has_formula && facts.has_plain_leaps && !has_detour;
            if is_sharp && facts.blocks != Blocks::Grid {
                Plan::Guided { budget: (all / BOUND_COST) as usize }
            } else {
                Plan::Wave
            }
        }
        _ if is_exact => Plan::Formula,
        Question::Map { pairs, wave_size: None, searched, .. }
            if pairs <= MOST_SINGLE_SQUARES
                && searched > limits::SEARCH_SQUARES.min(pairs * GUIDED_COST) =>
        {
            guided(facts)
        }
        Question::Map { .. } => Plan::Wave,
        _ => guided(facts),
    }
}

fn guided(facts: &Facts) -> Plan {
    let budget = match facts.wave_size {
        None => limits::GUIDED_SQUARES as u64,
        Some(_) if facts.degree > limits::GUIDED_SQUARES as u64 => 0,
        Some(..=TINY_BOARD) => 0,
        Some(_) if !facts.has_formula && !facts.is_leaper => 0,
        // Add 2·√area, so that A* can cross a small board before it gives up.
        Some(area) => area / GUIDED_SHARE + 2 * area.isqrt(),
    };
    if budget == 0 { Plan::Wave } else { Plan::Guided { budget: budget as usize } }
}

/// The stages of a guided search of `budget` squares, between ends at least `least` moves apart,
/// for a piece whose moves span so many squares.
pub fn stages(
    facts: &Facts,
    budget: usize,
    least: i128,
    span: i128,
) -> impl Iterator<Item = Stage> {
    let work = facts.wave_size.map_or(limits::FAR_WORK, |_| budget as u64 * SQUARE_WORK);
    let can_list =
        facts.blocks != Blocks::None && facts.blocks.are_listed_within(work / BLOCK_WORK);
    let is_far = can_list && facts.has_formula && facts.has_plain_leaps;
    // Between near ends, A* is often done before a zone has been laid out.
    let first_try = span.saturating_mul(span).saturating_add(16).saturating_mul(32);
    let is_near = least <= first_try / 2 && first_try < budget as i128;
    [
        is_far.then_some(Stage::ClearRoute { work }),
        (is_far && is_near).then_some(Stage::Astar { squares: first_try as usize }),
        is_far.then_some(Stage::Zone { work }),
        (facts.wave_size.is_none() && facts.degree > LONG_RIDES).then_some(Stage::Rides),
        (facts.degree <= limits::GUIDED_SQUARES as u64).then_some(Stage::Astar { squares: budget }),
    ]
    .into_iter()
    .flatten()
}

fn histogram(facts: &Facts, wave_size: Option<u64>) -> Plan {
    let squares = wave_size.map_or(limits::GROWTH_SQUARES, |all| all / LAW_SHARE);
    if facts.has_plain_leaps && facts.blocks.are_listed_within(squares / BLOCK_WORK) {
        Plan::Law { squares }
    } else {
        without_law(wave_size)
    }
}

/// What a histogram does if no law is proved within its share of the time.
pub fn without_law(wave_size: Option<u64>) -> Plan {
    wave_size.map_or(Plan::Sparse, |_| Plan::Wave)
}

fn formula(facts: &Facts) -> Result<Plan> {
    if facts.blocks != Blocks::None {
        refuse!(Unsupported, "no formula holds among blocked squares");
    } else if !facts.has_formula {
        refuse!(Unsupported, "no formula is known to be exact for this piece on this board");
    }
    Ok(Plan::Formula)
}

fn gaussian(facts: &Facts, question: Question) -> Result<Plan> {
    match question {
        _ if !facts.is_leaper => {
            refuse!(Unsupported, "the Gaussian method holds only for one (a,b) leaper")
        }
        _ if !facts.is_plane || facts.blocks != Blocks::None => refuse!(
            Unsupported,
            "the Gaussian method holds only on the infinite plane with no blocked square"
        ),
        Question::Map { pairs, .. } if pairs > MOST_SINGLE_SQUARES => {
            refuse!(TooLarge, "the Gaussian method maps at most {MOST_SINGLE_SQUARES} squares")
        }
        Question::Routes { .. } => refuse!(
            Unsupported,
            "the Gaussian method finds one shortest route, and cannot count or list them"
        ),
        _ => Ok(Plan::Gaussian),
    }
}

fn search(facts: &Facts, question: Question) -> Result<Plan> {
    match question {
        // A map's search covers the window and what lies around it, on a board of any size.
        Question::Map { .. } => Ok(Plan::Wave),
        Question::Histogram { wave_size } => Ok(without_law(wave_size)),
        _ if facts.wave_size.is_some() => Ok(Plan::Wave),
        _ => refuse!(
            TooLarge,
            "a search takes a bounded board of at most {} squares ({side}x{side} would fit)",
            limits::SEARCH_SQUARES,
            side = limits::SEARCH_SQUARES.isqrt()
        ),
    }
}

fn survey(facts: &Facts, squares: u64, has_corner_rule: bool) -> Result<Plan> {
    match facts.method {
        Method::Formula if has_corner_rule => Ok(Plan::Formula),
        Method::Auto | Method::Search if squares <= SWEPT_BOARD => Ok(Plan::Sweep),
        Method::Auto if has_corner_rule => Ok(Plan::Formula),
        Method::Auto | Method::Search => Ok(Plan::Wave),
        other => refuse!(Unsupported, "the {other} method cannot survey this piece on this board"),
    }
}

fn from_many(facts: &Facts, starts: u64, squares: u64) -> Result<Plan> {
    let can_sweep = squares.saturating_mul(facts.degree) <= limits::SURVEY_MOVES;
    // Waves one at a time reach only a fraction as far in the same time.
    let most = if can_sweep { limits::SURVEY_PAIRS } else { limits::SURVEY_PAIRS / 8 };
    if starts * squares > most {
        refuse!(
            TooLarge,
            "this survey needs a search from {starts} of its {squares} squares, and {} would fit",
            most / squares
        );
    }
    Ok(if can_sweep && starts > SWEEP_COST { Plan::Sweep } else { Plan::Wave })
}

fn explanation(facts: &Facts) -> Result<Plan> {
    match facts.method {
        _ if !facts.is_leaper => {
            refuse!(Unsupported, "the explanation is for one (a,b) leaper, and this piece is none")
        }
        _ if !facts.is_plane || facts.blocks != Blocks::None => refuse!(
            Unsupported,
            "the explanation is of the infinite plane, where no edge or blocked square changes a distance"
        ),
        Method::Auto | Method::Gaussian => Ok(Plan::Gaussian),
        other => refuse!(Unsupported, "the explanation is of the Gaussian method, not of {other}"),
    }
}

fn growth(facts: &Facts) -> Result<Plan> {
    match facts.method {
        _ if !facts.is_plane && !facts.is_quadrant => refuse!(
            Unsupported,
            "a law of growth is for the plane or the quadrant; on other boards, ask for a map's histogram"
        ),
        Method::Auto | Method::Search => Ok(Plan::Law { squares: limits::GROWTH_SQUARES }),
        other => {
            refuse!(Unsupported, "a law of growth is proved by search, not by the {other} method")
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Error;

    const PLANE: Facts = Facts {
        method: Method::Auto,
        blocks: Blocks::None,
        is_plane: true,
        is_quadrant: false,
        has_plain_leaps: true,
        is_leaper: true,
        has_formula: true,
        preparation: 0,
        wave_size: None,
        degree: 8,
    };
    const BOARD: Facts = Facts { is_plane: false, wave_size: Some(4_000_000), ..PLANE };
    const MAZE: Facts = Facts { blocks: Blocks::Grid, ..BOARD };
    const WINDOW: Question =
        Question::Map { pairs: 100, wave_size: None, searched: 900, formula_cost: 0 };
    const COUNT: Question = Question::Routes { wave_size: Some(4_000_000), has_detour: false };

    #[test]
    fn each_method_on_each_ground() {
        let (distance, explain) = (Question::Distance, Question::Explain);
        let histogram = Question::Histogram { wave_size: None };
        let tiny_maze = Facts { wave_size: Some(64), ..MAZE };
        let union = Facts { is_leaper: false, ..PLANE };
        let slow_to_prepare = Facts { is_leaper: false, preparation: 5_000_000, ..BOARD };
        let survey = |squares, has_corner_rule| Question::Survey { squares, has_corner_rule };
        // The columns are auto, formula, gaussian and search.
        let table = [
            (PLANE, distance, "formula formula gaussian too-large"),
            (union, distance, "formula formula unsupported too-large"),
            (BOARD, distance, "formula formula unsupported wave"),
            (slow_to_prepare, distance, "wave formula unsupported wave"),
            (MAZE, distance, "guided unsupported unsupported wave"),
            (tiny_maze, distance, "wave unsupported unsupported wave"),
            (PLANE, WINDOW, "formula formula gaussian wave"),
            (MAZE, WINDOW, "wave unsupported unsupported wave"),
            (PLANE, histogram, "law formula gaussian sparse"),
            (MAZE, histogram, "sparse unsupported unsupported sparse"),
            (PLANE, Question::Growth, "law unsupported unsupported law"),
            (BOARD, Question::Growth, "unsupported unsupported unsupported unsupported"),
            (PLANE, COUNT, "formula formula unsupported too-large"),
            (MAZE, COUNT, "wave unsupported unsupported wave"),
            (BOARD, COUNT, "guided formula unsupported wave"),
            (BOARD, survey(64, true), "sweep formula unsupported sweep"),
            (BOARD, survey(4_000_000, true), "formula formula unsupported wave"),
            (MAZE, survey(4_000_000, false), "wave unsupported unsupported wave"),
            (PLANE, explain, "gaussian unsupported gaussian unsupported"),
            (union, explain, "unsupported unsupported unsupported unsupported"),
            (BOARD, explain, "unsupported unsupported unsupported unsupported"),
        ];
        for (facts, question, expected) in table {
            let choice = |method| match plan(&Facts { method, ..facts }, question) {
                Ok(plan) => format!("{plan:?}").split(' ').take(1).collect::<String>(),
                Err(Error::TooLarge(_)) => "too-large".into(),
                Err(Error::Unsupported(_)) => "unsupported".into(),
                Err(other) => other.to_string(),
            };
            let chosen = Method::ALL.map(choice).join(" ").to_lowercase();
            assert_eq!(chosen, expected, "{facts:?} {question:?}");
        }
    }
}
