//! A grid that is read has no more squares than its file has bytes, holds its letters on free
//! squares, and can be searched.
#![no_main]

use leapers::notation::{GridFile, Legend, Letters};
use leapers::{Piece, Solver, View};

const WALLS: [Option<&str>; 4] = [None, Some("#"), Some("0,"), Some(" █")];

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [choice, file @ ..] = input else { return };
    let wall = WALLS[usize::from(*choice) % WALLS.len()].map(Into::into);
    let letters = match choice / 4 % 3 {
        0 => Letters::default(),
        1 => Letters::Named(vec!['S', 'X']),
        _ => Letters::Any,
    };
    let Ok(GridFile { grid, .. }) = (Legend { wall, letters }).read_file(file) else { return };
    let (width, height) = grid.shape().size().unwrap();
    assert!(width * height <= file.len() as i64);
    let (letters, solver) = (grid.letters().to_vec(), Solver::new(Piece::KNIGHT, grid));
    for (_, square) in letters {
        assert!(solver.board().admits((square.x as i64 + 1, square.y as i64 + 1)));
    }
    if let Ok(distance) = solver.distance((1, 1), (width, height)) {
        let map = solver.map((1, 1), View::default()).unwrap().to_vec();
        assert_eq!(map.last(), Some(&distance.map_or(-1, |moves| moves as i64)));
    }
});
