//! Files that are given as a grid but hold something else, refused with what they are.

use super::Legend;
use super::source::Line;
use crate::error::refuse;
use crate::notation::board::refuse_fen;
use crate::notation::squares_file::listed_places;
use crate::notation::text::refuse_markdown;
use crate::notation::{OptionName, Place};
use crate::{Error, Result, big};

/// Refuses what could be misread as a grid: a chess position, Markdown, or a picture as text.
pub fn refuse_known(legend: &Legend, sample: &[Line]) -> Result<()> {
    sample.iter().take(1).try_for_each(|line| refuse_fen(&line.head()))?;
    // Walls that are drawn with lines look like the rule in a Markdown table.
    if !legend.names_wall(b'|') && !legend.names_wall(b'-') {
        for line in sample {
            refuse_markdown(line.text)
                .map_err(|error| error.at(format!("line {}", line.number)))?;
        }
    }
    if is_netpbm(sample) {
        refuse!(Invalid, "this is a PGM or PPM picture, not a grid; draw the board with . and #");
    }
    Ok(())
}

/// Whether the first lines are a Netpbm header: the kind, two sides and the brightest value.
fn is_netpbm(sample: &[Line]) -> bool {
    let mut header = String::new();
    sample.iter().filter(|line| !line.text.starts_with(b"#")).take(4).any(|line| {
        header += &line.head();
        matches!(
            Vec::from_iter(header.split_whitespace())[..],
            ["P2" | "P3" | "P5" | "P6", ref numbers @ ..]
                if numbers.len() == 3 && numbers.iter().all(|it| it.parse::<u32>().is_ok())
        )
    })
}

/// A better message for a file that could not be read, if it is a list of squares.
pub fn explain(error: Error, sample: &[Line]) -> Error {
    if matches!(error, Error::Invalid(_) | Error::NeedsOption { .. }) && lists_squares(sample) {
        OptionName::Block.needed("this is a list of squares, not a grid; to block them, give it as")
    } else {
        error
    }
}

/// Whether the lines below a header list squares, and not just the 0 and 1 of a narrow grid.
fn lists_squares(sample: &[Line]) -> bool {
    let below = sample.iter().skip(usize::from(sample.len() > 1));
    let lists: Result<Vec<_>> = below.map(|line| listed_places(&line.head())).collect();
    let is_telling = |place: &Place| match place {
        Place::Numbers(square) => big::small((&square.x).max(&square.y)) > Some(1),
        other => other.is_name(),
    };
    lists.is_ok_and(|lists| lists.iter().flatten().any(is_telling))
}
