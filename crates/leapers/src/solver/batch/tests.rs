//! Each thing that a solver keeps: that it is made when it pays, that it is what answers, and that
//! it agrees with a plain queue. The library's tests check whole batches by rules of their own.

use std::collections::VecDeque;

use fastrand::Rng;
use rustc_hash::FxHashMap;

use super::*;
use crate::formula::columns::point;
use crate::limits::VALUE;
use crate::math::lanes::Lanes;
use crate::search::tiles::Direction;
use crate::solver::cache::End;
use crate::solver::cache::Table;
use crate::solver::plan::cache::Usage;
use crate::square::Point;
use crate::{Error, Grid, Piece, Shape, Wrap};

const ENDLESS_USAGE: Usage = Usage::of(0, 1 << 60);

fn solver(piece: &str, board: impl Into<Board>) -> Solver {
    Solver::for_moves(piece.parse().unwrap(), board)
}

/// Thick walls with gaps, and scattered blocks.
fn maze(rng: &mut Rng, width: usize, height: usize) -> Board {
    let is_wall = |x: usize, y: usize| x % 23 > 20 && (y + 5 * (x / 23)) % 40 > 4;
    let blocked: Vec<_> =
        (0..width * height).map(|i| is_wall(i % width, i / width) || rng.u8(..100) < 15).collect();
    Grid::from_fn(width, height, |x, y| blocked[y * width + x]).unwrap().into()
}

fn free_squares(rng: &mut Rng, board: &Board, count: usize) -> Vec<Pair> {
    let (width, height) = board.shape().size().unwrap();
    let squares = std::iter::repeat_with(|| [rng.i64(1..=width), rng.i64(1..=height)]);
    squares.filter(|&square| board.admits(square)).take(count).collect()
}

fn plain(solver: &Solver, from: Pair) -> impl Fn(Pair) -> i64 + use<> {
    let mut known: FxHashMap<Point, i64> = [(point(from), 0)].into_iter().collect();
    let mut queue = VecDeque::from([(point(from), 0)]);
    while let Some((square, moves)) = queue.pop_front() {
        solver.graph().landings(square, |next, _| {
            known.entry(next).or_insert_with(|| {
                queue.push_back((next, moves + 1));
                moves + 1
            });
        });
    }
    move |to| known.get(&point(to)).copied().unwrap_or(-1)
}

/// A square as a start, for column 0, or as a target.
fn end(solver: &Solver, square: Pair, column: usize) -> End {
    solver.end(square.into(), [Direction::Forward, Direction::Backward][column])
}

fn single(solver: &Solver, from: Pair, to: Pair) -> i64 {
    solver.distance(from, to).unwrap().map_or(-1, |moves| moves as i64)
}

#[test]
fn all_pairs_agree_with_a_queue() {
    let rng = &mut Rng::with_seed(1);
    for piece in ["knight", "camel", "king", "horse", "shogi-knight", "queen", "0,0", "only 2,1"] {
        for (wrap, base) in [(Wrap::None, 1), (Wrap::Both, 1), (Wrap::X, 0)] {
            let board = maze(rng, 26, 9).with_wrap(wrap).unwrap();
            let mut squares = free_squares(rng, &board, 40);
            squares.iter_mut().flatten().for_each(|z| *z += base - 1);
            let solver = solver(piece, board.with_base(base).unwrap());
            solver.make_table_if_it_pays(ENDLESS_USAGE);
            let wall = [21 + base, 6 + base];
            let Some(Table::AllPairs(pairs)) = solver.table() else { panic!("no table") };
            let found = |from: Pair, to: Pair| pairs.distance(&solver, from.into(), to.into());
            for &from in &squares[..10] {
                let expected = plain(&solver, from);
                assert!(squares.iter().all(|&to| found(from, to) == Some(expected(to))), "{piece}");
                for lanes in Lanes::all() {
                    let (flat, mut out) = (pairs.flat(&solver).unwrap(), vec![0; squares.len()]);
                    assert!(!flat.look_up(lanes, &[from], &squares, &mut out));
                    assert!(out.into_iter().eq(squares.iter().map(|&to| expected(to))), "{piece}");
                    let (strays, mut out) = ([[base - 1, 1], [(1 << 32) + 1, 1], wall], [0; 3]);
                    assert!(flat.look_up(lanes, &[from], &strays, &mut out));
                    assert_eq!(out, [DEFERRED; 3]);
                }
                assert_eq!([found(from, wall), found(wall, from)], [None; 2]);
                assert_eq!(found(from, [base - 1, 1]), None);
                assert_eq!(found([i64::MIN, i64::MAX], from), None);
            }
        }
    }
}

