//! Each question's attempts as a table, and that those attempts are the ones that answer.

use std::fmt::Debug;

use super::batch::{self, Chunk};
use super::cache::{self, Candidates, TableKind, Usage};
use super::distance::{self, Query, Wanted};
use super::groups::{self, Group, Pace};
use super::{histogram, map, nearest};
use crate::board::Rect;
use crate::costs::UNLIMITED;
use crate::search::map::Job;
use crate::search::tiles::Direction;
use crate::square::Point;
use crate::{Board, Error, Grid, Method, Result, Shape, Solver, Wrap};

const HUGE: i64 = 1_000_000_000;

fn empty(side: i64) -> Board {
    Shape::rectangle(side, side).unwrap().into()
}

fn one_block(side: i64) -> Board {
    empty(side).with_blocked([(7, 3)]).unwrap()
}

fn torus(board: Board) -> Board {
    board.with_wrap(Wrap::Both).unwrap()
}

/// Pillars, with free rows and columns between them.
fn grid(side: usize) -> Board {
    Grid::from_fn(side, side, |x, y| x % 4 == 3 && y % 4 == 3).unwrap().into()
}

fn solver(piece: &str, board: impl Into<Board>) -> Solver {
    Solver::for_moves(piece.parse().unwrap(), board)
}

fn name(attempt: impl Debug) -> String {
    format!("{attempt:?}").split(' ').take(1).collect()
}

fn names<A: Debug>(attempts: Result<Vec<A>>) -> String {
    match attempts {
        Ok(attempts) => attempts.iter().map(name).collect::<Vec<_>>().join(" "),
        Err(Error::TooLarge(_)) => "too large".into(),
        Err(Error::Unsupported(_)) => "unsupported".into(),
        Err(other) => other.to_string(),
    }
}

/// The attempts' names, with a star on the one that answered.
fn starred<A: Debug>(attempts: Result<Vec<A>>, answered: A) -> String {
    let answered = name(answered);
    names(attempts).replacen(&answered, &format!("*{answered}"), 1)
}

/// Fails with every row whose plan is not the expected one.
fn check<const ROWS: usize>(rows: [(String, &str); ROWS]) {
    let wrong: Vec<_> = rows.iter().enumerate().filter(|(_, row)| row.0 != row.1).collect();
    assert!(wrong.is_empty(), "{wrong:?}");
}

#[test]
fn a_route() {
    // The target is so far from 1,1 in x and in y. The star marks the attempt that answers.
    let table = [
        ("knight", empty(HUGE), 1000, "*Formula"),
        ("gnu", empty(HUGE), 1000, "*Formula Bound Astar Region"),
        ("gnu", empty(8), 7, "Bound *Wave"),
        (
            "archbishop",
            empty(3000).with_wrap(Wrap::X).unwrap(),
            901,
            "*Formula Bound Unrolled Wave",
        ),
        ("wazir", grid(100), 90, "*Wave"),
        ("wazir", grid(500), 400, "Bound *Wave"),
        ("wazir", grid(3000), 40, "Bound *Astar Region Wave"),
        ("knight", grid(3000), 2900, "Bound *Astar Wave"),
        ("rook", grid(3000), 2900, "Bound *Wave"),
        ("rook", one_block(3000), 2900, "Bound *Squeezed Wave"),
        ("gold", one_block(1000), 900, "Bound *ClearRoute Zone Wave"),
        ("knight", torus(one_block(1000)), 400, "Bound *ClearRoute Wave"),
        ("knight", torus(one_block(HUGE)), 9, "Bound *Astar Unrolled ClearRoute Astar Region"),
        ("rook", torus(one_block(350)), 100, "Bound *Wave"),
        ("knight", one_block(HUGE), 100, "Bound *ClearRoute Astar Zone Astar Region"),
        ("knight", one_block(HUGE), HUGE / 2, "Bound *ClearRoute Zone Astar Region"),
    ];
    check(table.map(|(piece, board, gap, expected)| {
        let (solver, from) = (solver(piece, board), Point::new(1, 1));
        let to = from + from * gap.into();
        let least = solver.graph().least_moves(from, to) as u64;
        let query = Query { wanted: Wanted::Route, least, has_jumps: false };
        let by = solver.solve((from, to), Wanted::Route).unwrap().by;
        (starred(distance::attempts(&solver.facts(from), &query), by), expected)
    }));
}

#[test]
fn a_method_that_is_named() {
    // The columns are formula, gaussian and search.
    let table = [
        ("knight", Shape::PLANE.into(), ["Formula", "Gaussian", "too large"]),
        ("gnu", Shape::PLANE.into(), ["Formula", "unsupported", "too large"]),
        ("knight", empty(1000), ["Formula", "unsupported", "Wave"]),
        ("knight", grid(50), ["unsupported", "unsupported", "Wave"]),
    ];
    for (piece, board, expected) in table {
        let query = Query { wanted: Wanted::Distance, least: 9, has_jumps: false };
        let planned = [Method::Formula, Method::Gaussian, Method::Search].map(|method| {
            let solver = solver(piece, board.clone()).with_method(method);
            names(distance::attempts(&solver.facts(solver.origin()), &query))
        });
        assert_eq!(planned, expected, "{piece}");
    }
}

