//! Batches against plain search, and against single queries where search cannot reach.

use fastrand::Rng;
use leapers::limits::VALUE;
use leapers::{Batch, Board, Error, Method, Moves, Queries, Shape, Solver, Wrap};

use crate::game::{Game, random_moves};
use crate::oracle::*;

/// The longest leap that the lanes take.
const LANES: i64 = 1 << 40;

fn check(board: &Board, queries: Queries) {
    let rows = queries.targets.len();
    let mut out = vec![0; rows];
    Batch::new(board.clone()).run(queries, &mut out).unwrap();
    for (row, found) in out.into_iter().enumerate() {
        let [piece, from, to] = [queries.pieces, queries.starts, queries.targets]
            .map(|column| column[row % column.len()]);
        let shape = queries.shapes.get(row).copied().unwrap_or(board.shape());
        let expected =
            number(solver(piece.into(), board.with_shape(shape).unwrap()).distance(from, to));
        assert_eq!(found, expected, "{piece:?} on {shape}: {from:?} to {to:?}");
    }
}

fn pairs(rows: usize, mut value: impl FnMut() -> i64) -> Vec<[i64; 2]> {
    (0..rows).map(|_| [value(), value()]).collect()
}

#[test]
fn rows_of_every_size_agree_with_single_queries() {
    let (mut rng, plane) = (Rng::with_seed(1), Shape::PLANE.into());
    for most in [30, 1 << 31, LANES, VALUE] {
        let [pieces, starts, targets] = [(); 3].map(|()| pairs(20_003, || signed(&mut rng, most)));
        check(&plane, Queries { pieces: &pieces, shapes: &[], starts: &starts, targets: &targets });
        for piece in pieces.chunks(1).take(30) {
            check(
                &plane,
                Queries {
                    pieces: piece,
                    shapes: &[],
                    starts: &starts[..1],
                    targets: &targets[..1001],
                },
            );
        }
    }
}

#[test]
fn rows_in_and_around_corners_agree_with_single_queries() {
    let mut rng = Rng::with_seed(4);
    for (most, base) in [(6, 1), (6, 0), (1 << 30, 1), (LANES, 0)] {
        let (mut pieces, mut shapes, mut ends) = (Vec::new(), Vec::new(), [Vec::new(), Vec::new()]);
        for _ in 0..10_000 {
            let piece = [log_uniform(&mut rng, most), log_uniform(&mut rng, most)];
            let b = piece[0].max(piece[1]);
            let least = if most == 6 { 1 } else { 3 * b + 1 };
            let sides = [(); 2].map(|()| least + log_uniform(&mut rng, 8 * b));
            pieces.push(piece);
            shapes.push(match rng.u8(..10) {
                0 => Shape::PLANE,
                1 => Shape::QUADRANT,
                _ => rectangle(sides[0], sides[1]),
            });
            for end in &mut ends {
                end.push(sides.map(|side| {
                    let depth = rng.i64(0..=b.min(side - 1));
                    base + if rng.bool() { depth } else { side - 1 - depth }
                }));
            }
        }
        let board = Board::from(Shape::QUADRANT).with_base(base).unwrap();
        let queries =
            Queries { pieces: &pieces, shapes: &shapes, starts: &ends[0], targets: &ends[1] };
        check(&board, queries);
        check(
            &board,
            Queries { pieces: &[[3, 2]], shapes: &[], starts: &[[base, base + 1]], ..queries },
        );
    }
}

#[test]
fn searched_boards_agree_with_plain_search_from_either_end() {
    let mut rng = Rng::with_seed(5);
    let plain = Plain::new(150, 90, |at| at != (1, 1) && rng.u8(..10) < 3);
    let (squares, expected) = (plain.open_squares(), plain.distances((2, 3), (1, 1)));
    let many: Vec<[i64; 2]> = squares.iter().map(|&at| at.into()).collect();
    let expected: Vec<_> = squares.iter().map(|&at| expected[plain.index(at)]).collect();
    for method in [Method::Auto, Method::Search] {
        let batch = Batch::new(plain.grid()).with_method(method);
        for (starts, targets) in [(&[[1, 1]][..], &many[..]), (&many, &[[1, 1]])] {
            let mut out = vec![0; many.len()];
            batch
                .run(Queries { pieces: &[[2, 3]], shapes: &[], starts, targets }, &mut out)
                .unwrap();
            assert_eq!(out, expected);
        }
    }
}