#[test]
fn all_pairs_on_an_empty_wrapped_board_share_fields() {
    let rng = &mut Rng::with_seed(11);
    for (wrap, starts) in [(Wrap::X, 150), (Wrap::Y, 140), (Wrap::Both, 1)] {
        let board = Board::from(Shape::rectangle(140, 150).unwrap()).with_wrap(wrap).unwrap();
        let solver = solver("crab", board);
        assert!(solver.make_table_if_it_pays(ENDLESS_USAGE));
        assert_eq!(solver.cache().bytes(), starts * 140 * 150 * 2);
        let Some(Table::AllPairs(pairs)) = solver.table() else { panic!("no table") };
        let found = |from: Pair, to: Pair| pairs.distance(&solver, from.into(), to.into());
        let squares = free_squares(rng, solver.board(), 50);
        for &from in &squares[..3] {
            let expected = plain(&solver, from);
            assert!(squares.iter().all(|&to| found(from, to) == Some(expected(to))), "{wrap}");
            assert_eq!([found(from, [141, 1]), found([1, 0], from)], [None; 2]);
        }
    }
}

#[test]
fn a_few_ends_get_their_fields_before_the_rows_are_sorted() {
    let rng = &mut Rng::with_seed(12);
    let solver = solver("horse", maze(rng, 130, 100));
    let depots = free_squares(rng, solver.board(), 20);
    let starts = free_squares(rng, solver.board(), 9000);
    let targets = Vec::from_iter(starts.iter().map(|_| depots[rng.usize(..20)]));
    let mut out = vec![0; starts.len()];
    solver.distances(&starts, &targets, &mut out).unwrap();
    for &depot in &depots {
        assert!(solver.cache().field(end(&solver, depot, 1)).is_some());
        assert_eq!(solver.cache().fields().shared_waves(end(&solver, depot, 1)), 0);
    }
    for row in (0..out.len()).step_by(500) {
        assert_eq!(out[row], plain(&solver, starts[row])(targets[row]));
    }
}

#[test]
fn steps_on_a_large_grid_get_a_jump_search() {
    let rng = &mut Rng::with_seed(2);
    for piece in ["4-way", "8-way", "8-way-no-corners"] {
        let solver = solver(piece, maze(rng, 150, 90));
        solver.make_table_if_it_pays(ENDLESS_USAGE);
        let squares = free_squares(rng, solver.board(), 60);
        let expected = plain(&solver, squares[0]);
        for &to in &squares {
            let found = solver.by_jumps((point(squares[0]), point(to)), u64::MAX);
            assert_eq!(found, Ok(Some(expected(to))), "{piece}");
            assert_eq!(single(&solver, squares[0], to), expected(to), "{piece}");
        }
    }
}

#[test]
fn a_strip_remembers_what_the_formula_gives() {
    let rng = &mut Rng::with_seed(3);
    let leaps = (1..=6).flat_map(|b| (1..=b).map(move |a| Piece::new(a, b).unwrap()));
    for piece in leaps {
        let (small, factor) = piece.reduced();
        let (a, b) = (small.a(), small.b());
        for width in 1..=factor * (b + b.max(2 * a) - 1) {
            let length = [factor * (16 * b * b + 5 * b), VALUE][rng.usize(..2)];
            let (is_transposed, base) = (rng.bool(), rng.i64(0..=1));
            let turn = |[x, y]: Pair| if is_transposed { [y, x] } else { [x, y] };
            let [x, y] = turn([width, length]);
            let board = Board::from(Shape::rectangle(x, y).unwrap()).with_base(base).unwrap();
            let solver = Solver::new(piece, board);
            solver.make_table_if_it_pays(ENDLESS_USAGE);
            let Some(Table::Strip(strip)) = solver.table() else { panic!("{piece} on {x}x{y}") };
            let rows = [rng.i64(0..width), rng.i64(0..width)];
            let mut remembered = 0;
            for _ in 0..2000 {
                let [from, to] = rows.map(|row| {
                    let most = [1, 8 * piece.b(), length - 1, length - 1][rng.usize(..4)];
                    let depth = rng.i64(0..=most);
                    turn([base + row, base + if rng.bool() { depth } else { length - 1 - depth }])
                });
                let (expected, mut is_new) = (single(&solver, from, to), false);
                let found = strip.distance(from, to, || {
                    is_new = true;
                    expected
                });
                assert_eq!(found, Some(expected), "{piece} on {x}x{y}: {from:?} to {to:?}");
                remembered += usize::from(!is_new);
            }
            assert!(remembered > 100, "{piece} on {x}x{y}");
            assert_eq!(strip.distance(turn([base + width, 1]), [1, 1], || 0), None);
        }
    }
}

