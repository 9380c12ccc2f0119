//! Whole searches and maps of any piece against plain search.

use fastrand::Rng;
use leapers::{Board, Cell, Error, Method, Moves, Piece, Shape, Solver, Square, View, Wrap};

use crate::game::Game;
use crate::oracle::{At, Plain, moves, number, rectangle};

fn window(radius: u64) -> View {
    View { window: Some(radius), ..View::default() }
}

fn named(name: &str, board: impl Into<Board>) -> Solver {
    Solver::for_moves(name.parse().unwrap(), board)
}

#[test]
fn searches_of_any_game_agree_with_plain_search() {
    let mut rng = Rng::with_seed(1);
    for round in 0..600 {
        let game = Game::random(&mut rng, [3, 9, 14, 45][round % 4]);
        let (solver, from) =
            (game.solver().with_method(Method::Search), game.random_square(&mut rng));
        let expected = game.distances(&[from]);
        assert_eq!(solver.map(from, View::default()).unwrap().to_vec(), expected, "{game}");
        for _ in 0..3 {
            let to = game.random_square(&mut rng);
            let (answer, distance) =
                (solver.answer(from, to).unwrap(), expected[game.plain.index(to)]);
            assert_eq!(answer.method, Method::Search);
            assert_eq!(number(Ok(answer.distance.ok())), distance, "{game}: {from:?} to {to:?}");
            let route = solver.route(from, to).unwrap();
            assert_eq!(route.as_ref().map_or(-1, |route| *route.distance() as i64), distance);
            route.inspect(|route| game.replay(route, from, to));
        }
    }
}

#[test]
fn any_rectangle_from_any_starts_agrees_with_plain_search() {
    let mut rng = Rng::with_seed(2);
    for round in 0..400 {
        let game = Game::random(&mut rng, [6, 30, 60][round % 3]);
        let centre = game.random_square(&mut rng);
        let others: Vec<_> =
            (0..rng.usize(..2) * 3).map(|_| game.random_square(&mut rng)).collect();
        let starts = [&[centre][..], &others].concat();
        let near = if rng.bool() { centre } else { game.random_square(&mut rng) };
        let corners = [near, (near.0 + rng.i64(-4..5), near.1 + rng.i64(-4..5))];
        let (expected, moves) = (game.distances(&starts), rng.bool().then(|| rng.u64(..12)));
        for method in [Method::Auto, Method::Search] {
            let (solver, view) =
                (game.solver().with_method(method), View { moves, ..View::default() });
            let map = solver.map_rectangle(starts.clone(), corners, view).unwrap();
            assert!(map.starts().eq(starts.iter().map(|&start| Square::from(start))));
            let (origin, mut counts) = (map.origin(), std::collections::BTreeMap::new());
            for (index, found) in map.to_vec().into_iter().enumerate() {
                let (x, y) = ((index % map.width()) as i64, (index / map.width()) as i64);
                let distance = expected[game.plain.index((origin.x + x, origin.y + y))];
                let is_shown = distance >= 0 && moves.is_none_or(|most| distance as u64 <= most);
                assert_eq!(
                    found,
                    if is_shown { distance } else { -1 },
                    "{game}: {starts:?} {corners:?}"
                );
                if is_shown {
                    *counts.entry(distance as u64).or_default() += 1;
                }
            }
            assert_eq!(map.histogram(), Vec::from_iter(counts));
        }
    }
}

#[test]
fn a_union_of_over_a_thousand_leaps_is_searched() {
    let mut rng = Rng::with_seed(3);
    let leaps = (0..140).flat_map(|_| moves(rng.i64(0..200), rng.i64(30..200)));
    let piece = Moves::new(leaps.map(|step| leapers::Move::Leap(step.into()))).unwrap();
    assert!(piece.iter().count() > 1024);
    for wrap in [Wrap::None, Wrap::Both] {
        let game =
            Game::new(&piece, Plain::new(70, 40, |at| at != (1, 1) && rng.u8(..5) == 0), wrap);
        let map = game.solver().with_method(Method::Search).map((1, 1), View::default()).unwrap();
        assert_eq!(map.to_vec(), game.distances(&[(1, 1)]));
    }
}

