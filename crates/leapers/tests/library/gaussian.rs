//! The Gaussian method and the closed form check one another.

use fastrand::Rng;
use leapers::big::{self, BigInt, Gaussian};
use leapers::limits::VALUE;
use leapers::{Method, Shape};
use rayon::prelude::*;

use crate::oracle::*;

/// Returns whether the target is reachable.
fn check([a, b, x, y]: [BigInt; 4]) -> bool {
    let formula = big::Solver::new(big::Piece::new(a, b).unwrap(), Shape::PLANE);
    let gaussian = formula.clone().with_method(Method::Gaussian);
    let (from, to) = (big::square(0, 0), big::square(x, y));
    let (piece, expected) =
        (formula.piece().unwrap(), formula.answer(&from, &to).unwrap().distance);
    assert_eq!(gaussian.answer(&from, &to).unwrap().distance, expected, "{piece} to {to}");

    let explanation = gaussian.explain(&from, &to).unwrap();
    assert_eq!(explanation.distance(), expected, "{piece} to {to}");
    let Some((m, n)) = explanation.solution() else { return false };
    let (a, b) = (piece.a(), piece.b());
    let sum =
        &(m * &Gaussian::new(a.clone(), b.clone())) + &(n * &Gaussian::new(b.clone(), a.clone()));
    assert_eq!(sum, Gaussian::new(to.x.clone(), to.y.clone()));

    for solver in [&formula, &gaussian] {
        let route = solver.route(&from, &to).unwrap().unwrap();
        let (runs, mut here) = (route.runs().unwrap(), from.clone());
        for (run, step) in runs.iter().flat_map(|run| run.moves.iter().map(move |m| (run, m))) {
            assert_eq!(&big::Piece::new(step.x.clone(), step.y.clone()).unwrap(), &piece);
            here = here + step.clone() * run.repeat.clone();
        }
        assert!(runs.len() <= 20 && here == to && Ok(route.distance().clone()) == expected);
    }
    true
}

#[test]
fn the_methods_agree_on_every_small_case() {
    pieces(7).collect::<Vec<_>>().into_par_iter().for_each(|(a, b)| {
        for (x, y) in (-12..=12).flat_map(|x| (-12..=12).map(move |y| (x, y))) {
            check([a, b, x, y].map(BigInt::from));
        }
    });
}

#[test]
fn the_methods_agree_on_log_uniform_cases() {
    let case = |&seed: &u64| {
        let mut rng = Rng::with_seed(seed);
        check([(); 4].map(|()| signed(&mut rng, VALUE).into()))
    };
    assert!((0..6000).into_par_iter().filter(case).count() > 2000);
}

#[test]
fn the_methods_agree_on_hundreds_of_digits() {
    let case = |&seed: &u64| {
        let mut rng = Rng::with_seed(seed);
        check([(); 4].map(|()| {
            (0..rng.usize(100..500)).map(|_| rng.digit(10)).collect::<String>().parse().unwrap()
        }))
    };
    assert!((0..40).into_par_iter().filter(case).count() > 10);
}

#[test]
fn the_operations_grow_with_the_digits_of_the_piece_alone() {
    let operations = |piece_digits: u32, target_digits: u32| {
        let (a, b) =
            (BigInt::from(7).pow(piece_digits * 118 / 100), BigInt::from(10).pow(piece_digits));
        let to = big::square(
            BigInt::from(3).pow(2 * target_digits),
            BigInt::from(9).pow(target_digits) / 2,
        );
        let solver = big::Solver::new(big::Piece::new(a, b).unwrap(), Shape::PLANE);
        solver.explain(&big::square(0, 0), &to).unwrap().operations()
    };
    assert!(operations(400, 400) < 15 * operations(40, 40));
    assert!(operations(10, 1000) < 2 * operations(10, 30));
}

#[test]
fn an_explanation_shows_true_divisions_and_only_the_ends_of_a_long_list() {
    let explain = |piece: &str| {
        let solver = big::Solver::new(piece.parse().unwrap(), Shape::PLANE);
        solver.explain(&big::square(0, 0), &big::square(7, 1)).unwrap().to_string()
    };
    let divisions = "
     2+3i = (1)(3+2i) + (-1+i)
     3+2i = (-2i)(-1+i) + (1)
     -1+i = (-1+i)(1) + (0)
";
    assert!(explain("2,3").contains(divisions), "{}", explain("2,3"));
    assert!(explain("0,0").contains("nothing to divide"));

    let long = explain(&format!("{},{}", BigInt::from(3).pow(100), BigInt::from(2).pow(160)));
    let (_, euclid) = long.split_once("shrink:\n").unwrap();
    let lines: Vec<_> = euclid.lines().take_while(|line| line.starts_with("     ")).collect();
    assert!(lines.len() == 31 && lines[15].contains("left out") && lines[30].ends_with("+ (0)"));
}