#[test]
fn only_a_distance_uses_what_is_kept() {
    let facts = solver("wazir", grid(500)).facts(Point::new(1, 1));
    let table = [
        (Wanted::Route, "Bound Wave"),
        (Wanted::Distance, "Cache Bound Jumps Wave"),
        (Wanted::Row { credit: 0 }, "Bound Jumps Wave"),
        (Wanted::MapSquare { credit: 0 }, "Bound Jumps"),
    ];
    for (wanted, expected) in table {
        let query = Query { wanted, least: 400, has_jumps: true };
        assert_eq!(names(distance::attempts(&facts, &query)), expected);
    }
}

#[test]
fn the_nearest_of_several_ends() {
    let table = [
        ("knight", empty(HUGE), 5, "*Pairs"),
        ("knight", empty(4000), 5, "*Pairs Wave"),
        ("knight", one_block(4000), 5, "*Pairs Wave"),
        ("gnu", empty(310), 300, "*Wave"),
        ("wazir", grid(2000), 2, "*Wave"),
    ];
    check(table.map(|(piece, board, count, expected)| {
        let (solver, start) = (solver(piece, board), Point::new(1, 1));
        let targets: Vec<_> = (1..=count).map(|x| Point::new(x, 301)).collect();
        let by = solver.find_nearest(&[start], &targets).unwrap().by;
        (starred(nearest::attempts(&solver.facts(start), count as u64, || 150), by), expected)
    }));
    let huge = solver("knight", empty(HUGE)).facts(Point::new(1, 1));
    assert_eq!(names(nearest::attempts(&huge, 1_000_001, || 0)), "too large");
}

#[test]
fn a_map() {
    // The window is so wide, and begins so far from the start at 1,1.
    let table = [
        ("knight", empty(300), 300, 0, "*Wave"),
        ("200,401", empty(30_000), 300, 0, "*EachSquare Wave"),
        ("knight", empty(HUGE), 10, HUGE / 2, "*EachSquare"),
        ("knight", one_block(HUGE), 10, HUGE / 2, "*EachSquare"),
        ("knight", one_block(HUGE), 50, 0, "*Wave EachSquare"),
        ("nightrider", empty(30_000), 6, 0, "*EachSquare Wave"),
        ("wazir", grid(500), 500, 0, "*Wave"),
    ];
    check(table.map(|(piece, board, side, gap, expected)| {
        let (solver, start) = (solver(piece, board), Point::new(1, 1));
        let window = Rect { min: start * (gap + 1).into(), max: start * (gap + side).into() };
        let (job, facts) = (Job { starts: &[start], window, most: u64::MAX }, solver.facts(start));
        let by = solver.map_values(job, Direction::Forward).unwrap().by;
        (starred(map::attempts(&facts, &solver.map_query(&facts, job)), by), expected)
    }));
}

#[test]
fn a_map_whose_region_grows_too_far_is_left_to_the_formula() {
    // The ferz reaches half the squares only by going round.
    let (solver, start) = (solver("ferz", torus(empty(HUGE + 1))), Point::new(5000, 5000));
    let window = Rect::of(start).grown(20, solver.board().bounds());
    let (job, facts) = (Job { starts: &[start], window, most: u64::MAX }, solver.facts(start));
    let by = solver.map_values(job, Direction::Forward).unwrap().by;
    let attempts = map::attempts(&facts, &solver.map_query(&facts, job));
    assert_eq!(starred(attempts, by), "Wave *EachSquare Wave EachSquare");
}

#[test]
fn a_histogram() {
    let table = [
        ("knight", Shape::PLANE.into(), Method::Auto, "Law Sparse"),
        ("knight", Shape::PLANE.into(), Method::Formula, "Map"),
        ("knight", Shape::PLANE.into(), Method::Search, "Sparse"),
        ("knight", one_block(5000), Method::Auto, "Law Wave"),
        ("rook", empty(5000), Method::Auto, "Wave"),
        ("knight", grid(100), Method::Auto, "Wave"),
    ];
    for (piece, board, method, expected) in table {
        let facts = solver(piece, board).with_method(method).facts(Point::new(1, 1));
        assert_eq!(names(histogram::attempts(&facts, 1, facts.wave)), expected, "{piece}");
    }
    let facts = solver("knight", one_block(5000)).facts(Point::new(1, 1));
    assert_eq!(names(histogram::attempts(&facts, 2, facts.wave)), "Wave");
}

