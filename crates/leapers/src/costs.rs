//! What each method costs, in one unit. The plans in `solver::plan` choose by these figures.
//!
//! They are rough. A wrong one costs time, and may change which route is given, but no distance.

/// About a nanosecond of one thread, in which a wave covers about one square of open ground.
pub type Work = u64;

/// The budget of an attempt that only its own limits may stop.
pub const UNLIMITED: Work = Work::MAX;

/// A few milliseconds: too little for anyone to wait for.
pub const MOMENT: Work = 1 << 22;

// Formulas

/// One row in vector lanes, and one that tries the nearest copies round a wrapped board there.
pub const LANE_ROW: Work = 3;
pub const WRAPPED_LANE_ROW: Work = 32;

/// The least that a row takes on its own.
pub const SCALAR_ROW: Work = 50;

/// A row on a narrow board, or of a rider, which the lanes do not take.
pub const NARROW_ROW: Work = 128;
pub const RIDER_ROW: Work = 128;
pub const BISHOP_ROW: Work = 512;

/// Sorting a row into a group that shares an end, and planning it there.
pub const GROUPED_ROW: Work = 256;

/// The most that a row takes by a leaper's formula or a table.
pub const QUICK_ROW: Work = 1024;

/// Making a rider's mixes of moves.
pub const MIXES: Work = 1024;

/// The same, and then one row, where the mixes' route must be made and may prove illegal.
pub const DOUBTFUL_MIXES: Work = 50_000;
pub const DOUBTFUL_ROW: Work = 2048;

/// Finding one label of a cone, and one square of a narrow board's profile.
pub const LABEL: Work = 256;
pub const PROFILE_SQUARE: Work = 32;

/// The search out of a corner, for each move of the piece, in rows on their own.
pub const CORNER_ROWS: u64 = 10;

/// One row by integer programs.
pub const PROGRAM_ROW: Work = 1 << 17;

/// Looking for a wrapped board's target in one wedge of the plane.
pub const WEDGE: Work = 2048;

/// The least that a row takes by a formula that may well fail.
pub const LAST_RESORT_ROW: Work = 1 << 20;

// Waves

/// Starting a wave on a board of any size, and then each of its levels.
pub const WAVE_START: Work = 1200;
pub const WAVE_LEVEL: Work = 30;

/// The squares of a wave's bitmaps that one unit of work lays out.
pub const BITMAP_SQUARES: u64 = 16;

/// One leap from one square, where it cannot be taken a tile at a time.
pub const STEPPED_LEAP: Work = 2;

/// A wave's square at its dearest, in a corridor where each is a level of its own.
pub const CORRIDOR_SQUARE: Work = 16;

/// A wave that writes down each square's distance takes this many times as long.
pub const RECORDING_FACTOR: u64 = 2;

/// The same if they are kept, and so take fresh memory.
pub const KEPT_FIELD_FACTOR: u64 = 3;

/// What waves in a region of a huge board are taken to cost, once all guided searches have failed.
pub const LARGE_REGION: Work = 250_000_000;

// Guided searches

/// The least that any of them takes, and the least for one that lays out a zone.
pub const GUIDED_SEARCH: Work = 2000;
pub const ZONE_SEARCH: Work = 20_000;

/// Visiting one square by A*, and one stop by the jump search.
pub const ASTAR_SQUARE: Work = 200;
pub const JUMP_STOP: Work = 30;

/// The most that A* may take on a board too large for a wave, however dear its squares are.
pub const LONGEST_ASTAR: Work = 1_000_000_000;

/// One unit of [`limits::FAR_WORK`](crate::limits::FAR_WORK), such as trying a move.
pub const FAR_STEP: Work = 6;

/// Sorting one listed blocked square, for the searches that cross the rest by formula.
pub const LISTED_BLOCK: Work = 50;

// Tables, maps, counts and laws

/// Making the empty table for a strip, which the formula fills as rows come.
pub const STRIP_TABLE: Work = 50_000;

/// Preparing one square of a board for the jump search; a query then, for each square of its side.
pub const JUMP_PREPARATION: Work = 40;
pub const JUMP_ROW: Work = 4;

/// Putting one distance into a map, beside finding it.
pub const MAPPED_SQUARE: Work = 3;

/// Asking the formula whether one square can still finish a counted route in time.
pub const BOUNDED_SQUARE: Work = 100;

/// One square in the search for a law of growth, which tries twice its last table in all.
pub const LAW_SQUARE: Work = 50;

// Surveys

/// One move from one tile, or one lone square, of a wave's frontier.
pub const WAVE_ENTRY_MOVE: Work = 4;

/// One direction of rides, for each sixteen squares that a wave reaches.
pub const RIDDEN_SQUARES: Work = 8;

/// Updating the bounds on one square's eccentricity, and looking for the next source.
pub const ECCENTRICITY_BOUND: Work = 10;

/// One move in the depth-first search for components.
pub const DEPTH_FIRST_MOVE: Work = 20;

/// Listing one move for a sweep, and visiting one square in it beside half a unit for each move.
pub const LISTED_MOVE: Work = 4;
pub const SWEPT_SQUARE: Work = 3;

/// On open ground, sweeps from every square take this many times less than a wave from each.
pub const OPEN_SWEEP_GAIN: u64 = 4;

/// Finding and counting the distance of one displacement in a survey.
pub const DISPLACEMENT: Work = 8;

/// The squares that a leaper's corner rule covers in one unit of work.
pub const CORNER_RULE_SQUARES: u64 = 8;

/// The most that a survey spends before it knows whether it will be refused.
pub const SURVEY_TRIAL: Work = 1_200_000_000;
