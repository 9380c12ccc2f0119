//! The zone's search, called directly, so that no other search can stand in for it.

mod unrolled;

use std::collections::VecDeque;

use fastrand::Rng;

use super::*;
use crate::board::Rect;
use crate::{Moves, Shape};

const LEAPERS: [&str; 12] =
    ["0,1", "1,1", "0,2", "1,2", "1,2", "1,2", "2,4", "1,3", "2,3", "2,3", "1,4", "3,4"];
const OTHERS: [&str; 14] = [
    "king",
    "gnu",
    "horse",
    "horse",
    "nA",
    "nZ",
    "moa",
    "8-way-no-corners",
    "R2",
    "B3N",
    "crab",
    "gold",
    "fhN",
    "only 3,0 -2,0",
];

fn random_piece(rng: &mut Rng) -> Moves {
    let leaps: Vec<_> = (0..rng.u8(2..7))
        .map(|_| (rng.i8(-2..=2), rng.i8(-2..=2)))
        .chain([(1, 2)])
        .filter(|&leap| leap != (0, 0))
        .map(|(x, y)| format!("{x},{y}"))
        .collect();
    match rng.u8(..4) {
        0 | 1 => rng.choice(LEAPERS).unwrap().parse(),
        2 => rng.choice(OTHERS).unwrap().parse(),
        _ => format!("only {}", leaps.join(" ")).parse(),
    }
    .unwrap()
}

/// A wall, a ring, a funnel or a cloud, for a piece with leaps up to `m`. Some have gaps.
fn obstacle(rng: &mut Rng, centre: Point, m: i128) -> Vec<Point> {
    let (kind, size, holes) =
        (rng.u8(..5), rng.i128(1..=6 * m), rng.choice([0, 0, 3, 20]).unwrap());
    let (slope, is_turned) = (rng.i128(-2..=2), rng.bool());
    let is_part = |p: &Point| match kind {
        0 => (0..m).contains(&p.x),
        1 => (0..2 * m).contains(&(p.x - slope * p.y / 2)),
        2 => p.length() > size,
        3 => (0..2 * m).contains(&(p.x + p.y.abs() - size / 2)),
        _ => true,
    };
    let all = Rect::of(Point::default()).grown(size + m, Shape::PLANE.bounds(0));
    let holes = if kind == 4 { rng.u8(40..100) } else { holes };
    let kept = all.points_from(0).filter(is_part).filter(|_| rng.u8(..100) >= holes);
    kept.map(|p| centre + if is_turned { p.transposed() } else { p }).collect()
}

struct Case {
    solver: Solver,
    from: Point,
    to: Point,
}

impl Case {
    /// Ends up to `size` longest leaps from the first corner, and obstacles by and between them.
    fn random(rng: &mut Rng, size: impl Fn(i128) -> i128) -> Self {
        let piece = random_piece(rng);
        let m = Solver::for_moves(piece.clone(), Shape::PLANE).graph().traits().longest;
        let (long, short) = (Some(size(m) as i64), Some(rng.i64(1..=7 * m as i64)));
        let sides = [(None, None), (long, long), (short, None), (long, short)];
        let shape = (sides.get(rng.usize(..6)))
            .map_or(Shape::PLANE, |&(width, height)| Shape::new(width, height).unwrap());
        let solver = Solver::for_moves(piece, shape);
        let area = Rect::of(Point::new(1, 1)).grown(size(m) - 1, solver.board().bounds());
        let mut coordinate = |low: i128, high: i128| match rng.u8(..4) {
            0 => (low + rng.i128(0..2 * m)).min(high),
            1 => (high - rng.i128(0..2 * m)).max(low),
            _ => rng.i128(low..=high),
        };
        let [from, mut to] =
            [(); 2].map(|()| Point::new(coordinate(1, area.max.x), coordinate(1, area.max.y)));
        // Along one move there are few shortest routes, so that one block can force a detour.
        let leap = rng.choice(solver.graph().as_leaps().unwrap()).unwrap();
        let straight = from + leap * rng.i128(1..=size(m) / m);
        if rng.u8(..3) == 0 && area.contains(straight) {
            to = straight;
        }
        let mut case = Self { solver, from, to };
        for _ in 0..rng.u8(..4) {
            let share = rng.choice([0, 2, 3, 4, 6, 8]).unwrap();
            case.block(obstacle(rng, from + (to - from).map(|z| z * share / 8), m));
        }
        case
    }

    fn block(&mut self, squares: impl IntoIterator<Item = Point>) {
        let board = self.solver.board();
        let fits = |p: &Point| p.length() <= limits::VALUE.into() && board.bounds().contains(*p);
        let squares = squares.into_iter().filter(|p| fits(p) && ![self.from, self.to].contains(p));
        let board = board.clone().with_blocked(squares.map(|p| p.map(|z| z as i64))).unwrap();
        self.solver = Solver::for_moves(self.solver.moves().clone(), board);
    }

    /// Blocks one square after another of the route as it then is.
    fn harass(&mut self, rng: &mut Rng) {
        for _ in 0..rng.u8(..8) {
            let Some(runs) = self.by_zone(self.from, self.to) else { return };
            let earlier = &runs[..rng.usize(..=runs.len())];
            let here = earlier.iter().fold(self.from, |here, run| here + run.displacement());
            let next = runs.get(earlier.len()).map(|run| {
                Run { repeat: rng.i128(0..run.repeat), moves: run.moves.clone() }.displacement()
            });
            self.block(next.map(|way| here + way));
        }
    }

