use num_bigint::BigInt;
use num_traits::Signed;

use super::huge::HugePlane;
use super::plane::{Plane, WINDOW, knight};
use crate::Square;
use crate::formula::order;

#[test]
fn the_knight_has_the_distances_of_the_window() {
    let plane = Plane::<i64>::new(1, 2);
    for (x, y) in (0..200).flat_map(|x| (0..=x).map(move |y| (x, y))) {
        assert_eq!(knight(x, y), plane.best(x, y).cost(), "{x},{y}");
    }
}

#[test]
fn each_offset_of_the_window_is_the_only_best_one_somewhere() {
    let witnesses = [
        (1, 2, 0, 0),
        (1, 2, 1, 1),
        (1, 2, 2, 0),
        (1, 2, 3, 1),
        (6, 7, 132, 1),
        (4, 5, 44, 25),
        (4, 5, 43, 33),
    ];
    for ((a, b, x, y), (j, l)) in witnesses.into_iter().zip(WINDOW) {
        let plane = Plane::<i64>::new(a, b);
        let (first, distance) = (plane.first(x, y), plane.distance(Square::new(x, y)).unwrap());
        let as_good: Vec<_> = (0..36)
            .map(|i| (i / 6 - 2, i % 6 - 2))
            .filter(|&(j, l)| plane.offset(&first, j, l).cost() <= distance)
            .collect();
        assert_eq!(as_good, [(j as i32, l as i32)], "{a},{b} to {x},{y}");
    }
}

#[test]
fn agrees_with_plain_euclid_in_plain_big_integers() {
    let rng = &mut fastrand::Rng::with_seed(1);
    let mut number = || -> BigInt {
        let bits = [0, 2, 58, 59, 60, 64, 100, 123, 124, 125, 127, 128, 129, 700, 3000];
        let bytes: Vec<_> = (0..375).map(|_| rng.u8(..)).collect();
        BigInt::from_signed_bytes_le(&bytes) >> (2999 - bits[rng.usize(..bits.len())].min(2999))
    };
    let mut reached = [0; 2];
    for _ in 0..1500 {
        let mut leaps = [number().abs(), number().abs()];
        leaps.sort();
        let ([a, b], target) = (leaps, Square::new(number(), number()));
        let (fast, plain) = (HugePlane::new(&a, &b), Plane::new(a, b));
        let distance = fast.distance(&target);
        assert_eq!(distance, plain.distance(target.clone()));
        assert_eq!(fast.runs(&target), plain.runs(target).map(order::on_plane));
        reached[usize::from(fast.machine.is_some())] += usize::from(distance.is_ok());
    }
    assert!(reached[0] > 100 && reached[1] > 20, "{reached:?}");
}