#[test]
fn a_chunk_of_rows() {
    let new = Chunk { rows: 4096, has_fields: false, has_table: false, spent: 0 };
    let table = [
        ("knight", empty(HUGE), new, "Lanes Formula"),
        ("knight", empty(8), Chunk { has_table: true, ..new }, "Table"),
        ("knight", torus(empty(100)), Chunk { has_fields: true, ..new }, "Fields Lanes Formula"),
        ("gnu", empty(20), new, ""),
        ("gnu", empty(20), Chunk { spent: 1 << 30, ..new }, "Lanes Formula"),
        ("knight", grid(500), new, ""),
    ];
    check(table.map(|(piece, board, chunk, expected)| {
        let facts = solver(piece, board).facts(Point::new(1, 1));
        (names(Ok(batch::attempts(&facts, &chunk))), expected)
    }));
}

#[test]
fn the_opening_of_many_chunks() {
    let table = [
        (grid(100), 1, "Fields"),
        (grid(100), 100, "Fields"),
        (grid(100), 1000, "Table"),
        (grid(1000), 100, "Table"),
        (one_block(HUGE), 1, "FirstChunk"),
    ];
    check(table.map(|(board, ends, expected)| {
        let facts = solver("knight", board).facts(Point::new(1, 1));
        (name(batch::opening(&facts, ends, 100_000)), expected)
    }));
}

#[test]
fn a_group_of_rows_before_any_timing() {
    let group = |rows| Group { rows, groups: 5, earlier_waves: 0, window_wave: UNLIMITED };
    let repeated = Group { earlier_waves: 2, ..group(10_000) };
    let table = [
        (grid(1000), group(1), "EachByPlan"),
        (grid(1000), group(10), "EachByPlan"),
        (grid(1000), group(10_000), "SharedWave"),
        (grid(1000), repeated, "BoardField"),
        (grid(1000), Group { groups: 9999, ..repeated }, "SharedWave"),
        (grid(3000), Group { window_wave: 5000, ..group(10) }, "WindowField"),
        (one_block(HUGE), Group { window_wave: 5000, ..group(10) }, "WindowField"),
        (one_block(HUGE), group(1 << 40), "EachByPlan"),
    ];
    check(table.map(|(board, group, expected)| {
        let facts = solver("wazir", board).facts(Point::new(1, 1));
        (name(groups::attempt(&facts, &group, &Pace::default())), expected)
    }));
}

#[test]
fn groups_find_the_quickest_way_whatever_the_estimates() {
    use groups::Attempt::{EachByPlan, EachByWaves};
    let facts = solver("wazir", grid(1000)).facts(Point::new(1, 1));
    let times = [200, 20_000, 2_000_000, 20_000_000];
    let each_time = |more: [u64; 2]| times.map(|time| [more[0], more[1], time]);
    let cases = times.iter().flat_map(|&one| times.map(|other| each_time([one, other]))).flatten();
    for [by_plan, by_waves, shared] in cases {
        // The first row also pays for a preparation.
        let (mut pace, mut preparation, mut total) = (Pace::default(), 30_000_000, 0);
        let (groups, rows) = (20_000, 4);
        for _ in 0..groups {
            let mut left = rows;
            while left > 0 {
                let group = Group { rows: left, groups, earlier_waves: 0, window_wave: UNLIMITED };
                let attempt = groups::attempt(&facts, &group, &pace);
                let (done, work) = match attempt {
                    EachByPlan => (1, by_plan + std::mem::take(&mut preparation)),
                    EachByWaves => (1, by_waves),
                    _ => (left, shared),
                };
                pace.note(attempt, done, work);
                (left, total) = (left - done, total + work);
            }
        }
        let best = groups * shared.min(rows * by_plan.min(by_waves));
        let learning = 100 * facts.wave;
        assert!(total <= best + best / 8 + learning, "{by_plan} {by_waves} {shared}: {total}");
    }
}

#[test]
fn a_table_is_planned_only_where_it_wins() {
    let plan = |piece, side: usize| {
        let area = (side * side) as u64;
        let jump_bytes = (piece == "wazir").then_some(40 * area);
        let candidates = Candidates { area, starts: area, has_period: false, jump_bytes };
        cache::table(&solver(piece, grid(side)).facts(Point::new(1, 1)), &candidates)
    };
    let pairs = plan("knight", 50).unwrap();
    assert_eq!(pairs.kind, TableKind::AllPairs);
    assert!(pairs.pays(Usage::of(1000, 1 << 30)));
    assert!(!pairs.pays(Usage { shared: 1 << 30, ..Usage::of(1000, 1 << 30) }));
    assert!(plan("knight", 1000).is_none());
    let table = plan("wazir", 1000).unwrap();
    assert!(table.pays(Usage::of(1000, 1 << 30)));
    assert!(!table.pays(Usage::of(1_000_000, 1 << 30)));
}
