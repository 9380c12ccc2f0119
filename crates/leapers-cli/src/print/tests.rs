//! Each way of spelling a number beside the standard library's.

use leapers::Shape;
use leapers::big::BigInt;
use leapers::notation::text::lanes::Lanes;

use super::*;

#[test]
fn numbers_are_spelt_as_the_standard_library_does() {
    let mut rng = fastrand::Rng::with_seed(1);
    let powers = (0..19).flat_map(|power| [10_i64.pow(power), 10_i64.pow(power) - 1]);
    let mut numbers: Vec<_> = powers.flat_map(|z| [z, -z]).chain([i64::MIN, i64::MAX]).collect();
    numbers.extend((0..5000).map(|_| rng.i64(..) >> rng.u32(..64)));
    let (mut text, mut expected) = (Buffer::default(), String::new());
    for number in numbers {
        let large = BigInt::from(number).pow(3);
        number.put(&mut text);
        (&large).put(&mut text);
        expected += &format!("{number}{large}");
    }
    assert_eq!(text.bytes(), expected.as_bytes());
}

#[test]
fn every_instruction_set_spells_as_the_standard_library_does() {
    let mut rng = fastrand::Rng::with_seed(1);
    for (lanes, digits) in Lanes::all().into_iter().flat_map(|it| (0..=19).map(move |d| (it, d))) {
        let most = i64::try_from(10_u64.pow(digits) - 1).unwrap_or(i64::MAX);
        let powers = (0..digits).flat_map(|power| [10_i64.pow(power), 10_i64.pow(power) - 1]);
        let mut numbers: Vec<_> = powers.chain([most]).flat_map(|z| [z, -z]).collect();
        numbers.extend((0..500).map(|_| rng.i64(-most..=most) >> rng.u32(..=3 * digits)));
        numbers.extend((digits == 19).then_some(i64::MIN));
        let mut decimals = Decimals::default();
        decimals.spell_in(lanes, &numbers);
        assert_eq!(decimals.iter().len(), numbers.len());
        for (decimal, number) in decimals.iter().zip(&numbers) {
            let mut text = Buffer::default();
            decimal.put(&mut text);
            assert_eq!(text.bytes(), number.to_string().as_bytes(), "{lanes:?}");
        }
    }
}

#[test]
fn squares_are_spelt_as_the_standard_library_does() {
    let (board, mut rng) = (Shape::PLANE.into(), fastrand::Rng::with_seed(1));
    for first in [0, 9_990, -10_010, 99_999_000, -1_000_000_000_000_000_000, i64::MAX, i64::MIN] {
        for longest in [3, 5_000, 50_000] {
            let mut step = |z: i64| z.saturating_add(rng.i64(-longest..=longest));
            let walk = std::iter::successors(Some([first; 2]), |it| Some(it.map(&mut step)));
            let squares: Vec<_> = walk.take(1000).collect();
            let text = Speller::new(&board, false).with_lines(Buffer::default(), &squares);
            let lines = squares.iter().map(|[x, y]| format!("{x},{y}\n"));
            assert_eq!(text.bytes(), lines.collect::<String>().as_bytes());
        }
    }
}
