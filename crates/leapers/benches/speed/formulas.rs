//! The closed forms. Values are uniform up to 10^9, and times are for one query on one thread.

use std::hint::black_box;

use fastrand::Rng;
use leapers::big::{self, BigInt};
use leapers::{Batch, Piece, Queries, Shape, Solver};
use num_integer::Integer;
use rayon::prelude::*;

use crate::baselines::{euclid, knight};
use crate::report::{pool, race, row};

const ROWS: usize = 1 << 14;
const MOST: i64 = 1_000_000_000;

fn pairs(seed: u64, rows: usize, least: i64) -> Vec<[i64; 2]> {
    let mut rng = Rng::with_seed(seed);
    (0..rows).map(|_| [rng.i64(least..=MOST), rng.i64(least..=MOST)]).collect()
}

fn batch<'a>(
    shape: Shape,
    pieces: &'a [[i64; 2]],
    starts: &'a [[i64; 2]],
    targets: &'a [[i64; 2]],
) -> impl FnMut() + Send + 'a {
    let (batch, mut out) = (Batch::new(shape), vec![1; targets.len()]);
    move || {
        batch.run(Queries { pieces, shapes: &[], starts, targets }, black_box(&mut out)).unwrap()
    }
}

fn per_query(work: &str, ours: impl FnMut() + Send, peer: &str, theirs: impl FnMut() + Send) {
    let ((ours, ()), (theirs, ())) = pool(1).install(|| race(ours, theirs));
    row(work, ours / ROWS as f64, peer, theirs / ROWS as f64);
}

fn each<'a>(
    pairs: &'a [[i64; 2]],
    answer: impl Fn(usize, [i64; 2]) -> i64 + Send + 'a,
) -> impl FnMut() + Send + 'a {
    let mut out = vec![0; pairs.len()];
    move || {
        black_box(&mut out)
            .iter_mut()
            .zip(pairs)
            .enumerate()
            .for_each(|(i, (out, &pair))| *out = answer(i, pair))
    }
}

/// For coordinates under 2^31.
fn knights_in_lanes(targets: &[[i64; 2]], out: &mut [i64]) {
    pulp::Arch::new().dispatch(
        #[inline(always)]
        || {
            for (out, [x, y]) in out.iter_mut().zip(targets) {
                let (x, y) = (x.unsigned_abs() as u32, y.unsigned_abs() as u32);
                let (long, short, sum) = (x.max(y), x.min(y), x + y);
                let (by_long, by_sum) = (long + 1, sum + 2);
                let least = (by_long / 2).max(by_sum / 3);
                let awkward = (sum == 1) | (long == 2) & (short == 2);
                *out = (least + ((least ^ sum) & 1) + 2 * u32::from(awkward)).into();
            }
        },
    );
}

