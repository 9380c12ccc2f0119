use num_integer::Integer;

use super::gaussian::Gaussian;
use super::int::{bezout, floor_sum};

#[test]
fn bezout_gives_the_gcd_with_small_factors() {
    for (a, b) in (1..60i64).flat_map(|b| (0..=b).map(move |a| (a, b))) {
        let (g, u, v) = bezout(a, b);
        assert_eq!((g, b * u + a * v), (a.gcd(&b), g));
        assert!(u.abs() <= (a / g).max(1) && v.abs() <= b / g, "{a} {b}");
    }
}

#[test]
fn floor_sum_matches_the_plain_sum() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..5000 {
        let [n, step, start, modulus] = [0, 0, 0, 1].map(|least| rng.i128(least..70));
        let plain: i128 = (0..n).map(|k| (start + k * step) / modulus).sum();
        assert_eq!(floor_sum(n, step, start, modulus), plain);
    }
}

#[test]
fn remainders_are_small_and_the_gcd_divides_both() {
    let mut rng = fastrand::Rng::with_seed(2);
    let norm = |z: &Gaussian| z.re() * z.re() + z.im() * z.im();
    for _ in 0..5000 {
        let [x, y] = [(); 2].map(|()| Gaussian::new(rng.i32(-20..20), rng.i32(-20..20)));
        if let Some((quotient, remainder)) = x.div_rem(&y) {
            assert_eq!(&(&quotient * &y) + &remainder, x);
            assert!(norm(&remainder) * 2 <= norm(&y));
        }
        let (gcd, s, t) = x.extended_gcd(&y);
        assert_eq!(&(&s * &x) + &(&t * &y), gcd);
        assert!(x.div_exact(&gcd).is_some() && y.div_exact(&gcd).is_some());
    }
}

#[test]
fn prints_as_in_a_textbook() {
    let shown = [(0, 0), (3, 0), (0, -1), (0, 2), (2, 1), (-2, -5)]
        .map(|(re, im)| Gaussian::new(re, im).to_string());
    assert_eq!(shown, ["0", "3", "-i", "2i", "2+i", "-2-5i"]);
}
