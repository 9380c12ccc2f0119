//! How far each move can be repeated from each square before the route may have to turn.
//!
//! A run is stored as its number of moves: positive if it ends at a *stop*, where the search must
//! look round, negative if it ends in a dead end, and 0 if the move is not legal.

use super::turns::{Surroundings, Turns};
use crate::pages::Pages;
use crate::{Progress, Result};

/// A longer run gets a stop on its way.
pub const LONGEST_RUN: i8 = i8::MAX;

/// For one move after another, its run from each square.
pub fn measure(
    turns: &Turns,
    surroundings: &[Surroundings],
    progress: &Progress,
) -> Result<Pages<i8>> {
    let mut all = Pages::<i8>::new(turns.count * surroundings.len())?;
    // For each square, the moves whose runs from it end at a stop.
    let mut stopping = Pages::<u8>::new(surroundings.len())?;
    let stopping = &mut stopping[..];

    // A branch has no branches itself, so it is measured before the moves that need it.
    let mut order: Vec<_> = (0..turns.count).collect();
    order.sort_by_key(|&one| turns.headings[one].branches != 0);
    for one in order {
        progress.check()?;
        let (heading, bit) = (turns.headings[one], 1 << one);
        let runs = &mut all[one * surroundings.len()..][..surroundings.len()];
        let measure = |here: usize| {
            if turns.legal(surroundings[here]) & bit == 0 {
                return;
            }
            let there = here.wrapping_add_signed(heading.offset);
            let next = turns.next(surroundings[there])[one];
            let rest = if next & bit == 0 { 0 } else { runs[there] };
            let may_turn = next & !bit & (!heading.branches | stopping[there]) != 0;
            let run = match rest {
                _ if may_turn || rest.abs() == LONGEST_RUN => 1,
                1.. => rest + 1,
                _ => rest - 1,
            };
            runs[here] = run;
            stopping[here] |= u8::from(run > 0) << one;
        };
        // Each square comes after the one that it moves to.
        if heading.offset > 0 {
            (0..surroundings.len()).rev().for_each(measure);
        } else {
            (0..surroundings.len()).for_each(measure);
        }
    }
    Ok(all)
}
