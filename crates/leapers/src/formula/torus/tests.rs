use super::giant::least_residue;

#[test]
fn least_residue_matches_the_plain_minimum() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..5000 {
        let [count, modulus, step, first] = [1, 1, -90, -90].map(|least| rng.i128(least..90));
        let plain = (0..count).map(|t| (first + t * step).rem_euclid(modulus)).min();
        assert_eq!(Some(least_residue(count, modulus, step, first)), plain);
    }
}
