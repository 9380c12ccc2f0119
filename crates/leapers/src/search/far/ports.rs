//! Where legs begin and end, and which legs the heeded hazards leave open.

use super::compass::{Compass, LeapSet};
use super::tree::Tree;
use super::zone::Zone;
use super::{Budget, EmptyBoard, KEEPING_WORK, Trip};
use crate::Result;
use crate::board::Rect;
use crate::pages::reserve;
use crate::square::Point;

/// A square of the zone with a move out or in, or an end of the trip outside the zone.
#[derive(Clone, Copy)]
pub struct Port {
    /// The leaps that a leg from here may use.
    pub exits: LeapSet,
    /// The leaps that a leg to here may use.
    pub entries: LeapSet,
    /// The bound on the moves from the start.
    pub earliest: i128,
    /// The bound on the moves to the target.
    pub rest: i128,
}

/// The ports of a zone that lie between the trip's ends on the empty board.
pub fn list<E: EmptyBoard>(
    trip: &Trip<E>,
    zone: &Zone,
    compass: &Compass,
    budget: &mut Budget,
) -> Result<Vec<(Point, Port)>> {
    let (guards, board) = (zone.guards, trip.graph.board());
    let port = |square: Point| {
        let mut is_at_rim = !zone.contains(square);
        // A leap off the board cannot be played first, so nothing rules it out of a leg.
        let mut is_allowed = |other: Point| {
            let is_outside = !zone.contains(other);
            let is_on_board = guards.bounds.contains(other);
            is_at_rim |= is_outside && is_on_board;
            is_outside || !is_on_board
        };
        let mut exits = compass.leaps(|leap| is_allowed(square + leap));
        let mut entries = compass.leaps(|leap| is_allowed(square - leap));
        if !is_at_rim || board.is_blocked(square) {
            return None;
        }
        // On a narrow board, not every move of a leg can be played first.
        if guards.has_bands() {
            [exits, entries] = [exits, entries].map(|set| if set == 0 { 0 } else { LeapSet::MAX });
        }
        let (earliest, rest) =
            (trip.empty.bound(trip.from, square)?, trip.empty.bound(square, trip.to)?);
        Some((square, Port { exits, entries, earliest, rest }))
    };
    let ends = [trip.from, trip.to].into_iter().filter(|&end| !zone.contains(end));
    let mut ports: Vec<_> = ends.filter_map(port).collect();

    let (rim, factor) = (zone.rim(), guards.factor);
    let usable = |Rect { min, max }: Rect| {
        let first = min + (trip.from - min).map(|z| z.rem_euclid(factor));
        (first, (max - first).map(|z| z.div_euclid(factor) + 1))
    };
    // Paid in advance, so that a zone that is far too large is refused at once.
    let squares: i128 = rim.iter().map(|&tile| usable(tile).1).map(|size| size.x * size.y).sum();
    budget.spend((squares as u64).saturating_mul(KEEPING_WORK + guards.leaps.len() as u64))?;
    reserve(&mut ports, squares as usize)?;
    for (first, size) in rim.into_iter().map(usable) {
        budget.progress.check()?;
        let offsets = (0..size.y).flat_map(|y| (0..size.x).map(move |x| Point::new(x, y)));
        ports.extend(offsets.filter_map(|offset| port(first + offset * factor)));
    }
    Ok(ports)
}

/// Tells whether a leg is open: no shortest route of the empty board meets a heeded hazard.
pub struct Lookout<'a, E> {
    empty: &'a E,
    compass: &'a Compass,
    heeded: Tree<()>,
    /// The hazard that closed the last leg, and will often close the next.
    suspect: Option<Point>,
}

impl<'a, E: EmptyBoard> Lookout<'a, E> {
    pub fn new(empty: &'a E, zone: &Zone, compass: &'a Compass) -> Self {
        let heeded = if zone.guards.keep_legs_open() { &[] } else { &zone.heeded[..] };
        Self { empty, compass, heeded: heeded.iter().copied().collect(), suspect: None }
    }

    /// `length` is the empty board's distance from `from` to `to`.
    pub fn is_open(
        &mut self,
        from: Point,
        to: Point,
        length: i128,
        budget: &mut Budget,
    ) -> Result<bool> {
        let mut looks = 2;
        let may_pass = |rect: Rect| {
            looks += 2;
            let before = self.compass.least_moves(Rect::of(from), rect);
            before <= length && before + self.compass.least_moves(rect, Rect::of(to)) <= length
        };
        let mut culprit = None;
        for hazard in self.suspect.into_iter().chain(self.heeded.passing(may_pass)) {
            if self.is_between([from, hazard, to], length, budget)? {
                culprit = Some(hazard);
                break;
            }
        }
        self.suspect = culprit.or(self.suspect);
        budget.spend(looks)?;
        Ok(culprit.is_none())
    }

    /// Whether a route of `length` moves joins three squares in order, on the empty board.
    fn is_between(
        &self,
        [from, via, to]: [Point; 3],
        length: i128,
        budget: &mut Budget,
    ) -> Result<bool> {
        let fits = |parts: &(i128, i128)| parts.0 + parts.1 <= length;
        let bounds = self.empty.bound(from, via).zip(self.empty.bound(via, to));
        let Some((first, second)) = bounds.filter(fits) else { return Ok(false) };
        let first = self.empty.distance(from, via, first, budget)?;
        Ok(first.zip(self.empty.distance(via, to, second, budget)?).filter(fits).is_some())
    }
}
