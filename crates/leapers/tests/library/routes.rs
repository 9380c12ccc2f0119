//! Routes on empty boards, replayed.

use fastrand::Rng;
use leapers::limits::VALUE;
use leapers::{Error, Method, Shape, Square};
use rayon::prelude::*;

use crate::oracle::*;

/// Replays the route, if there is one, and returns its number of runs.
fn check(piece: At, sides: [Option<i64>; 2], method: Method, ends @ (from, to): (At, At)) -> usize {
    let solver = solver(piece, Shape::new(sides[0], sides[1]).unwrap()).with_method(method);
    let route = solver.route(from, to).unwrap();
    assert_eq!(
        route.as_ref().map(|route| *route.distance() as u64),
        solver.distance(from, to).unwrap()
    );
    let within = |z: i128, side: Option<i64>| z >= 1 && side.is_none_or(|side| z <= side.into());
    let open = |square: Square<i128>| within(square.x, sides[0]) && within(square.y, sides[1]);
    route.map_or(0, |route| replay(&route, piece, ends, open, 300))
}

fn ends(rng: &mut Rng, sides: [Option<i64>; 2]) -> (At, At) {
    let mut square = || {
        sides.map(|side| side.unwrap_or(VALUE)).map(|side| {
            let depth = log_uniform(rng, side - 1);
            if rng.bool() { 1 + depth } else { side - depth }
        })
    };
    (square().into(), square().into())
}

#[test]
fn the_plane_takes_at_most_twenty_runs() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..5000 {
        let [piece, from, to] =
            [(); 3].map(|()| (signed(&mut rng, VALUE), signed(&mut rng, VALUE)));
        if let Some(route) = solver(piece, Shape::PLANE).route(from, to).unwrap() {
            assert!(replay(&route, piece, (from, to), |_| true, 20) <= 20);
        }
    }
}

#[test]
fn small_pieces_take_at_most_a_hundred_runs_on_any_empty_board() {
    pieces(12).collect::<Vec<_>>().into_par_iter().for_each(|piece @ (a, b)| {
        let mut rng = Rng::with_seed((a + 20 * b) as u64);
        for width in (b.max(1)..=3 * b + 1).chain([1, 1000, VALUE]).map(Some).chain([None]) {
            for length in [
                Some(2 * b + 1),
                Some(rng.i64(1..=6 * b + 1)),
                Some(rng.i64(1..=300)),
                Some(VALUE),
                None,
            ] {
                let sides = if rng.bool() { [width, length] } else { [length, width] };
                let ends = ends(&mut rng, sides);
                assert!(
                    check(piece, sides, Method::Auto, ends) <= 100,
                    "{piece:?} on {sides:?}: {ends:?}"
                );
            }
        }
    });
}

#[test]
fn the_most_winding_small_boards_take_at_most_a_hundred_runs() {
    for (a, b) in pieces(12).filter(|&(a, _)| a > 0) {
        let shape = rectangle(a + b, 2 * b);
        let piece = leapers::Piece::new(a, b).unwrap();
        let (from, to) = leapers::survey(&[piece], &[shape.into()], &Default::default()).unwrap()
            [0]
        .farthest
        .unwrap();
        let ends = ((from.x, from.y), (to.x, to.y));
        assert!(check((a, b), [Some(a + b), Some(2 * b)], Method::Search, ends) <= 100, "{a},{b}");
    }
}

#[test]
fn giant_pieces_have_short_routes_on_the_quadrant() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..400 {
        let b = VALUE - log_uniform(&mut rng, VALUE - 1);
        let piece = (b - log_uniform(&mut rng, b), b >> rng.u32(..3));
        assert!(
            check(piece, [None; 2], Method::Auto, ends(&mut rng, [None; 2])) <= 12,
            "{piece:?}"
        );
    }
}

#[test]
fn a_route_with_too_many_runs_can_still_be_walked() {
    let (a, b, width) = (701_408_733, 1_134_903_170, 1_836_311_903);
    let route =
        solver((a, b), rectangle(width, VALUE)).route((1, 1), (width / 3, VALUE)).unwrap().unwrap();
    assert!(matches!(route.runs(), Err(Error::TooLarge(_))));
    let squares: Vec<_> = route.squares().take(2000).collect();
    let legal: Vec<_> = moves(a, b).into_iter().map(wide).collect();
    assert!(squares.iter().all(|square| (1..=width.into()).contains(&square.x) && square.y >= 1));
    assert!(
        squares.len() == 2000
            && squares.windows(2).all(|pair| legal.contains(&(pair[1] - pair[0])))
    );
}

#[test]
fn a_giant_piece_on_a_short_board_is_found_by_guided_search() {
    let (piece, sides) = ((2001, 20_000), [Some(25_000), Some(100_000)]);
    assert!(!solver(piece, rectangle(25_000, 100_000)).has_formula((1, 1)));
    assert!(check(piece, sides, Method::Auto, ((1, 1), (25_000, 100_000))) > 0);
}
