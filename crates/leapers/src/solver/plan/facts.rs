//! What a plan knows of a piece on a board.

use crate::board::{FAR, Rect, Sublattice};
use crate::costs::{self, UNLIMITED, Work};
use crate::formula::Cost;
use crate::graph::Graph;
use crate::search::rides::squeeze;
use crate::square::Point;
use crate::{Board, Method, Shape, Wrap, limits};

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
    /// Whether a limit or a strip's edges bound every move, and no side wraps.
    pub has_plain_leaps: bool,
    /// Whether the piece has a ride that is not so bounded, or a very long one, and no side wraps.
    pub has_long_rides: bool,
    /// Whether the piece is one (a,b) leaper.
    pub is_leaper: bool,
    /// Whether the piece is a rook, when squares are counted in its two steps.
    pub is_rook: bool,
    /// The shorter side that wraps, and its length.
    pub ring: Option<(Wrap, u64)>,
    /// The most moves that one square can have.
    pub degree: u64,
    /// The most that one move changes x or y, or `u64::MAX` if nothing bounds it.
    pub longest: u64,
    /// The same, in units of the moves' common factor.
    pub span: u64,

    /// Whether a formula gives the distances once the blocked squares are taken away.
    /// A small maze is said to have none, since finding out would take longer than its search.
    pub has_formula: bool,
    /// What the formula takes until its first answer.
    pub preparation: Work,
    /// What it takes for each further one.
    pub each: Work,

    /// The squares that a wave over the whole board covers, if they are within the limit.
    pub wave_size: Option<u64>,
    /// What that wave takes, or `UNLIMITED` if the board is too large for it.
    pub wave: Work,
    /// What a wave takes for one square.
    pub wave_square: Work,
}

impl Facts {
    /// `formula` says what the empty board's formula takes from this start, if there is one.
    #[inline]
    pub fn new(
        method: Method,
        graph: &Graph,
        start: Point,
        formula: impl FnOnce() -> Option<Cost>,
    ) -> Self {
        let (board, traits) = (graph.board(), graph.traits());
        let longest = traits.longest.try_into().unwrap_or(u64::MAX);
        let squares = Sublattice::new(board.bounds(), traits.factor, start).area();
        let mut facts = Self {
            has_plain_leaps: board.is_flat() && traits.longest < FAR,
            has_long_rides: board.is_flat()
                && !graph.rides().is_empty()
                && (traits.longest == FAR || traits.degree > LONG_RIDES),
            is_leaper: traits.leaper.is_some(),
            is_rook: !graph.rides().is_empty() && squeeze::suits(graph),
            degree: traits.degree,
            longest,
            span: if longest == u64::MAX { longest } else { longest / traits.factor as u64 },
            has_formula: false,
            wave_size: (squares <= limits::SEARCH_SQUARES).then_some(squares),
            wave_square: wave_square(graph),
            ..Self::of_giant(method, board)
        };
        facts.wave = facts.wave_over(board.bounds(), squares);
        if !facts.is_small_maze()
            && let Some(Cost { preparation, each }) = formula()
        {
            (facts.has_formula, facts.preparation, facts.each) = (true, preparation, each);
        }
        facts
    }

    /// The facts for a leaper past 10^18, which only the plane's methods serve.
    #[inline]
    pub fn of_giant(method: Method, board: &Board) -> Self {
        let is_plane = board.shape() == Shape::PLANE;
        Self {
            method,
            blocks: Blocks::on(board),
            is_plane,
            is_quadrant: board.shape() == Shape::QUADRANT,
            has_plain_leaps: true,
            has_long_rides: false,
            is_leaper: true,
            is_rook: false,
            ring: shorter_ring(board),
            degree: 8,
            longest: u64::MAX,
            span: u64::MAX,
            has_formula: is_plane,
            preparation: 0,
            each: 0,
            wave_size: None,
            wave: UNLIMITED,
            wave_square: 1,
        }
    }

    /// Whether nothing bounds how far one move goes.
    pub fn has_unbounded_moves(&self) -> bool {
        self.longest == u64::MAX
    }

    /// Whether the formula gives the distances on the board as it is.
    pub fn is_formula_exact(&self) -> bool {
        self.has_formula && self.blocks == Blocks::None
    }