pub fn batches() {
    let (pieces, starts, targets, origin) =
        (pairs(1, ROWS, 1), pairs(2, ROWS, 1), pairs(3, ROWS, 1), &[[0, 0]]);
    let mut out = vec![0; ROWS];
    per_query(
        "Plane, the knight",
        batch(Shape::PLANE, &[[1, 2]], origin, &targets),
        "its formula in 32-bit lanes, unchecked",
        || knights_in_lanes(black_box(&targets), black_box(&mut out)),
    );
    for piece @ [a, b] in [[3, 8], [31_415_926, 271_828_183], [6, 42]] {
        let plain = each(&targets, |_, [x, y]| knight(x, y));
        per_query(
            &format!("Plane, the piece {a},{b}"),
            batch(Shape::PLANE, &[piece], origin, &targets),
            "the knight's formula",
            plain,
        );
    }
    let alone = each(&pieces, |_, [a, b]| euclid(a as u32, b as u32).1);
    per_query(
        "Plane, a new piece per query",
        batch(Shape::PLANE, &pieces, origin, &targets),
        "one extended Euclid",
        alone,
    );

    let (wide, piece) = (Shape::rectangle(MOST, MOST).unwrap(), &[[3, 8]]);
    let plane = || batch(Shape::PLANE, piece, &starts, &targets);
    per_query(
        "Wide board, ends outside the corners",
        batch(wide, piece, &starts, &targets),
        "the plane",
        plane(),
    );
    per_query(
        "Quadrant, from the corner",
        batch(Shape::QUADRANT, piece, &[[1, 1]], &targets),
        "the plane",
        plane(),
    );
    let far: Vec<_> = targets.iter().map(|pair| pair.map(|z| z * 999_999_999)).collect();
    per_query(
        "Plane, values up to 10^18",
        batch(Shape::PLANE, piece, origin, &far),
        "values up to 10^9",
        plane(),
    );

    let (many, (two, one)) = (pairs(4, 10_000_000, 1), (pool(2), pool(1)));
    let [mut first, mut second] = [(); 2].map(|()| batch(Shape::PLANE, piece, origin, &many));
    let ((both, ()), (single, ())) = race(|| two.install(&mut first), || one.install(&mut second));
    row("Two threads, 10^7 queries in all", both, "one thread", single);

    // The most that this machine's second core gives, for comparison.
    let loops = || {
        (0..64)
            .into_par_iter()
            .for_each(|_| (0..20).for_each(|_| each(&targets, |_, [x, y]| knight(x, y))()))
    };
    let ((both, ()), (single, ())) = race(|| two.install(loops), || one.install(loops));
    row("(Two threads, the knight's formula in cache)", both, "one thread", single);
}

fn ask(piece: [i64; 2], shape: Shape, from: [i64; 2], to: [i64; 2]) -> i64 {
    let solver = Solver::new(Piece::new(piece[0], piece[1]).unwrap(), shape);
    solver.distance(from, to).unwrap().map_or(-1, |moves| moves as i64)
}

pub fn narrow() {
    const LONG: i64 = 1_000_000_000_000_000_000;
    let (pieces, places) = (pairs(1, ROWS, 1), pairs(2, ROWS, 0));
    let strip = |piece, width: i64, length: i64| {
        let shape = Shape::rectangle(width, length).unwrap();
        each(&places, move |_, [p, q]| {
            ask(piece, shape, [1 + p % width, 1 + q % 1000], [1 + q % width, length - p % 1000])
        })
    };
    let plane = || each(&places, |i, to| ask(pieces[i], Shape::PLANE, [0, 0], to));
    per_query(
        "7,10 on 18 x 10^18",
        strip([7, 10], 18, LONG),
        "18 x 10^6",
        strip([7, 10], 18, 1_000_000),
    );
    for (piece @ [a, b], width) in [([7, 10], 18), ([701_408_733, 1_134_903_170], 1_836_311_900)] {
        per_query(
            &format!("{a},{b} on {width} x 10^18"),
            strip(piece, width, LONG),
            "one plane query with a new piece",
            plane(),
        );
    }
}

pub fn big() {
    let mut rng = Rng::with_seed(1);
    let [a, b, x, y] = [(); 4].map(|()| {
        (0..10_000).map(|_| rng.digit(10)).collect::<String>().parse::<BigInt>().unwrap()
    });
    // A multiple of every small gcd, so that the target is reachable and the whole formula runs.
    let reachable = |z: BigInt| &z - &z % (a.gcd(&b) * 2);
    let (from, to) = (big::square(0, 0), big::square(reachable(x), reachable(y)));
    let ours = || {
        big::Solver::new(big::Piece::new(a.clone(), b.clone()).unwrap(), Shape::PLANE)
            .answer(&from, &to)
    };
    let [long, short] = [&a, &b].map(|z| z.to_string().parse::<dashu_int::IBig>().unwrap());
    let ((ours, answer), (theirs, _)) = race(ours, || long.extended_gcd(&short));
    assert!(answer.unwrap().distance.is_ok());
    row("The closed form at 10,000 digits", ours, "one extended gcd by Lehmer's method", theirs);
}
