use fastrand::Rng;

use super::*;
use crate::{Board, Shape, Wrap};

#[test]
fn a_region_of_an_endless_strip_gives_what_a_long_board_does() {
    let (mut rng, mut cut_off) = (Rng::with_seed(1), 0);
    for case in 0..400 {
        let piece = ["wazir", "knight", "horse", "crab", "gold", "B2W", "zebra"][case % 7];
        let (width, wrap) = (rng.i64(1..=5), [Wrap::None, Wrap::X][case % 2]);
        let mut square = |rows| (rng.i64(1..=width), 2000 + rng.i64(rows));
        let blocks: Vec<_> = (0..case % 20).map(|_| square(0..6)).collect();
        let ends = [square(-9..0), square(6..60)].map(|(x, y)| Point::new(x.into(), y.into()));
        let [endless, long] = [None, Some(4000)].map(|height| {
            let board = Board::from(Shape::new(Some(width), height).unwrap());
            let board = board.with_wrap(wrap).unwrap().with_blocked(blocks.clone()).unwrap();
            Graph::new(piece.parse().unwrap(), board)
        });
        let ([from, to], idle) = (ends, Progress::idle());
        let whole = meet::nearest(&long, long.board().bounds(), (&[from], &[to]), false, idle);
        let expected = whole.unwrap().map(|meeting| meeting.moves);
        cut_off += usize::from(expected.is_none());
        match between(&endless, (from, to), 0, 1 << 30, false, idle).unwrap() {
            Outcome::Found(meeting) => assert_eq!(Some(meeting.moves), expected, "{endless:?}"),
            Outcome::NoRoute => assert_eq!(None, expected, "{endless:?}"),
            Outcome::OverBudget => panic!("{endless:?}"),
        }
    }
    assert!((40..360).contains(&cut_off), "{cut_off}");
}
