//! The largest inputs and jobs accepted. Past them comes [`Error::TooLarge`](crate::Error).
//! The manual's page on limits also has the budgets of the methods.

/// WebAssembly addresses 4 GiB, and a browser on a phone grants much less.
const IN_BROWSER: bool = cfg!(target_arch = "wasm32");

/// The size of a coordinate, a leap or a side, outside [`big`](crate::big).
pub const VALUE: i64 = 1_000_000_000_000_000_000;

/// The moves of one piece. A ride counts once.
pub const MOVES: usize = 65_536;

/// The length of a lame leap, or of one with `via`.
pub(crate) const LAME_LEAP: u64 = 1_000;

/// The squares after one `via`.
pub(crate) const VIA_SQUARES: usize = 16;

/// The different choices of `via` squares that one leap may have.
pub(crate) const VIA_CHOICES: usize = 256;

/// The lengths of all of a piece's lame leaps together.
pub(crate) const LAME_SQUARES: u64 = 1_000_000;

/// The bytes in the text of a piece that is not one leaper.
pub(crate) const PIECE_BYTES: usize = 4 << 20;

/// The digits of a number in [`big`](crate::big).
pub const DIGITS: usize = 10_000;

/// The digits of a number given to the Gaussian method.
pub(crate) const GAUSSIAN_DIGITS: usize = 2_000;

/// The squares of a grid, or of a board that is searched whole.
pub const SEARCH_SQUARES: u64 = if IN_BROWSER { 110_000_000 } else { 1_100_000_000 };

/// The squares that a guided search may visit.
pub(crate) const GUIDED_SQUARES: usize = 1_500_000;

/// The starts times the targets of a nearest route, on a board too large to search.
pub const END_PAIRS: u64 = 1_000_000;

/// The same with a number past 10^18.
pub(crate) const BIG_END_PAIRS: usize = 1_000;

/// The work of all searches for those pairs, or for the squares of a map on such a board. It is
/// counted, and not timed; a unit is about a nanosecond.
pub(crate) const MANY_SEARCHES_WORK: u64 = 1_500_000_000;

/// The labels in the formula for a set of leaps, which may try 32 times as many moves.
/// It is enough for leaps of about 30.
pub(crate) const LABELS: usize = 3_000_000;

/// The moves that a formula may try in leading two ends out of a board's corners.
pub(crate) const CORNER_MOVES: usize = 4_000_000;

/// The squares that a formula may search, from each end, for the period of a narrow board.
pub(crate) const STRIP_SQUARES: u64 = 16_000_000;

/// The ranges that the formula for a giant leaper on a torus or a cylinder may split.
pub(crate) const TORUS_RANGES: usize = 200_000;

/// The directions of a rider's rides, times the lattices that they generate.
pub(crate) const RIDE_CHOICES: usize = 500_000;

/// The work of a search among listed blocked squares, or along rides, on a board too large to
/// search whole. Trying a move counts 1, and keeping a square up to 24.
pub(crate) const FAR_WORK: u64 = 100_000_000;

/// The longest leap of a piece in that search, with any common factor divided out.
pub(crate) const FAR_LEAP: u64 = 200;

/// The listed blocked squares in that search, or in a law of growth. For a piece with lame leaps
/// or limited rides, each counts once more for every square that its moves pass.
pub(crate) const OBSTACLES: usize = 4_000_000;

/// The squares searched to prove a law of growth.
pub(crate) const GROWTH_SQUARES: u64 = 64_000_000;

/// The moves that may be tried, in all searches together, for each of those squares.
pub(crate) const GROWTH_TRIES: u64 = 32;

/// The longest leap of a piece with a law of growth, with any common factor divided out.
pub(crate) const GROWTH_LEAP: u64 = 65_536;

/// The period of a law of growth.
pub(crate) const GROWTH_PERIOD: u64 = 100_000;

/// The largest distance in a histogram that is read from a law of growth.
pub const HISTOGRAM_MOVES: u64 = 10_000_000;

/// The largest distance in a histogram that a search finds.
pub(crate) const SEARCHED_HISTOGRAM_MOVES: u64 = 100_000_000;

