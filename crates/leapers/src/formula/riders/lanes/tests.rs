use super::*;

/// The batches' tests compare the widest with a queue.
#[test]
fn every_instruction_set_gives_the_same() {
    let (mut rng, bounds) = (fastrand::Rng::with_seed(1), crate::Shape::CHESS.bounds(1));
    let [starts, targets] =
        [(); 2].map(|()| Vec::from_iter((0..500).map(|_| [rng.i64(0..9), rng.i64(1..9)])));
    let rook = Kernel::rook(&[Point::new(1, 2)], &[Point::new(1, 1)], bounds).unwrap();
    for kernel in [rook, Kernel::bishop(bounds)] {
        let found = |lanes| {
            let mut out = [0; 500];
            (kernel.distances(lanes, [&starts, &targets], &mut out), out)
        };
        assert!(Lanes::all().into_iter().all(|lanes| found(lanes) == found(Lanes::widest())));
    }
}