/// The plane is stood in for by a board whose edges lie far from the blocked squares.
#[test]
fn a_window_among_blocks_on_the_plane_is_exact_or_refused() {
    const SIDE: i64 = 61;
    let (mut rng, centre) = (Rng::with_seed(4), (SIDE / 2, SIDE / 2));
    let is_near = |(x, y): At| (x - centre.0).abs().max((y - centre.1).abs()) <= 3;
    let always =
        ["king", "gnu", "horse", "gold", "shogi-knight", "only 1,2 2,1", "R2", "rook", "RF"];
    for name in always.into_iter().chain(["bishop", "queen", "RN"]) {
        let mut answered = 0;
        for percent in [3, 5, 10, 30] {
            let plain =
                Plain::new(SIDE, SIDE, |at| is_near(at) && at != centre && rng.u8(..100) < percent);
            let blocks: Vec<_> = plain.squares().filter(|&at| !plain.is_open(at)).collect();
            let game = Game::new(&name.parse().unwrap(), plain, Wrap::None);
            let solver = named(name, Board::from(Shape::PLANE).with_blocked(blocks).unwrap());
            let map = match solver.map(centre, window(4)) {
                Err(Error::TooLarge(_)) if !always.contains(&name) => continue,
                map => map.unwrap_or_else(|error| panic!("{game}: {error}")),
            };
            let expected = game.distances(&[centre]);
            let shown = game.plain.squares().filter(|&at| map.get(at) != Cell::Hidden);
            assert!(shown.map(|at| expected[game.plain.index(at)]).eq(map.to_vec()), "{game}");
            answered += 1;
        }
        assert!(answered > 0, "{name}");
    }
}

#[test]
fn a_rider_goes_round_blocks_on_the_plane() {
    let board = Board::from(Shape::PLANE).with_blocked([(1, 0), (0, 1), (-1, 0), (4, 0)]).unwrap();
    let cell = |name, board: &Board, to: At| {
        named(name, board.clone()).map((0, 0), window(9)).unwrap().get(to)
    };
    assert_eq!(cell("rook", &board, (2, 0)), Cell::Moves(3));
    assert_eq!(cell("rook", &board, (0, 2)), Cell::Moves(4));
    assert_eq!(cell("queen", &board, (2, 0)), Cell::Moves(2));
    let shut_in = board.with_blocked([(0, -1)]).unwrap();
    assert_eq!(cell("rook", &shut_in, (9, 9)), Cell::Unreachable);
}

#[test]
fn a_far_rectangle_agrees_with_single_distances() {
    const FAR: i64 = 999_999_999_999_999_990;
    let (starts, corners) = ([(0, 0), (5, -7)], [(FAR + 9, -FAR), (FAR, 4 - FAR)]);
    for name in ["knight", "3,8", "gnu", "gold", "bishop"] {
        let solver = named(name, Shape::PLANE);
        let map = solver.map_rectangle(starts, corners, View::default()).unwrap();
        assert_eq!((map.width(), map.height()), (10, 5));
        for to in (FAR..FAR + 10).flat_map(|x| (-FAR..5 - FAR).map(move |y| (x, y))) {
            let nearest =
                starts.iter().filter_map(|&from| solver.distance(from, to).unwrap()).min();
            assert_eq!(map.get(to), nearest.map_or(Cell::Unreachable, Cell::Moves), "{name}");
        }
    }
}

#[test]
fn a_bounded_board_keeps_its_size_under_a_limit_on_the_moves() {
    let one_move = View { moves: Some(1), ..View::default() };
    let map = |side| Solver::new(Piece::KNIGHT, rectangle(side, side)).map((1, 1), one_move);
    assert_eq!(map(500).map(|map| (map.width(), map.histogram())), Ok((500, vec![(0, 1), (1, 2)])));
    assert!(matches!(map(17_321), Err(Error::TooLarge(why)) if why.contains("window")));
}