#[test]
fn a_board_too_large_to_keep_is_searched_once_for_all_targets() {
    let (shape, targets) = (rectangle(9000, 9000), [[1, 1], [2, 2], [300, 17], [2, 2], [40, 500]]);
    let queries = Queries { pieces: &[[1, 2]], shapes: &[], starts: &[[1, 1]], targets: &targets };
    let mut out = [0; 5];
    Batch::new(shape).with_method(Method::Search).run(queries, &mut out).unwrap();
    assert_eq!(out, targets.map(|to| number(solver((1, 2), shape).distance((1, 1), to))));
}

#[test]
fn the_thread_count_changes_nothing() {
    let mut rng = Rng::with_seed(6);
    let [pieces, targets] = [(); 2].map(|()| pairs(50_000, || signed(&mut rng, VALUE)));
    let [one, five] = [1, 5].map(|threads| {
        let (pool, mut out) = (
            rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap(),
            vec![0; 50_000],
        );
        let queries =
            Queries { pieces: &pieces, shapes: &[], starts: &[[0, 0]], targets: &targets };
        pool.install(|| Batch::new(Shape::PLANE).run(queries, &mut out)).unwrap();
        out
    });
    assert_eq!(one, five);
}

#[test]
fn the_first_bad_row_is_named_and_those_before_it_are_answered() {
    for bad in [0, 9, i64::MAX, i64::MIN] {
        for method in [Method::Auto, Method::Search] {
            let (mut targets, mut out) = (vec![[8, 8]; 20_000], vec![0; 20_000]);
            (targets[9001][1], targets[17_000][0]) = (bad, bad);
            let queries =
                Queries { pieces: &[[1, 2]], shapes: &[], starts: &[[1, 1]], targets: &targets };
            let refused =
                Batch::new(Shape::CHESS).with_method(method).run(queries, &mut out).unwrap_err();
            assert!(refused.index == 9001 && matches!(refused.error, Error::Invalid(_)));
            assert!(out[..9001].iter().all(|&distance| distance == 6));
        }
    }
    let plane = Batch::new(Shape::PLANE);
    let queries =
        Queries { pieces: &[[1, i64::MIN]], shapes: &[], starts: &[[1, 1]], targets: &[[2, 2]; 2] };
    assert!(matches!(plane.run(queries, &mut [0; 2]).unwrap_err().error, Error::TooLarge(_)));
    assert!(matches!(plane.run(queries, &mut [0; 3]).unwrap_err().error, Error::Invalid(_)));
    assert_eq!(plane.run(Queries { targets: &[], ..queries }, &mut []), Ok(()));
}

#[test]
fn any_piece_on_any_board_agrees_with_plain_search() {
    let rng = &mut Rng::with_seed(7);
    for round in 0..200 {
        let game = Game::random(rng, if round % 10 == 0 { 30 } else { 9 });
        let hubs = [(); 4].map(|()| game.random_square(rng));
        let (fields, squares) = (hubs.map(|hub| game.distances(&[hub])), game.plain.open_squares());
        // Few rows take a search each, and many a table.
        let rows = [3, 40, 5000][round % 3];
        let picks: Vec<_> =
            (0..rows).map(|_| (rng.usize(..4), rng.usize(..squares.len()))).collect();
        let starts: Vec<_> = picks.iter().map(|&(hub, _)| hubs[hub].into()).collect();
        let targets: Vec<_> = picks.iter().map(|&(_, to)| squares[to].into()).collect();
        let expected = |&(hub, to): &(usize, usize)| fields[hub][game.plain.index(squares[to])];
        let expected: Vec<_> = picks.iter().map(expected).collect();
        let to_one: Vec<_> = fields.iter().map(|field| field[game.plain.index(hubs[0])]).collect();
        for method in [Method::Auto, Method::Search] {
            let (batch, mut out) = (Batch::new(game.board()).with_method(method), vec![0; rows]);
            let (pieces, shapes) = (&[batch.enlist(&game.piece())], &[]);
            batch
                .run(Queries { pieces, shapes, starts: &starts, targets: &targets }, &mut out)
                .unwrap();
            assert_eq!(out, expected, "{game} by {method}");

            let (solver, mut out) = (game.solver().with_method(method), [0; 4]);
            solver.distances(&hubs.map(Into::into), &[hubs[0].into()], &mut out).unwrap();
            assert_eq!(out[..], to_one, "{game} by {method}");
        }
    }
}

