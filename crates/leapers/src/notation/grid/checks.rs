//! The checks that need the whole grid. Each refuses a file that has a second reading.

use super::found_letters::FoundLetters;
use super::heading::Heading;
use super::marks::letter;
use super::source::Line;
use crate::error::refuse;
use crate::notation::OptionName;
use crate::notation::passed_over::{asks_for, options_in};
use crate::notation::text::{Separator, shown};
use crate::{Error, Grid, Result};

/// Refuses a first row `0,1`, which is also how pandas labels two columns.
pub fn first_row(heading: &Heading, grid: &Grid) -> Result<()> {
    let Heading { marks, layout, first_row: Line { number, text }, .. } = *heading;
    let height = grid.shape().height;
    let is_settled = marks.legend.wall.is_some()
        || heading.is_list
        || !heading.sizes.is_empty()
        || layout.has_labels
        || layout.separator == Some(Separator::BLANKS);
    if is_settled || height == 1 || layout.cells(text) != [b"0", b"1"] {
        return Ok(());
    }
    let cause = format!(
        "line {number}: {} may be a data frame's labels above a grid of 2x{}, or the first row of one of 2x{height}; remove it if it is labels",
        shown(text),
        height - 1
    );
    Err(marks.legend.offer_wall(cause, "if it is a row,"))
}

/// Refuses a size above the rows that is not theirs.
pub fn size(heading: &Heading, grid: &Grid) -> Result<()> {
    let shape = grid.shape();
    if let Some((line, _)) = heading.sizes.iter().find(|(_, size)| !size.fits(shape)) {
        let (number, text) = (line.number, shown(line.text));
        refuse!(
            Invalid,
            "line {number}: {text} is not a row, and not the size of the grid, {shape}"
        );
    }
    Ok(())
}

/// Refuses a blank floor along a whole edge, since that may be a margin. Naming the walls settles
/// it for blanks, but a sheet shows where its empty cells end only by its labels.
pub fn margin(heading: &Heading, grid: &Grid, letters: &FoundLetters) -> Result<()> {
    let Heading { marks, layout, width, .. } = *heading;
    let height = grid.shape().height as usize;
    let is_settled = heading.is_list
        || layout.has_labels
        || layout.separator.is_none() && marks.legend.wall.is_some();
    let is_column_empty =
        |x| (0..height).all(|y| !grid.is_blocked(x, y)) && letters.squares().all(|at| at.x != x);
    let is_row_empty =
        |y| (0..width).all(|x| !grid.is_blocked(x, y)) && letters.squares().all(|at| at.y != y);
    let has_empty_edge = || {
        [0, width - 1].into_iter().any(is_column_empty)
            || [0, height - 1].into_iter().any(is_row_empty)
    };
    if !layout.has_blank_floor || is_settled || !has_empty_edge() {
        return Ok(());
    }
    let cause = format!(
        "an edge of the {width}x{height} grid is empty, and may be a margin; remove it, or put a dot in every free square"
    );
    Err(match layout.separator {
        None => marks.legend.offer_wall(cause, "to keep it,"),
        Some(_) => Error::Invalid(cause),
    })
}

/// Refuses a title such as `0 = wall` or `wall: 0`, unless the walls are named. A letter in it is
/// a mark only if it is among the `walls` that were met, since `x=3` is no legend.
pub fn marks_in_titles(heading: &Heading, walls: &[u8]) -> Result<()> {
    let is_mark = |word: &str| {
        let word = word.as_bytes();
        heading.marks.blocks(word).is_some() && (letter(word).is_none() || walls.contains(&word[0]))
    };
    let tells_marks = |title: &&Line| {
        let text = String::from_utf8_lossy(title.text);
        beside_equals(&text).any(is_mark) || options_in(&text).any(|it| it == OptionName::Wall)
    };
    match heading.titles.iter().find(tells_marks) {
        Some(&Line { number, text }) if heading.marks.legend.wall.is_none() => {
            Err(OptionName::Wall
                .needed(format!("line {number}: {}", asks_for(OptionName::Wall, text))))
        }
        _ => Ok(()),
    }
}

/// The words on both sides of each `=` in a title, without quotes.
fn beside_equals(title: &str) -> impl Iterator<Item = &str> {
    fn words(part: &str) -> impl DoubleEndedIterator<Item = &str> {
        part.split(|c: char| c.is_whitespace() || ",;:()'\"".contains(c))
            .filter(|it| !it.is_empty())
    }
    let sides = title.split('=').zip(title.split('=').skip(1));
    sides.flat_map(|(before, after)| {
        words(before).next_back().into_iter().chain(words(after).next())
    })
}