    /// Whether the board has blocked squares, and a wave is over before any other search pays.
    pub fn is_small_maze(&self) -> bool {
        self.blocks != Blocks::None && self.wave <= 16 * costs::GUIDED_SEARCH
    }

    /// What A* takes for one square. On a board that wraps, its bound tries the nearest copies.
    pub fn astar_square(&self) -> Work {
        let has_dear_bound = self.ring.is_some() && self.preparation != UNLIMITED;
        costs::ASTAR_SQUARE + if has_dear_bound { self.each.min(costs::QUICK_ROW) } else { 0 }
    }

    /// What a wave takes over so many squares of a region; `UNLIMITED` if they are too many.
    pub fn wave_over(&self, region: Rect, squares: u64) -> Work {
        if squares > limits::SEARCH_SQUARES {
            return UNLIMITED;
        }
        let side = region.width().max(region.height()).try_into().unwrap_or(u64::MAX);
        let levels = (side / self.longest.max(1)).min(squares);
        costs::WAVE_START + squares * self.wave_square + levels * costs::WAVE_LEVEL
    }

    /// What laying out the whole board for a wave takes, however soon the wave ends.
    pub fn wave_layout(&self) -> Work {
        let bitmaps = |squares| costs::WAVE_START + squares / costs::BITMAP_SQUARES;
        self.wave_size.map_or(UNLIMITED, bitmaps)
    }

    /// What two waves over the whole board take to meet, from ends so many moves apart.
    pub fn meeting_waves(&self, moves: u64) -> Work {
        if self.has_unbounded_moves() && self.blocks != Blocks::Grid {
            // Endless rides over open ground meet within a few levels.
            return self.wave_layout().saturating_mul(4).min(self.wave);
        }
        let side = moves.saturating_mul(self.span);
        let spreading = side.saturating_mul(side).saturating_mul(2 * self.wave_square);
        let levels = moves.saturating_mul(costs::WAVE_LEVEL);
        self.wave_layout().saturating_add(spreading).saturating_add(levels).min(self.wave)
    }
}

/// What a wave takes for one square of open ground.
fn wave_square(graph: &Graph) -> Work {
    let (traits, rides) = (graph.traits(), graph.rides().len() as u64);
    let tiled = match rides {
        // Long leaps scatter the frontier over many tiles.
        0 => (1 + traits.span().min(255) as u64 / 16) * (1 + traits.degree / 32),
        _ if graph.board().is_flat() => 1 + rides / 8,
        _ => 3 + rides * rides.min(8) / 10,
    };
    let Some((_, ring)) = shorter_ring(graph.board()) else { return tiled };
    // Near a wrapping edge, leaps are taken a square at a time.
    let leaps = graph.single_steps().map(|step| step.length() as u64);
    let (count, longest) = leaps.fold((0, 0), |(count, most), leap| (count + 1, leap.max(most)));
    let stepped = u128::from(count * costs::STEPPED_LEAP) * u128::from((2 * longest).min(ring));
    tiled + (stepped / u128::from(ring)) as u64
}

fn shorter_ring(board: &Board) -> Option<(Wrap, u64)> {
    let rings = [(Wrap::X, board.rings().x), (Wrap::Y, board.rings().y)].into_iter();
    rings.filter_map(|(side, ring)| Some((side, ring? as u64))).min_by_key(|&(_, length)| length)
}

/// A board's blocked squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blocks {
    None,
    /// So many, given one by one.
    Listed(usize),
    Grid,
}

impl Blocks {
    pub fn on(board: &Board) -> Self {
        match (board.has_blocks(), board.has_grid_blocks()) {
            (false, _) => Self::None,
            (true, false) => Self::Listed(board.listed_count()),
            (true, true) => Self::Grid,
        }
    }

    /// What sorting them takes, for a search that looks only at their surroundings.
    /// `None` for a grid, which does not list them.
    pub fn sorting(self) -> Option<Work> {
        match self {
            Self::None => Some(0),
            Self::Listed(count) => Some(count as u64 * costs::LISTED_BLOCK),
            Self::Grid => None,
        }
    }
}