    /// Whether the method is meant to serve this piece on this board.
    fn is_served(&self) -> bool {
        self.from != self.to && self.solver.formula().cost(self.from).is_some()
    }

    /// The zone's route, checked to be legal.
    fn by_zone(&self, from: Point, to: Point) -> Option<Vec<Run>> {
        if from == to {
            return Some(Vec::new());
        }
        let (work, progress) = (limits::FAR_WORK, &self.solver.progress());
        self.solver.formula().sharpen(progress).unwrap();
        let mut budget = Budget { left: work, progress };
        match self.solver.cross(Attempt::Zone { budget: work }, (from, to), &mut budget) {
            Ok(Outcome::Found(runs)) => {
                assert_eq!(
                    runs.iter().fold(from, |here, run| self.replay(here, run)),
                    to,
                    "{self}"
                );
                Some(runs)
            }
            Ok(Outcome::NoRoute) => None,
            outcome => panic!("{self}: {:?}", outcome.err()),
        }
    }

    fn distance(&self, from: Point, to: Point) -> Option<i128> {
        self.by_zone(from, to).map(|runs| Run::total_length(&runs))
    }

    /// Plays the first and the last turn of a run, and every turn that passes a blocked square.
    fn replay(&self, here: Point, run: &Run) -> Point {
        let (graph, stride) = (self.solver.graph(), run.displacement().map(|z| z / run.repeat));
        let slack = graph.traits().longest * run.moves.len() as i128 / stride.length().max(1) + 1;
        let passing = self.solver.board().listed_blocks().flat_map(|block| {
            let turn = (block - here).dot(stride) / stride.dot(stride).max(1);
            turn - 2 * slack..=turn + 2 * slack
        });
        let turns: Vec<_> = match run.repeat {
            ..1000 => (0..run.repeat).collect(),
            _ => passing.chain([0, run.repeat - 1]).collect(),
        };
        for turn in turns.into_iter().filter(|turn| (0..run.repeat).contains(turn)) {
            run.moves.iter().fold(here + stride * turn, |square, &step| {
                assert!(next_squares(graph, square).contains(&(square + step)), "{self}: {square}");
                square + step
            });
        }
        here + run.displacement()
    }

    /// Plain breadth-first search, with a wide margin round the ends and the blocked squares.
    fn by_queue(&self) -> Option<i128> {
        let (graph, board) = (self.solver.graph(), self.solver.board());
        let all = board.listed_blocks().fold(Rect::around(&[self.from, self.to]), Rect::including);
        let margin = if board.is_flat() { graph.traits().longest * 12 } else { FAR };
        let window = all.grown(margin, board.bounds());
        let mut distances = vec![None; window.area() as usize];
        let mut queue = VecDeque::from([(self.from, 0)]);
        distances[window.index(self.from)] = Some(0);
        while let Some((square, moves)) = queue.pop_front().filter(|entry| entry.0 != self.to) {
            graph.landings(square, |next, _| {
                if window.contains(next) && distances[window.index(next)].is_none() {
                    distances[window.index(next)] = Some(moves + 1);
                    queue.push_back((next, moves + 1));
                }
            });
        }
        distances[window.index(self.to)].map(|moves: u32| moves.into())
    }
}

impl std::fmt::Display for Case {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let (board, piece) = (self.solver.board(), self.solver.moves());
        write!(
            f,
            "{} {} --piece '{piece}' --board {} --wrap {} --block '",
            self.from,
            self.to,
            board.shape(),
            board.wrap()
        )?;
        board.listed_blocks().take(300).try_for_each(|block| write!(f, "{block} "))?;
        f.write_str("'")
    }
}

fn next_squares(graph: &crate::graph::Graph, square: Point) -> Vec<Point> {
    let mut squares = Vec::new();
    graph.landings(square, |next, _| squares.push(next));
    squares
}

fn cases(count: u64, size: impl Fn(i128) -> i128) -> impl Iterator<Item = Case> {
    (0..count).filter_map(move |seed| {
        let rng = &mut Rng::with_seed(seed);
        let mut case = Some(Case::random(rng, &size)).filter(Case::is_served)?;
        case.harass(rng);
        Some(case)
    })
}

#[test]
fn the_zone_agrees_with_plain_search() {
    let (mut detours, mut shut) = (0, 0);
    for case in cases(300, |m| 64 * m) {
        let distance = case.distance(case.from, case.to);
        assert_eq!(distance, case.by_queue(), "{case}");
        let least = case.solver.lower_bound(case.from, case.to);
        detours += usize::from(distance > least);
        shut += usize::from(distance < least);
    }
    assert!(detours >= 40 && shut >= 15, "{detours} detours, and {shut} ends shut off");
}

#[test]
fn the_zone_meets_bellmans_equations_near_the_limit() {
    let mut routes = 0;
    for case in cases(60, |_| i128::from(limits::VALUE) - 100) {
        let Case { solver, from, to } = &case;
        let distance = case.distance(*from, *to);
        let (after, before) =
            (next_squares(solver.graph(), *from), next_squares(solver.graph().reversed(), *to));
        let from_next = after.into_iter().filter_map(|next| case.distance(next, *to)).min();
        let to_last = before.into_iter().filter_map(|last| case.distance(*from, last)).min();
        assert_eq!([from_next, to_last], [distance.map(|moves| moves - 1); 2], "{case}");
        routes += usize::from(distance.is_some());
    }
    assert!(routes >= 15, "{routes} routes");
}
