//! The command line. Values stay text here, so that the library's parsers word the errors.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum, ValueHint};

const EXAMPLES: &str = "\
Examples:
  leapers distance a1 h8                            the knight on a chessboard
  leapers route S E --board maze.txt --piece 4-way  a maze, with four neighbours
  leapers distance b2 a8:h8                         to the nearest of several squares
  leapers distance 0,0 -1e9,999999999 --piece 3,8   the infinite plane
  leapers distance 1,1 3,1e18 --board 3xinf
  leapers distance a1 h8 --piece gnu --wrap xy      another piece, on a torus
  leapers route a1 h8 --draw
  leapers route a1 h8 | leapers check a1 h8
  leapers batch queries.csv
  leapers explain 0,0 1000,7 --piece 3,8
  leapers map 0,0 --piece 5,8 --window 200 --output field.png
  leapers count a1 h8
  leapers growth 0,0 --piece zebra
  leapers survey --piece zebra --piece 1,4 --board 8 --board 10

Exit status: 0 for an answer, \"unreachable\" (-1) included; 2 for bad input or input past a
limit; 1 when reading or writing fails; 3 when check finds a route wrong.";

/// In how few moves, and by which route, does a piece get from here to there?
#[derive(Parser)]
#[command(name = "leapers", version, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    pub(crate) command: Command,
}

#[derive(Subcommand)]
// Builds the options of the named command alone, which shortens the start-up.
#[command(defer = true)]
pub enum Command {
    /// The least number of moves, or -1
    #[command(
        after_help = "Examples:\n  leapers distance a1 h8\n  leapers distance 4,5 1,1 --board 6 --block 2,3"
    )]
    Distance(Question),
    /// A shortest route, one square a line
    #[command(
        after_help = "Examples:\n  leapers route a1 h8 --draw\n  leapers route 1,1 3,1e18 --board 3xinf --compact"
    )]
    Route(Route),
    /// The distance for each row of a table
    #[command(after_help = "\
Columns, in any order and letter case:
  piece   a, b  or  piece
  board   board (or n)  or  width, height
  start   from_x, from_y (or x1, y1; sx, sy; c1, r1; from_col, from_row)  or  from (or start, origin)
  target  to_x, to_y (or x, y; x2, y2; gx, gy; c2, r2; col, row)  or  to (or target, goal)

Examples:
  leapers batch queries.csv --output answers.txt
  leapers batch judge.in --board quadrant --counted --columns x,y
  leapers batch arena.map.scen --board arena.map --keep-going")]
    Batch(Batch),
    /// Derive a distance on the plane with Gaussian integers, step by step
    #[command(after_help = "Example:\n  leapers explain 0,0 1000,7 --piece 3,8")]
    Explain(Explain),
    /// The distance to every square from the nearest start, or to the nearest target
    #[command(after_help = "\
Examples:
  leapers map d4
  leapers map a1 h8
  leapers map --to e9 --board 9 --piece gold
  leapers map 0,0 --piece 5,8 --window 200 --output field.png
  leapers map 0,0 --piece zebra --moves 100 --format histogram")]
    Map(Map),
    /// The number of shortest routes
    #[command(after_help = "Examples:\n  leapers count a1 h8\n  leapers count 0,0 1000,1000")]
    Count(Question),
    /// How many squares lie at each distance, as a proved law
    #[command(after_help = "\
Examples:
  leapers growth 0,0 --piece zebra --moves 1e18
  leapers growth 1,1 --piece gnu --board quadrant --block 2,3")]
    Growth(Growth),
    /// Judge a route: shortest, longer, illegal or unreadable
    #[command(
        after_help = "Examples:\n  leapers route a1 h8 | leapers check a1 h8\n  leapers check a1 h8 answer.txt"
    )]
    Check(Check),
    /// List the named pieces, or draw one piece's moves
    #[command(after_help = "Example:\n  leapers pieces fhNbKsW")]
    Pieces {
        /// Any text for a piece, to see how it is read
        #[arg(allow_hyphen_values = true)]
        piece: Option<String>,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Components and diameters, for several pieces and boards
    #[command(after_help = "Example:\n  leapers survey --piece ..4,5 --board ..16x16 --format csv")]
    Survey(Survey),
    /// Print a shell's completion script
    #[command(after_help = "Example:\n  source <(leapers completions bash)")]
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct Setting {
    /// a,b; a name such as rook, 4-way or 8-way; Betza notation; a union with +; or 'only 1,2 2,1' [default: knight]
    #[arg(long, allow_hyphen_values = true)]
    pub piece: Option<String>,
    /// plane, quadrant, 8, 8x5, 3xinf, a grid file, or - for a grid on standard input [default: 8 for chess names, else plane]
    #[arg(long, allow_hyphen_values = true, value_hint = ValueHint::FilePath)]
    pub board: Option<PathBuf>,
    #[command(flatten)]
    pub rules: Rules,
}

#[derive(Args)]
pub struct Rules {
    /// Where a board with an edge starts counting [default: 1]
    #[arg(long, value_parser = clap::value_parser!(i64).range(0..=1), value_name = "0|1")]
    pub base: Option<i64>,
    /// Squares that the piece may not land on, as in 'a2 b2' or c1:c7, or a file that lists them; repeatable
    #[arg(long, allow_hyphen_values = true, value_name = "SQUARES")]
    pub block: Vec<String>,
    /// The sides that wrap round, to make a cylinder or a torus
    #[arg(long, value_name = "x|y|xy")]
    pub wrap: Option<String>,
    /// The blocked characters of a grid; all others are then free [default: # X x * @, or 1]
    #[arg(long, allow_hyphen_values = true, value_name = "CHARS")]
    pub wall: Option<String>,
    /// A method that cannot answer says so
    #[arg(long, default_value = "auto", ignore_case = true, value_parser = ["auto", "formula", "gaussian", "search"])]
    pub method: String,
}

#[derive(Args)]
pub struct Question {
    /// The start: x,y, a chess name such as d5, or a letter in the grid; or several, as in 'a1 b2' or a1:h1
    pub from: String,
    /// The target, or several
    pub to: String,
    #[command(flatten)]
    pub setting: Setting,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Route {
    #[command(flatten)]
    pub question: Question,
    /// Print every shortest route, one a line
    #[arg(long, conflicts_with_all = ["compact", "draw", "output", "json"])]
    pub all: bool,
    /// Print runs of repeated moves, as 2 x (2,1) (1,2)
    #[arg(long, conflicts_with_all = ["draw", "output"])]
    pub compact: bool,
    /// Show the board with the moves numbered
    #[arg(long, conflicts_with = "json")]
    pub draw: bool,
    /// Draw the route into a .png, .svg or .txt file
    #[arg(long, short, value_name = "FILE", conflicts_with = "json")]
    pub output: Option<PathBuf>,
    /// Draw only the start and the target, as a puzzle
    #[arg(long)]
    pub unsolved: bool,
    #[command(flatten)]
    pub look: Look,
}

#[derive(Args)]
// Only the empty plane is explained, so these could do no more than repeat their defaults.
#[command(mut_args(|arg| {
    let is_moot = ["base", "block", "wrap", "wall", "method"].contains(&arg.get_id().as_str());
    arg.hide(is_moot)
}))]
pub struct Explain {
    #[command(flatten)]
    pub question: Question,
}

