//! A square that is read can be written and read again, on any board. So can a list of squares.
#![no_main]

use leapers::notation::{Place, places};
use leapers::{Board, Grid, Shape};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(list) = places(text) {
        let written: Vec<_> = list.iter().map(Place::to_string).collect();
        assert_eq!(places(&written.join(" ")), Ok(list));
    }
    let Ok(place) = text.parse::<Place>() else { return };
    let grid = Board::from(Grid::from_fn(5, 12, |_, _| false).unwrap()).with_base(0).unwrap();
    for board in [Shape::PLANE.into(), Shape::QUADRANT.into(), grid] {
        if let Ok(square) = place.on(&board) {
            let written = board.name(&square).unwrap_or(square.to_string());
            let again = written.parse::<Place>().unwrap().on(&board);
            assert!(again == Ok(square) || !place.is_name() && again.is_err());
        }
    }
});