#[test]
fn a_table_is_made_only_once_the_queries_pay_for_it() {
    let rng = &mut Rng::with_seed(4);
    let strip = Shape::rectangle(3, 1_000_000).unwrap();
    let cases: [(_, Board, _); 5] = [
        ("antelope", Shape::CHESS.into(), 10_000),
        ("zebra", Shape::CHESS.into(), 100_000),
        ("knight", strip.into(), 1000),
        ("horse", maze(rng, 30, 30), 200_000),
        ("wazir", maze(rng, 150, 150), 4000),
    ];
    for (piece, board, rows) in cases {
        let [starts, targets] = [(); 2].map(|()| free_squares(rng, &board, rows));
        let (solver, mut out) = (solver(piece, board), vec![0; rows]);
        let expected = single(&solver, starts[0], targets[0]);
        assert_eq!(solver.cache().bytes(), 0, "{piece}");
        for _ in 0..2 {
            solver.distances(&starts, &targets, &mut out).unwrap();
            assert_eq!(out[0], expected, "{piece}");
        }
        assert!(solver.table().is_some(), "{piece}");
        assert!(solver.with_method(Method::Search).table().is_none());
    }
}

#[test]
fn single_queries_pay_for_a_table_too() {
    let rng = &mut Rng::with_seed(5);
    let solver = solver("horse", maze(rng, 12, 12));
    for pair in free_squares(rng, solver.board(), 6000).chunks(2) {
        assert_eq!(single(&solver, pair[0], pair[1]), plain(&solver, pair[0])(pair[1]));
    }
    assert!(matches!(solver.table(), Some(Table::AllPairs(_))));
}

#[test]
fn a_popular_end_gets_a_field_whichever_end_it_is() {
    let rng = &mut Rng::with_seed(6);
    let board = maze(rng, 130, 100).with_wrap(Wrap::X).unwrap();
    let squares = free_squares(rng, &board, 100);
    let hub = squares[0];
    for (shared, is_batch) in [(0, false), (0, true), (1, false), (1, true)] {
        let (solver, mut out) = (solver("horse", board.clone()), vec![0; squares.len()]);
        let columns =
            if shared == 0 { [&squares[..1], &squares] } else { [&squares, &squares[..1]] };
        let ends = Ends { starts: columns[0], targets: columns[1] };
        if is_batch {
            for _ in 0..3 {
                solver.distances(ends.starts, ends.targets, &mut out).unwrap();
            }
        } else {
            out = (0..out.len()).map(|i| single(&solver, ends.row(i)[0], ends.row(i)[1])).collect();
        }
        assert!(solver.cache().field(end(&solver, hub, shared)).is_some());
        for (i, &found) in out.iter().enumerate().skip(94) {
            assert_eq!(found, plain(&solver, ends.row(i)[0])(ends.row(i)[1]));
        }
    }
}

#[test]
fn a_cancelled_table_is_made_by_the_next_query() {
    let board = maze(&mut Rng::with_seed(12), 150, 90);
    let (solver, progress) = (solver("wazir", board), Progress::default());
    progress.cancel();
    let cancelled = solver.clone().with_progress(&progress);
    solver.cache().add_usage(ENDLESS_USAGE);
    cancelled.make_table_if_it_pays(Usage::default());
    assert!(solver.table().is_none());
    let refused = cancelled.distances(&[[1, 1]], &[[4, 5]], &mut [0; 5000]);
    assert_eq!(refused, Err(RowError { index: 0, error: Error::Cancelled }));
    solver.make_table_if_it_pays(Usage::default());
    assert!(solver.table().is_some());
}

