//! Reading a large grid file.

use leapers::Grid;

use crate::report::{race, row};

const SIDE: usize = 4000;

/// What a program for one known form would do: a byte a square, with nothing checked.
fn by_bytes(text: &[u8], stride: usize, wall: u8) -> Vec<bool> {
    let mut blocked = Vec::with_capacity(SIDE * SIDE);
    for line in text.chunks(text.len() / SIDE) {
        blocked.extend(line.iter().step_by(stride).take(SIDE).map(|&byte| byte == wall));
    }
    blocked
}

pub fn files() {
    let mut rng = fastrand::Rng::with_seed(1);
    let blocked: Vec<_> = (0..SIDE * SIDE).map(|_| rng.u8(..5) == 0).collect();
    for (form, marks, between) in [("marks", [".", "#"], ""), ("CSV", ["0", "1"], ",")] {
        let line = |row: &[bool]| {
            Vec::from_iter(row.iter().map(|&is| marks[usize::from(is)])).join(between) + "\n"
        };
        let text = String::from_iter(blocked.chunks(SIDE).map(line)).into_bytes();
        let ((ours, grid), (theirs, bytes)) = race(
            || Grid::read(&text[..]).unwrap(),
            || by_bytes(&text, 1 + between.len(), marks[1].as_bytes()[0]),
        );
        assert!(grid == Grid::from_fn(SIDE, SIDE, |x, y| bytes[y * SIDE + x]).unwrap());
        row(&format!("A grid of {SIDE}², as {form}"), ours, "a byte a square, unchecked", theirs);
    }
}