/// The squares in the histogram of a piece that is too large for a law or a whole search.
pub(crate) const SPARSE_SQUARES: usize = 1_800_000;

/// The moves tried from those squares.
pub(crate) const SPARSE_MOVES: u64 = 150_000_000;

/// The bytes of distances that a solver keeps for later queries. A batch keeps no more in all its
/// solvers together, beside those that its threads are using.
pub const CACHE_BYTES: u64 = 256 << 20;

/// The bytes in one row of a table, with any line breaks inside its quotes.
#[doc(hidden)]
pub const TABLE_ROW_BYTES: usize = 4 << 20;

/// The bytes in one line of a grid file.
pub(crate) const GRID_LINE_BYTES: usize = 16 << 20;

/// The runs in a compact route.
pub const RUNS: usize = 10_000;

/// The squares of a map.
pub const MAP_SQUARES: u64 = if IN_BROWSER { 25_000_000 } else { 300_000_000 };

/// Where all that is in reach cannot be searched, a map's region might grow for ever. It may have
/// so many times the squares round the ends and the window, and some more for detours.
pub(crate) const REGION_WINDOWS: u64 = 16;

/// The detours get a square of this side, widened for long leaps, as far as this work allows.
pub(crate) const DETOUR_SIDE: u64 = 8192;
pub(crate) const DETOUR_WORK: u64 = 800_000_000;

/// The moves in the routes counted on the empty plane.
pub(crate) const PLANE_COUNT_MOVES: u64 = 1_000_000;

/// The moves in the routes counted on any other board.
pub(crate) const COUNT_MOVES: u64 = 100_000;

/// Those moves times the bytes needed for one move's squares and their counts.
pub(crate) const COUNT_WORK: u64 = 30_000_000_000;

/// The moves that lead on from the squares at one distance, on routes that are counted.
pub(crate) const COUNT_LINKS: usize = if IN_BROWSER { 10_000_000 } else { 50_000_000 };

/// The moves of each route when all are listed.
pub(crate) const LISTED_MOVES: u64 = 10_000_000;

/// The squares one move from a square, where they are listed.
pub(crate) const NEXT_SQUARES: u64 = 1_000_000;

/// The squares, or the runs, of a route that is read for checking.
pub const CHECKED_ITEMS: usize = 20_000_000;

/// The runs of a [`Route`](crate::Route) that is checked. A formula can make one with more than any memory holds.
pub(crate) const CHECKED_RUNS: usize = 1_000_000;

/// The bytes in one line of such a route.
pub(crate) const ROUTE_LINE_BYTES: usize = 256 << 20;

/// Among blocked squares: how often a checked run repeats a ride, or else that ride's length.
pub(crate) const CHECK_WORK: u32 = 1_000_000;

/// The squares that rectangles, letters or a file may give as starts, as targets or as blocks.
pub(crate) const LISTED_SQUARES: usize = 1_100_000;

/// The squares of a surveyed board.
pub const SURVEY_SQUARES: u64 = 25_000_000;

/// The starts that a survey must search from, times the board's squares.
pub(crate) const SURVEY_PAIRS: u64 = 250_000_000_000;

/// The work of a survey without means, in waves over open ground, on a board whose pairs are past
/// that limit. It does not bind [`Method::Search`](crate::Method::Search).
pub(crate) const SURVEY_WAVES: u64 = 1_200;

/// The moves on the whole board, where a survey lists them to search from many starts at once.
pub(crate) const SURVEY_MOVES: u64 = 250_000_000;

/// The rows of a survey.
pub(crate) const SURVEY_ROWS: u64 = 1_000_000;

/// The squares along a side of a picture.
pub const PICTURE_SIDE: u64 = 12_001;

/// The pixels along a side of an image whose size is given.
pub(crate) const PICTURE_PIXELS: u64 = 16_384;

/// The squares along a side of a route drawn as text.
pub(crate) const DRAWING_SIDE: u64 = 100;

/// The moves of a drawn route.
pub(crate) const DRAWING_MOVES: u64 = 100_000;
