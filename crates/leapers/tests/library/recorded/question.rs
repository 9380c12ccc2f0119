//! One recorded question: how its line is read, and how its answer is written.

use std::sync::mpsc;
use std::time::Duration;

use leapers::{
    Batch, Board, Error, Grid, Moves, Progress, Queries, Result, Shape, Solver, Square, View, big,
};

pub const REFUSED: &str = "refused";

/// The fields of a line, between tabs.
pub struct Question<'a> {
    pub kind: &'a str,
    piece: &'a str,
    /// A shape, which `20%` after it makes a grid with that share of its squares blocked.
    board: &'a str,
    wrap: &'a str,
    blocks: &'a str,
    from: Square,
    to: Square,
    /// The window of a map, the moves of a histogram, or the rows of a batch.
    size: u64,
}

/// Scatters bits in the same way for ever, which a crate's generator does not promise.
fn scatter(number: u64) -> u64 {
    let once = (number ^ number >> 31).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let twice = (once ^ once >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    twice ^ twice >> 32
}

/// A short answer as it is, and a long one as a hash.
fn shortened(answer: String) -> String {
    if answer.len() <= 24 {
        return answer;
    }
    format!("#{:08x}", answer.bytes().fold(0, |hash, byte| scatter(hash ^ u64::from(byte))) as u32)
}

impl<'a> Question<'a> {
    pub fn parse(line: &'a str) -> Self {
        let fields: Vec<_> = line.split('\t').collect();
        let [kind, piece, board, wrap, blocks, from, to, size] = fields[..] else {
            panic!("{line}")
        };
        let (from, to, size) = (from.parse().unwrap(), to.parse().unwrap(), size.parse().unwrap());
        Self { kind, piece, board, wrap, blocks, from, to, size }
    }

    pub fn answer(&self) -> Result<String> {
        self.ask(&Progress::default())
    }

    pub fn answer_within(&self, time: Duration) -> Result<String> {
        let (progress, (finished, waiting)) = (&Progress::default(), mpsc::channel::<()>());
        std::thread::scope(|scope| {
            scope.spawn(move || {
                _ = waiting.recv_timeout(time);
                progress.cancel();
            });
            let answer = self.ask(progress);
            drop(finished);
            answer
        })
    }

    fn board(&self) -> Result<Board> {
        let board: Board = match self.board.strip_suffix('%').and_then(|it| it.split_once(' ')) {
            None => self.board.parse::<Shape>()?.into(),
            Some((shape, share)) => {
                let (width, height) = shape.split_once('x').unwrap();
                let is_blocked = |x: usize, y: usize| {
                    let square = Square::new(x as i64 + 1, y as i64 + 1);
                    scatter((y << 20 | x) as u64) % 100 < share.parse().unwrap()
                        && ![self.from, self.to].contains(&square)
                };
                Grid::from_fn(width.parse().unwrap(), height.parse().unwrap(), is_blocked)?.into()
            }
        };
        let blocks = self.blocks.split_whitespace().map(|block| block.parse::<Square>().unwrap());
        board.with_wrap(self.wrap.parse()?)?.with_blocked(blocks)
    }

    fn ask(&self, progress: &Progress) -> Result<String> {
        let (piece, board, from, to) = (self.piece.parse()?, self.board()?, self.from, self.to);
        let solver = Solver::for_moves(Moves::clone(&piece), board.clone()).with_progress(progress);
        let answer = match self.kind {
            "distance" => {
                let solver = big::Solver::for_piece(self.piece.parse()?, board);
                let [from, to] = [from, to].map(|end| big::square(end.x, end.y));
                let found = solver.with_progress(progress).answer(&from, &to)?.distance;
                found.map_or("-1".into(), |moves| moves.to_string())
            }
            "route" => solver.route(from, to)?.map_or(-1, |route| *route.distance()).to_string(),
            "count" => solver.count(from, to)?.routes.to_string(),
            "routes" => {
                let (mut routes, mut first) = (solver.routes(from, to)?, String::new());
                for _ in 0..20 {
                    let squares = routes.next_squares()?.unwrap_or_default();
                    first.extend(squares.iter().map(|square| format!("{square} ")));
                }
                first
            }
            "map" => {
                let view = View { window: Some(self.size), ..View::default() };
                format!("{:?}", solver.map(from, view)?.to_vec())
            }
            "histogram" => {
                let view = View { moves: Some(self.size), ..View::default() };
                format!("{:?}", solver.histogram(from, view)?)
            }
            "survey" => solver.survey().map(|it| format!("{} {}", it.components, it.diameter))?,
            "means" => solver.survey_with_means()?.1.total_distance.to_string(),
            "growth" => solver.growth(from)?.within(1_000_000).to_string(),
            _ => format!("{:?}", self.batch(&piece, board, progress)?),
        };
        Ok(shortened(answer))
    }

    /// The rows' squares lie in the rectangle of the question's ends. Some may be blocked.
    fn batch(&self, piece: &Moves, board: Board, progress: &Progress) -> Result<Vec<i64>> {
        let (from, to) = (self.from, self.to);
        let between = |one: i64, other: i64, number| {
            one.min(other) + (scatter(number) % (one.abs_diff(other) + 1)) as i64
        };
        let square = |n| [between(from.x, to.x, 2 * n), between(from.y, to.y, 2 * n + 1)];
        let column = |first| Vec::from_iter((first..first + self.size).map(square));
        let (starts, targets) = match self.kind {
            "batch-from" => (vec![[from.x, from.y]], column(0)),
            "batch-to" => (column(0), vec![[to.x, to.y]; self.size as usize]),
            _ => (column(0), column(self.size)),
        };
        let batch = Batch::new(board).with_progress(progress);
        let pieces = &[batch.enlist(piece)];
        let queries = Queries { pieces, shapes: &[], starts: &starts, targets: &targets };
        let mut distances = vec![0; self.size as usize];
        let refused = batch.run_past_errors(queries, &mut distances).map_err(|row| row.error)?;
        match refused.into_iter().find(|row| !matches!(row.error, Error::Invalid(_))) {
            Some(row) => Err(row.error),
            None => Ok(distances),
        }
    }
}
