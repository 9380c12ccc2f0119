use super::*;
use crate::{Board, Grid, Shape, Wrap};

fn figures(Measures { components, totals }: Measures, sums: bool) -> [u128; 4] {
    let [pairs, distance] = if sums { [totals.pairs.into(), totals.distance] } else { [0, 0] };
    [components.into(), totals.diameter().into(), pairs, distance]
}

/// The library's tests compare whole surveys with plain search.
#[test]
fn the_attempts_agree_with_each_other() {
    const BOUNDS: Attempt = Attempt::Bounds(Allowance { trial: UNLIMITED, total: UNLIMITED });
    let (mut rng, mut padded) = (fastrand::Rng::with_seed(1), 0);
    let undirected = ["knight", "wazir", "2,2", "gnu", "3,30", "0,0", "only 2,1 -2,-1", "NN"];
    let directed = ["horse", "nZ", "gold", "crab", "fW", "fN", "fR", "fsW", "fF", "fRbF"];
    for piece in undirected.into_iter().chain(directed).flat_map(|piece| [piece; 12]) {
        let longest = if rng.u8(..6) == 0 { [3, 700] } else { [32, 32] };
        let [width, height] = longest.map(|side| rng.usize(1..=side));
        let share = rng.u8(..3);
        let blocked: Vec<_> = (0..width * height).map(|_| rng.u8(..8) < share).collect();
        let grid = Grid::from_fn(width, height, |x, y| blocked[y * width + x]).unwrap();
        let wrap = [Wrap::None, Wrap::None, Wrap::X, Wrap::Y][rng.usize(..4)];
        let board = Board::from(grid).with_wrap(wrap).unwrap();
        let solver = Solver::for_moves(piece.parse().unwrap(), board);
        let by = |attempt, sums| {
            let measures = solver.attempt_survey(attempt, &solver.survey_scope(sums));
            measures.unwrap().map(|measures| figures(measures, sums))
        };
        let context = format!("{piece} on {width}x{height}, {share}/8 blocked, {wrap:?}");
        let expected = by(Attempt::EveryStart, true);
        assert_eq!(by(BOUNDS, false).unwrap()[..2], expected.unwrap()[..2], "{context}");
        if let found @ Some(_) = by(Attempt::Padded, true) {
            assert_eq!(found, expected, "{context}");
            padded += 1;
        }
    }
    assert!(padded > 20, "{padded}");
}

#[test]
fn sweeps_agree_with_waves_or_give_up() {
    let mut rng = fastrand::Rng::with_seed(2);
    let blocks: Vec<_> = (0..40).map(|_| (rng.i64(1..=60), rng.i64(1..=45))).collect();
    let board = Board::from(Shape::rectangle(60, 45).unwrap()).with_blocked(blocks).unwrap();
    let pieces = ["horse", "gold", "archbishop", "fRbB", "fR"];
    for (piece, wrap) in
        pieces.into_iter().flat_map(|piece| [(piece, Wrap::None), (piece, Wrap::Both)])
    {
        let solver =
            Solver::for_moves(piece.parse().unwrap(), board.clone().with_wrap(wrap).unwrap());
        let (graph, progress) = (solver.graph(), &solver.progress());
        let terrain = solver.terrain(&solver.survey_scope(true), progress).unwrap();
        let mut starts = Vec::from_iter(Symmetry::of(graph).starts(graph));
        let figures =
            |totals: Totals| (totals.diameter(), totals.moves, totals.pairs, totals.distance);
        let expected = figures(terrain.totals(&starts, |wave| wave.size()).unwrap());
        for has_lines in [false, true] {
            let adjacency = Adjacency::new(&terrain, has_lines).unwrap();
            let mut within = |visits| sweep(&adjacency, &mut starts, true, visits, progress);
            assert_eq!(within(u64::MAX).unwrap().map(figures), Some(expected), "{piece}");
            assert!(within(1).unwrap().is_none());
        }
    }
}

#[test]
fn bounds_answer_within_their_allowance_or_give_up() {
    let square = Board::from(Shape::rectangle(200, 200).unwrap());
    let cylinder = square.clone().with_wrap(Wrap::X).unwrap().with_blocked([(7, 7)]).unwrap();
    let diameter = |piece: &str, board: &Board| {
        let solver = Solver::for_moves(piece.parse().unwrap(), board.clone());
        let attempt = Attempt::Bounds(Allowance { trial: 10_000_000, total: 20_000_000 });
        let measures = solver.attempt_survey(attempt, &solver.survey_scope(false)).unwrap();
        measures.map(|measures| measures.totals.diameter())
    };
    assert_eq!(diameter("king", &square), Some(199));
    assert_eq!(diameter("shogi-knight", &cylinder), Some(99));
    assert_eq!(diameter("knight", &cylinder), None);
}