#[test]
fn a_batch_drops_its_solvers_when_their_caches_pass_the_limit() {
    let mut solvers = Solvers::default();
    let [first, second] = [1, 2].map(|a| Key { piece: [a, 3], shape: Shape::CHESS });
    for key in [first, second] {
        solvers.insert(key, solver("knight", Shape::CHESS));
        solvers.measure(key, crate::limits::CACHE_BYTES / 2);
    }
    assert!(solvers.get(first).is_some());
    solvers.measure(second, crate::limits::CACHE_BYTES);
    assert!(solvers.get(first).is_none() && solvers.get(second).is_some());
}

#[test]
fn only_formulas_and_small_searches_are_quick() {
    let large = Shape::rectangle(5000, 5000).unwrap();
    assert!(solver("zebra", Shape::PLANE).is_quick(1000));
    assert!(solver("queen", Shape::CHESS).is_quick(10));
    assert!(!solver("zebra", Shape::PLANE).is_quick(1_000_000));
    assert!(!solver("zebra", large).with_method(Method::Search).is_quick(1));
    assert!(!solver("zebra", Board::from(large).with_blocked([(2, 2)]).unwrap()).is_quick(1));
}

/// What the vector lanes make of random rows, which must be what a queue does, or deferred.
/// Returns how many of the 200 are deferred.
fn deferred_by_lanes(solver: &Solver, rng: &mut Rng) -> usize {
    let (mut deferred, mut out) = (0, [0; 52]);
    for from in free_squares(rng, solver.board(), 4) {
        let (mut targets, expected) = (free_squares(rng, solver.board(), 50), plain(solver, from));
        targets.extend([[0, 1], [i64::MAX, i64::MIN]]);
        assert_eq!(solver.in_lanes(&[from], &targets, &mut out), Ok(true));
        assert_eq!(out[50..], [DEFERRED; 2]);
        for (&to, &found) in targets.iter().zip(&out[..50]) {
            let (piece, board) = (solver.moves(), solver.board());
            assert!(
                found == DEFERRED || found == expected(to),
                "{piece} {board:?} {from:?} {to:?}"
            );
            deferred += usize::from(found == DEFERRED);
        }
    }
    deferred
}

#[test]
fn the_lanes_for_riders_agree_with_a_queue() {
    let rng = &mut Rng::with_seed(7);
    for piece in ["rook", "queen", "amazon", "RNN", "dragon-king", "bishop", "bishop", "BA"] {
        for case in 0..20 {
            let (width, height) = (rng.i64(1..14), rng.i64(1..14));
            let height = if case % 2 == 0 { width } else { height };
            let solver = solver(piece, Shape::rectangle(width, height).unwrap());
            let is_complete = width == height || !["bishop", "BA"].contains(&piece);
            assert!(deferred_by_lanes(&solver, rng) == 0 || !is_complete);
        }
        // The arithmetic must hold at the limit on values.
        for shape in [Shape::PLANE, Shape::QUADRANT, Shape::new(Some(VALUE), None).unwrap()] {
            let (solver, mut out) = (solver(piece, shape), [0]);
            let mut place = || rng.choice([-VALUE, 1, 2, 3, VALUE / 2, VALUE - 1, VALUE]).unwrap();
            for _ in 0..200 {
                let (from, to) = ([place(), place()], [place(), place()]);
                if !solver.in_lanes(&[from], &[to], &mut out).unwrap() {
                    assert_eq!(out[0], single(&solver, from, to), "{piece} {from:?} {to:?}");
                }
            }
        }
    }
}

