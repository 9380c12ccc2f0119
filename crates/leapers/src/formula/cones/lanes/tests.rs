use super::*;

#[test]
fn every_instruction_set_agrees_with_the_scalar_formula() {
    let (mut rng, progress) = (fastrand::Rng::with_seed(1), Progress::idle());
    let (mut rows, mut finished) = (0, 0);
    for case in 0..300 {
        let factor = [1, 1, 2, 1 << 20][case % 4];
        let step = |_| Point::new(rng.i128(-5..=5), rng.i128(-5..=5)) * factor;
        let mut moves: Vec<_> = (0..2 + case % 5).map(step).collect();
        for image in [Point::transposed, |p: Point| Point::new(-p.x, p.y)].repeat(case % 3) {
            moves.extend(moves.clone().into_iter().map(image));
        }
        let plane = Arc::new(Plane::new(&moves));
        let corners = Corners::new(&plane.moves, Rect::ENDLESS);
        let Some(kernel) = Kernel::new(&plane, Rect::ENDLESS, &corners, progress).unwrap() else {
            continue;
        };
        let most = [30, kernel.longest_way, 2 * kernel.longest_way][case / 4 % 3] / factor as i64;
        let targets: Vec<_> =
            (0..200).map(|_| [0, 1].map(|_| rng.i64(-most..=most) * factor as i64)).collect();
        let scalar = |to: &Pair| plane.distance(to.map(i128::from).into(), progress).unwrap();
        let expected: Vec<_> =
            targets.iter().map(|to| scalar(to).map_or(-1, |d| d as i64)).collect();
        for lanes in Lanes::all() {
            let (ends, mut out) = ([&[[0, 0]][..], &targets], vec![0; targets.len()]);
            lanes.run(|| kernel.in_lanes(ends, &mut out));
            (rows, finished) =
                (rows + out.len(), finished + out.iter().filter(|&&d| d >= 0).count());
            assert_eq!(kernel.distances(lanes, ends, &mut out, progress), Ok(false));
            assert_eq!(out, expected, "{moves:?} in {:?}", lanes.name());
        }
    }
    assert!(4 * finished > rows, "the lanes found only {finished} distances in {rows} rows");
}
