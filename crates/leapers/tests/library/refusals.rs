//! What cannot be answered exactly is refused.

use leapers::big::{self, BigInt};
use leapers::limits::VALUE;
use leapers::{Board, Error, Method, Piece, Progress, Shape, View};

use crate::oracle::*;

#[test]
fn values_past_the_limit() {
    assert!(matches!(Piece::new(1, i64::MIN), Err(Error::TooLarge(_))));
    assert!(matches!(Shape::rectangle(VALUE + 1, 1), Err(Error::TooLarge(_))));
    assert!(matches!(
        solver((1, 2), Shape::PLANE).distance((0, 0), (0, -VALUE - 1)),
        Err(Error::TooLarge(_))
    ));

    let far = |digits| big::square(BigInt::from(10).pow(digits) - 1, 0);
    let (plane, origin) = (big::Solver::new(Piece::KNIGHT.into(), Shape::PLANE), big::square(1, 1));
    assert!(plane.answer(&origin, &far(10_000)).is_ok());
    assert!(matches!(plane.answer(&origin, &far(10_001)), Err(Error::TooLarge(_))));
    assert!(matches!(plane.explain(&origin, &far(2001)), Err(Error::TooLarge(_))));
    let quadrant = big::Solver::new(Piece::KNIGHT.into(), Shape::QUADRANT);
    assert!(matches!(quadrant.answer(&origin, &far(30)), Err(Error::TooLarge(_))));
}

#[test]
fn ends_off_the_board_or_blocked() {
    let knight = solver((1, 2), Board::from(Shape::CHESS).with_blocked([(4, 4)]).unwrap());
    for bad in [(0, 1), (9, 1), (4, 4), (i64::MIN, i64::MAX)] {
        assert!(matches!(knight.distance(bad, (1, 1)), Err(Error::Invalid(_))));
        assert!(matches!(knight.route((1, 1), bad), Err(Error::Invalid(_))));
        assert!(matches!(knight.map(bad, View::default()), Err(Error::Invalid(_))));
    }
}

#[test]
fn methods_outside_their_ground() {
    let blocked = Board::from(Shape::PLANE).with_blocked([(4, 4)]).unwrap();
    let cases = [
        (Method::Formula, rectangle(3, 3).into()),
        (Method::Formula, blocked.clone()),
        (Method::Gaussian, blocked),
        (Method::Gaussian, Shape::CHESS.into()),
    ];
    for (method, board) in cases {
        assert!(matches!(
            solver((1, 2), board).with_method(method).distance((1, 1), (2, 3)),
            Err(Error::Unsupported(_))
        ));
    }
}

#[test]
fn jobs_past_their_limits() {
    let too_large = |result: leapers::Result<()>| {
        assert!(matches!(result, Err(Error::TooLarge(_))), "{result:?}")
    };
    let huge = solver((1, 2), rectangle(1_000_000_000, 1_000_000_000));
    too_large(huge.clone().with_method(Method::Search).distance((1, 1), (2, 3)).map(drop));
    too_large(huge.map((1, 1), View::default()).map(drop));
    too_large(
        huge.map((1, 1), View { window: Some(u64::MAX), moves: Some(u64::MAX), parity: None })
            .map(drop),
    );
    too_large(huge.histogram((1, 1), View::default()).map(drop));
    too_large(huge.count((1, 1), (1_000_000, 1_000_000)).map(drop));
    too_large(huge.count((1, 1), (100_000, 100_000)).map(drop));
    too_large(
        leapers::survey(&[Piece::KNIGHT], &[Shape::QUADRANT.into()], &Progress::default())
            .map(drop),
    );
    assert_eq!(
        solver((1, 2), Shape::PLANE).map((0, 0), View::default()).map(drop),
        Err(Error::UnboundedMap)
    );
}
