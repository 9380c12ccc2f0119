//! Landmarks: squares whose distance to every other is kept. No route between two squares is
//! shorter than the difference of their distances from one.
//!
//! Each component has its own, and one wave spreads from a landmark of each at once.

use super::Layout;
use super::turns::{Surroundings, Turns};
use crate::answer::Values;
use crate::error::refuse;
use crate::pages::{Pages, reserve};
use crate::search::tiles::{Direction, Record, Tiling, Wave};
use crate::{Progress, Result};

pub const LANDMARKS: usize = 8;

/// Landmarks are chosen among one square in so many. A smaller component needs none.
const SAMPLED: usize = 32;

/// The squares between two looks at the progress.
const UNCHECKED: usize = 1 << 16;

/// A square that may become a landmark.
#[derive(Clone, Copy)]
pub struct Candidate {
    component: u32,
    index: u32,
    /// Its distance from the nearest landmark so far.
    nearest: u32,
}

/// Numbers the components from 1, by a plain queue. A square with no legal move keeps 0.
/// The candidates of each component stand together, and end with one at its far end.
pub fn components(
    turns: &Turns,
    surroundings: &[Surroundings],
    progress: &Progress,
) -> Result<(Pages<u32>, Vec<Candidate>)> {
    let (mut numbers, mut queue) =
        (Pages::new(surroundings.len())?, Pages::new(surroundings.len())?);
    let (components, queue): (&mut [u32], &mut [u32]) = (&mut numbers, &mut queue);
    let (mut candidates, mut component) = (Vec::new(), 0);
    for first in 0..surroundings.len() {
        if components[first] != 0 || turns.legal(surroundings[first]) == 0 {
            continue;
        }
        component += 1;
        (components[first], queue[0]) = (component, first as u32);
        let (mut head, mut tail) = (0, 1);
        while head < tail {
            let here = queue[head] as usize;
            let legal = turns.legal(surroundings[here]);
            for (one, heading) in turns.headings[..turns.count].iter().enumerate() {
                // An illegal move stays here, so that no branch hangs on the board's pattern.
                let there =
                    here.wrapping_add_signed(heading.offset * isize::from(legal >> one & 1));
                queue[tail] = there as u32;
                tail += usize::from(std::mem::replace(&mut components[there], component) == 0);
            }
            head += 1;
            if head % UNCHECKED == 0 {
                progress.check()?;
            }
        }
        reserve(&mut candidates, tail / SAMPLED)?;
        let sample =
            queue[tail % SAMPLED..tail].chunks(SAMPLED).map(|squares| squares[SAMPLED - 1]);
        candidates.extend(sample.map(|index| Candidate { component, index, nearest: u32::MAX }));
    }
    Ok((numbers, candidates))
}

/// For each landmark, every square's distance from it plus one, modulo 2^16. Each is placed as far
/// as can be from those before it.
pub fn fields(
    tiling: &Tiling,
    layout: Layout,
    mut candidates: Vec<Candidate>,
    progress: &Progress,
) -> Result<Vec<Pages<u16>>> {
    let mut fields = Vec::new();
    for _ in 0..LANDMARKS {
        let mut landmarks = Vec::new();
        for component in candidates.chunk_by(|one, next| one.component == next.component) {
            // Of equals this takes the last, which at first is the far end.
            let farthest = component.iter().max_by_key(|candidate| candidate.nearest);
            reserve(&mut landmarks, 1)?;
            landmarks
                .extend(farthest.and_then(|one| layout.0.points_from(one.index as usize).next()));
        }
        let mut wave = Wave::new(tiling, Direction::Forward, Record::Distances(layout.0))?;
        wave.start(&landmarks)?;
        wave.run_to(u64::MAX, &progress.silent())?;
        let field = wave.take_field()?;
        for candidate in &mut candidates {
            let distance = field.distance(candidate.index as usize).unwrap_or(0);
            candidate.nearest = candidate.nearest.min(distance as u32);
        }
        fields.push(low_bits(field)?);
    }
    Ok(fields)
}

fn low_bits(field: Values) -> Result<Pages<u16>> {
    match field {
        Values::Short(short) => Ok(short),
        Values::Narrow(long) => {
            let mut short = Pages::new(long.len())?;
            short.iter_mut().zip(long.iter()).for_each(|(short, &long)| *short = long as u16);
            Ok(short)
        }
        Values::Wide(_) => refuse!(Internal, "a wave's distance passed 32 bits"),
    }
}

/// A lower bound on the distance between two squares, from their distances to the landmarks.
///
/// A difference modulo 2^16 is no larger than the true one, and still changes by at most 1 in a
/// move. So the bound is consistent however long the routes are.
#[inline(always)]
pub fn bound(one: &[u16; LANDMARKS], other: &[u16; LANDMARKS]) -> u16 {
    let mut most = 0;
    for landmark in 0..LANDMARKS {
        most = most.max((one[landmark].wrapping_sub(other[landmark]) as i16).unsigned_abs());
    }
    most
}

/// Whether the best landmark for two squares lies beyond the first, seen from the second.
pub fn lies_beyond_first(one: &[u16; LANDMARKS], other: &[u16; LANDMARKS]) -> bool {
    let rises = one.iter().zip(other).map(|(one, other)| other.wrapping_sub(*one) as i16);
    rises.max_by_key(|rise| rise.unsigned_abs()).is_some_and(|rise| rise > 0)
}