#[derive(Args)]
pub struct Look {
    /// The pixels along a PNG's or SVG's longer side, or WxH
    #[arg(long, value_name = "PIXELS", allow_hyphen_values = true)]
    pub size: Option<String>,
    /// The picture's title; '' for none
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub title: Option<String>,
}

#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    pub question: Question,
    /// The route, as the route command prints it [default: standard input]
    pub file: Option<PathBuf>,
}

#[derive(Args)]
pub struct Batch {
    /// The table [default: standard input]
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pub setting: Setting,
    /// The start of every query [default: 0,0 on the plane, else the first corner]
    #[arg(long, allow_hyphen_values = true, value_name = "SQUARE")]
    pub from: Option<String>,
    /// The columns of a table with no header, such as a,b,x,y; _ skips one
    #[arg(long, value_name = "NAMES")]
    pub columns: Option<String>,
    /// The first line is the number of queries
    #[arg(long)]
    pub counted: bool,
    /// Leave a bad row's answer empty, report it, and end with status 2 after the last row
    #[arg(long)]
    pub keep_going: bool,
    /// csv and jsonl put each query's line number and values beside its answer
    #[arg(long, default_value = "text", ignore_case = true)]
    pub format: BatchFormat,
    /// Write here, and only if the last row is reached
    #[arg(long, short, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum BatchFormat {
    Text,
    Csv,
    Jsonl,
}

#[derive(Args)]
pub struct Growth {
    /// The start: x,y, on the plane or the quadrant
    pub from: String,
    #[command(flatten)]
    pub setting: Setting,
    /// Also count the squares exactly N moves away, and those within N
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    pub moves: Option<String>,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Map {
    /// The starts: each x,y, a chess name such as d5, a rectangle such as a1:h1, or a letter in the grid
    #[arg(required_unless_present = "to")]
    pub from: Vec<String>,
    /// Targets in place of the starts: show the distance to the nearest
    #[arg(long, num_args = 1.., value_name = "SQUARES")]
    pub to: Vec<String>,
    #[command(flatten)]
    pub setting: Setting,
    /// Show only the squares within R of the start, in x and y
    #[arg(long, value_name = "R", allow_hyphen_values = true)]
    pub window: Option<String>,
    /// Show only the squares within N moves
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    pub moves: Option<String>,
    /// Show every other distance
    #[arg(long, ignore_case = true, value_parser = ["even", "odd"])]
    pub parity: Option<String>,
    /// [default: by the ending of --output, else text]
    #[arg(long, ignore_case = true)]
    pub format: Option<MapFormat>,
    /// Write here
    #[arg(long, short, value_name = "FILE")]
    pub output: Option<PathBuf>,
    #[command(flatten)]
    pub look: Look,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum MapFormat {
    #[value(alias = "txt")]
    Text,
    Csv,
    Histogram,
    Png,
    Svg,
}

#[derive(Args)]
pub struct Survey {
    /// Any piece, or ..A,B for every leaper with a <= b up to those; repeatable
    #[arg(long, allow_hyphen_values = true, default_value = "knight")]
    pub piece: Vec<String>,
    /// 8, 8x5, a grid file, 4..12 for square boards, or ..WxH for every width <= height up to those; repeatable
    #[arg(long, allow_hyphen_values = true, default_value = "8")]
    pub board: Vec<PathBuf>,
    #[command(flatten)]
    pub rules: Rules,
    /// Add the mobility, the total distance and the mean distance
    #[arg(long)]
    pub means: bool,
    /// An aligned table, or CSV
    #[arg(long, default_value = "text", ignore_case = true)]
    pub format: SurveyFormat,
    /// Print JSON
    #[arg(long, conflicts_with = "format")]
    pub json: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum SurveyFormat {
    Text,
    Csv,
}