#[test]
fn the_lanes_for_wrapped_boards_agree_with_a_queue() {
    let rng = &mut Rng::with_seed(8);
    let pieces =
        ["knight", "camel", "wazir", "0,3", "zebra", "king", "gold", "crab", "only 1,0 0,1"];
    for piece in pieces {
        for wrap in [Wrap::Both, Wrap::X, Wrap::Y] {
            let mut deferred = |width, height| {
                let board = Board::from(Shape::rectangle(width, height).unwrap());
                deferred_by_lanes(&solver(piece, board.with_wrap(wrap).unwrap()), rng)
            };
            for (width, height) in (1..13).flat_map(|side| [(side, 13 - side), (side, 31)]) {
                deferred(width, height);
            }
            let has_lanes = crate::vector_lanes().is_some() && wrap == Wrap::Both;
            assert!(deferred(60, 60) < 100 || !has_lanes, "{piece}");
        }
    }
}

#[test]
fn rows_that_share_an_end_on_the_plane_share_a_window() {
    let rng = &mut Rng::with_seed(10);
    for (piece, shared) in [("knight", 0), ("horse", 1), ("gold", 0), ("gold", 1), ("rook", 1)] {
        let mut square = || [rng.i64(-15..=15), rng.i64(1..=30)];
        let board = Board::from(Shape::PLANE).with_blocked((0..60).map(|_| square())).unwrap();
        let others: Vec<_> = (0..200).map(|_| square()).filter(|&at| board.admits(at)).collect();
        let (batched, alone) = (solver(piece, board.clone()), solver(piece, board));
        let mut columns = [&others[..], &others];
        columns[shared] = &[[0, 0]];
        let (ends, mut out) =
            (Ends { starts: columns[0], targets: columns[1] }, vec![0; others.len()]);
        batched.distances(ends.starts, ends.targets, &mut out).unwrap();
        assert!(batched.cache().field(end(&batched, [0, 0], shared)).is_some(), "{piece}");
        for (i, &found) in out.iter().enumerate() {
            assert_eq!(found, single(&alone, ends.row(i)[0], ends.row(i)[1]), "{piece}");
        }
        // A square outside the window is searched for.
        assert_eq!(single(&batched, [0, 0], [0, -90]), single(&alone, [0, 0], [0, -90]));
    }
}
#[test]
fn rows_on_an_empty_wrapped_board_share_a_field_across_starts() {
    let rng = &mut Rng::with_seed(11);
    for (piece, wrap) in [("20,41", Wrap::Both), ("nightrider", Wrap::Both), ("fhN", Wrap::X)] {
        let board = Board::from(Shape::rectangle(120, 100).unwrap()).with_wrap(wrap).unwrap();
        let [mut starts, targets] = [(); 2].map(|()| free_squares(rng, &board, 3000));
        if wrap == Wrap::X {
            starts.iter_mut().for_each(|start| start[1] = 1);
        }
        let (solver, mut out) = (solver(piece, board).with_method(Method::Search), [0; 3000]);
        for _ in 0..2 {
            solver.distances(&starts, &targets, &mut out).unwrap();
            assert!(solver.cache().field(end(&solver, [1, 1], 0)).is_some(), "{piece}");
            assert!((0..4).all(|i| out[i] == plain(&solver, starts[i])(targets[i])), "{piece}");
        }
        let off_board = solver.distances(&[starts[0], [121, 1]], &[[1, 1]], &mut out[..2]);
        assert_eq!(off_board.unwrap_err().index, 1);
    }
}

#[test]
fn rows_on_wide_boards_of_their_own_share_the_formula_of_the_plane() {
    let mut rng = Rng::with_seed(9);
    for piece in ["king", "gnu", "gold", "shogi-knight", "alibaba", "only 0,3 2,1 1,0"] {
        let mut shared = 0;
        for _ in 0..150 {
            let shape = Shape::rectangle(rng.i64(1..20), rng.i64(1..20)).unwrap();
            let (on_board, batch) = (solver(piece, shape), Batch::new(Shape::PLANE));
            let ends = free_squares(&mut rng, on_board.board(), 2);
            let key = Key { piece: batch.enlist(on_board.moves()), shape };
            let (starts, targets) = ends.split_at(1);
            let (pieces, shapes) = (&[key.piece; 2], &[shape]);
            let mut out = [0; 2];
            batch.run(Queries { pieces, shapes, starts, targets }, &mut out).unwrap();
            assert_eq!(out[0], plain(&on_board, ends[0])(ends[1]), "{piece} on {shape}: {ends:?}");
            shared += usize::from(batch.solvers().get(key).is_none());
        }
        assert!(shared > 50, "{piece}: {shared}");
    }
}