#[test]
fn a_map_needs_a_start_and_a_square_of_the_board() {
    let (solver, view) = (Solver::new(Piece::KNIGHT, Shape::CHESS), View::default());
    assert!(matches!(solver.map_from(Vec::<At>::new(), view), Err(Error::Invalid(_))));
    assert!(matches!(
        solver.map_rectangle([(1, 1)], [(9, 1), (12, 3)], view),
        Err(Error::Invalid(_))
    ));
    let corners = [(0, 0), (i64::MIN, 0)];
    assert!(matches!(solver.map_rectangle([(1, 1)], corners, view), Err(Error::TooLarge(_))));
}

#[test]
fn a_rider_is_offered_only_what_would_bound_its_map() {
    let (all, two_moves) = (View::default(), View { moves: Some(2), ..View::default() });
    let blocked = Board::from(Shape::PLANE).with_blocked([(5, 5)]).unwrap();
    let cylinder = Board::from(Shape::new(Some(8), None).unwrap()).with_wrap(Wrap::X).unwrap();
    for solver in [named("rook", Shape::PLANE), named("rook", blocked), named("bishop", cylinder)] {
        for view in [all, two_moves] {
            assert!(solver.map((1, 1), view).unwrap_err().to_string().ends_with("needs a window"));
            let refusal = solver.histogram((1, 1), view).unwrap_err();
            assert!(refusal.to_string().ends_with("needs a bounded board"));
        }
        assert!(solver.map((1, 1), window(3)).is_ok());
    }
    let bishop = named("bishop", Shape::new(Some(8), None).unwrap());
    assert_eq!(bishop.map((1, 1), all).map(drop), Err(Error::UnboundedMap));
    assert_eq!(bishop.map((1, 1), two_moves).unwrap().histogram(), [(0, 1), (1, 7), (2, 40)]);
}

#[test]
fn a_histogram_from_scattered_starts_agrees_with_plain_search() {
    let mut rng = Rng::with_seed(5);
    for _ in 0..300 {
        let (game, most) = (Game::random(&mut rng, 40), rng.u64(..5));
        let starts: Vec<_> = (0..rng.usize(2..6)).map(|_| game.random_square(&mut rng)).collect();
        let distances = game.distances(&starts);
        let line = |n| (n, distances.iter().filter(|&&moves| moves == n as i64).count() as u64);
        let expected = (0..=most).map(line).filter(|&(_, squares)| squares > 0).collect();
        let view = View { moves: Some(most), ..View::default() };
        assert_eq!(game.solver().histogram_from(starts, view), Ok(expected), "{game}");
    }
    let (far, view) = ([(0, 0), (20_000, 20_000)], View { moves: Some(3), ..View::default() });
    let lines = named("knight", Shape::PLANE).histogram_from(far, view).unwrap();
    assert_eq!(lines, [(0, 2), (1, 16), (2, 64), (3, 136)]);
}

#[test]
fn a_map_of_the_plane_that_is_mirrored_is_the_searched_one() {
    let view = View { window: Some(40), ..View::default() };
    for piece in ["knight", "camel", "3,8"] {
        let solver = Solver::for_moves(piece.parse().unwrap(), Shape::PLANE);
        let [formula, search] = [Method::Formula, Method::Search]
            .map(|method| solver.clone().with_method(method).map((7, -3), view).unwrap());
        assert_eq!(formula.to_vec(), search.to_vec(), "{piece}");
    }
}

#[test]
fn a_window_at_the_seam_of_a_huge_torus_is_that_of_a_small_one() {
    let view = View { window: Some(300), ..View::default() };
    for piece in ["gnu", "horse", "gold"] {
        let [small, huge] = [1500, 1_000_000_000].map(|side| {
            // The wall leaves routes the way round the seam.
            let wall = (1..9).flat_map(|y| [(4, y), (5, y), (6, y), (side, y + 2)]);
            let board = Board::from(rectangle(side, side)).with_wrap(Wrap::Both).unwrap();
            let solver =
                Solver::for_moves(piece.parse().unwrap(), board.with_blocked(wall).unwrap());
            solver.with_method(Method::Search)
        });
        let map = huge.map_to([(2, 2)], view).unwrap();
        let whole = small.map_to([(2, 2)], View::default()).unwrap();
        let mut squares = (1..=302).flat_map(|x| (1..=302).map(move |y| (x, y)));
        assert!(squares.all(|square| map.get(square) == whole.get(square)), "{piece}");
    }
}