#[test]
fn a_piece_and_a_board_for_each_row_agree_with_plain_search() {
    let rng = &mut Rng::with_seed(8);
    for (wrap, block) in [(Wrap::None, None), (Wrap::Both, None), (Wrap::Y, Some((2, 1)))] {
        let board = Board::from(Shape::CHESS).with_wrap(wrap).unwrap().with_blocked(block).unwrap();
        let batch = Batch::new(board);
        let mut rows = Vec::new();
        for number in 0..60 {
            let piece = match number % 2 {
                0 => Moves::new(random_moves(rng, 3)).unwrap(),
                _ => leapers::Piece::new(rng.i64(0..4), rng.i64(0..4)).unwrap().into(),
            };
            let (width, height) = (rng.i64(2..10), rng.i64(1..10));
            let game = Game::new(&piece, Plain::new(width, height, |at| Some(at) == block), wrap);
            let from = game.random_square(rng);
            let (field, entry) = (game.distances(&[from]), batch.enlist(&piece));
            for _ in 0..[1, 5, 400][rng.usize(..3)] {
                let to = game.random_square(rng);
                rows.push((
                    entry,
                    rectangle(width, height),
                    [from, to],
                    field[game.plain.index(to)],
                ));
            }
        }
        rng.shuffle(&mut rows);
        let (pieces, shapes): (Vec<_>, Vec<_>) = rows.iter().map(|row| (row.0, row.1)).unzip();
        let [starts, targets] =
            [0, 1].map(|end| Vec::from_iter(rows.iter().map(|row| row.2[end].into())));
        let queries =
            Queries { pieces: &pieces, shapes: &shapes, starts: &starts, targets: &targets };
        let mut out = vec![0; rows.len()];
        batch.run(queries, &mut out).unwrap();
        assert!(out.iter().eq(rows.iter().map(|row| &row.3)), "wrap {wrap}");
    }
}

#[test]
fn unions_and_strips_agree_with_single_queries_at_any_distance() {
    let rng = &mut Rng::with_seed(9);
    let strip = Shape::new(Some(3), None).unwrap();
    let cases =
        [("gnu", Shape::PLANE), ("king", Shape::QUADRANT), ("fN", Shape::PLANE), ("N", strip)];
    for (piece, shape) in cases {
        let solver = Solver::for_moves(piece.parse().unwrap(), shape);
        let width = if shape == strip { 3 } else { VALUE };
        let mut square = || [1 + log_uniform(rng, width - 1), 1 + log_uniform(rng, VALUE - 1)];
        let [starts, targets] = [(); 2].map(|()| Vec::from_iter((0..3000).map(|_| square())));
        let mut out = vec![0; 3000];
        solver.distances(&starts, &targets, &mut out).unwrap();
        for ((&from, &to), found) in starts.iter().zip(&targets).zip(out) {
            assert_eq!(found, number(solver.distance(from, to)), "{piece}: {from:?} to {to:?}");
        }
    }
}

#[test]
fn going_on_past_bad_rows_reports_each_and_answers_the_rest() {
    let blocked = Board::from(Shape::CHESS).with_blocked([(4, 4)]).unwrap();
    for (board, bad) in [(Shape::CHESS.into(), [9, 1]), (blocked, [4, 4])] {
        let (mut pieces, mut targets) = (vec![[1, 2]; 10_000], vec![[8, 8]; 10_000]);
        (targets[0], targets[5000], targets[9999]) = (bad, bad, bad);
        pieces[4500] = [1, i64::MAX];
        for (pieces, expected) in
            [(&pieces[..1], &[0, 5000, 9999][..]), (&pieces, &[0, 4500, 5000, 9999])]
        {
            let queries = Queries { pieces, shapes: &[], starts: &[[1, 1]], targets: &targets };
            let mut out = vec![0; 10_000];
            let refused = Batch::new(board.clone()).run_past_errors(queries, &mut out).unwrap();
            assert!(refused.iter().map(|row| &row.index).eq(expected));
            assert!(refused[0].error.to_string().starts_with("the target"));
            let answer = |index| if expected.contains(&index) { Batch::REFUSED } else { 6 };
            assert!(out.into_iter().eq((0..10_000).map(answer)));
        }
    }
}

#[test]
fn many_rows_that_share_a_bad_end_are_all_refused() {
    let empty = Board::from(Shape::rectangle(100, 100).unwrap());
    let blocked = empty.clone().with_blocked([(5, 5)]).unwrap();
    let torus = empty.clone().with_wrap(leapers::Wrap::Both).unwrap();
    let (good, rows) = (&[[9, 9]][..], 20_000);
    for (board, bad) in [(empty, [101, 1]), (blocked, [5, 5]), (torus, [1, 0])] {
        let (batch, bad) = (Batch::new(board), &vec![bad; rows][..]);
        for (starts, targets) in [(bad, good), (good, bad), (bad, good)] {
            let queries = Queries { pieces: &[[1, 2]], shapes: &[], starts, targets };
            let mut out = vec![0; rows];
            assert!(!batch.run_without_search(queries, &mut out));
            assert_eq!(batch.run_past_errors(queries, &mut out).unwrap().len(), rows);
        }
    }
}
