//! Portals, where shortcuts begin and end, and the visibility test, which says whether the active
//! obstacles leave a shortcut open.

use super::directions::{Directions, LeapSet};
use super::tree::Tree;
use super::zone::Zone;
use super::{Budget, EmptyBoard, STORING_WORK, Trip};
use crate::Result;
use crate::board::Rect;
use crate::pages::reserve;
use crate::square::Point;

/// A square of the zone with a move out or in, or an end of the trip outside the zone.
#[derive(Clone, Copy)]
pub struct Portal {
    /// The leaps that a shortcut from here may use.
    pub exits: LeapSet,
    /// The leaps that a shortcut to here may use.
    pub entries: LeapSet,
    /// The bound on the moves from the start.
    pub from_start: i128,
    /// The bound on the moves to the target.
    pub to_target: i128,
}

/// The portals of a zone that lie between the trip's ends on the empty board.
pub fn list<E: EmptyBoard>(
    trip: &Trip<E>,
    zone: &Zone,
    directions: &Directions,
    budget: &mut Budget,
) -> Result<Vec<(Point, Portal)>> {
    let (margins, board) = (zone.margins, trip.graph.board());
    let portal = |square: Point| {
        let mut is_at_rim = !zone.contains(square);
        // A leap off the board cannot be played first, so nothing rules it out of a shortcut.
        let mut is_allowed = |other: Point| {
            let other = board.wrapped(other);
            let is_outside = !zone.contains(other);
            let is_on_board = margins.bounds.contains(other);
            is_at_rim |= is_outside && is_on_board;
            is_outside || !is_on_board
        };
        let mut exits = directions.leaps(|leap| is_allowed(square + leap));
        let mut entries = directions.leaps(|leap| is_allowed(square - leap));
        if !is_at_rim || board.is_blocked(square) {
            return None;
        }
        // On a narrow board, not every move of a shortcut can be played first.
        if margins.has_bands() {
            [exits, entries] = [exits, entries].map(|set| if set == 0 { 0 } else { LeapSet::MAX });
        }
        let (from_start, to_target) =
            (trip.empty.bound(trip.from, square)?, trip.empty.bound(square, trip.to)?);
        Some((square, Portal { exits, entries, from_start, to_target }))
    };
    let ends = [trip.from, trip.to].into_iter().filter(|&end| !zone.contains(end));
    let mut portals: Vec<_> = ends.filter_map(portal).collect();

    let (rim, factor) = (zone.rim(), margins.factor);
    // A tile's first square that the piece can stand on, and how many columns and rows it has of such.
    let usable = |Rect { min, max }: Rect| {
        let first = min + (trip.from - min).map(|z| z.rem_euclid(factor));
        (first, (max - first).map(|z| z.div_euclid(factor) + 1))
    };
    // Paid in advance, so that a zone that is far too large is refused at once.
    let squares: i128 = rim.iter().map(|&tile| usable(tile).1).map(|size| size.x * size.y).sum();
    budget.spend((squares as u64).saturating_mul(STORING_WORK + margins.leaps.len() as u64))?;
    reserve(&mut portals, squares as usize)?;
    for (first, size) in rim.into_iter().map(usable) {
        budget.progress.check()?;
        let offsets = (0..size.y).flat_map(|y| (0..size.x).map(move |x| Point::new(x, y)));
        portals.extend(offsets.filter_map(|offset| portal(first + offset * factor)));
    }
    Ok(portals)
}

/// Tells whether a shortcut is open: no shortest route of the empty board meets an active obstacle.
pub struct Visibility<'a, E> {
    empty: &'a E,
    directions: &'a Directions,
    active: Tree<()>,
    /// The obstacle that closed the last shortcut, and will often close the next.
    last_found: Option<Point>,
}

impl<'a, E: EmptyBoard> Visibility<'a, E> {
    pub fn new(empty: &'a E, zone: &Zone, directions: &'a Directions) -> Self {
        let active = if zone.margins.keep_shortcuts_open() { &[] } else { &zone.active[..] };
        Self { empty, directions, active: active.iter().copied().collect(), last_found: None }
    }

    /// `length` is the empty board's distance from `from` to `to`.
    pub fn is_open(
        &mut self,
        from: Point,
        to: Point,
        length: i128,
        budget: &mut Budget,
    ) -> Result<bool> {
        let mut work = 2;
        let may_pass = |rect: Rect| {
            work += 2;
            let before = self.directions.least_moves(Rect::of(from), rect);
            before <= length && before + self.directions.least_moves(rect, Rect::of(to)) <= length
        };
        let mut found = None;
        for obstacle in self.last_found.into_iter().chain(self.active.passing(may_pass)) {
            if self.is_between([from, obstacle, to], length, budget)? {
                found = Some(obstacle);
                break;
            }
        }
        self.last_found = found.or(self.last_found);
        budget.spend(work)?;
        Ok(found.is_none())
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
