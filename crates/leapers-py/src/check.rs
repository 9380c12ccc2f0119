//! Judges a route in any of the forms that Python may give it.

use std::borrow::Cow;

use leapers::big::{self, Claim, Listing};
use leapers::notation::Place;
use leapers::{Check, Shape, Square, limits};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};

use crate::arguments::{self, Any, Squares, Wanted};
use crate::columns::Numbers;
use crate::error::{Label, OrRaise};
use crate::route::Route;
use crate::solver::{ROLES, Solver, ask, is_small};
use crate::values::Int;

/// The verdict, its reason, and the first move at fault.
pub type Verdict = (String, String, Option<Int>);

const SQUARES: Label = Label::new("squares");

/// A list of so many squares is judged in a moment.
const SHORT_LIST: usize = 100;

/// Stands for any square that is given as numbers.
const NUMBERS: Place = Place::Numbers(Square::new(big::BigInt::ZERO, big::BigInt::ZERO));

/// The starts and the targets, of which a route must join two. An empty list is not given.
pub struct Checker<'a> {
    solver: &'a Solver,
    ends: [Vec<Place>; 2],
}

impl<'a> Checker<'a> {
    pub fn new(solver: &'a Solver, given: [Option<Any>; 2]) -> PyResult<Self> {
        let end =
            |index: usize| {
                let (Some(end), role) = (given[index], ROLES[index]) else { return Ok(Vec::new()) };
                match Squares::read(end, Label::new(role))? {
                    Squares::Places(places) if !places.is_empty() => Ok(places),
                    _ => Err(Label::new(role)
                        .value_error("must list at least one square, and be no mask")),
                }
            };
        Ok(Self { solver, ends: [end(0)?, end(1)?] })
    }

    pub fn judge(&self, value: Any) -> PyResult<Verdict> {
        let py = value.py();
        if let Ok(route) = value.cast::<Route>() {
            return self.judge_route(py, route.get());
        } else if value.is_none() {
            return self.judge_claim(py, &Claim::NoRoute);
        } else if let Some(text) = text(value) {
            return self.judge_claim(py, &Claim::read(&*text).or_blame(SQUARES)?);
        } else if holds_runs(value)? {
            return self.judge_claim(py, &Claim::Runs(arguments::runs(value, SQUARES)?));
        }
        let value = &*arguments::unlabelled(value, SQUARES, Wanted::Pairs)?;
        let numbers = Numbers::of(value, "squares")?;
        let pairs = match &numbers {
            Some((shape, numbers)) if matches!(shape[..], [..=limits::CHECKED_ITEMS, 2]) => {
                numbers.exact_pairs(shape[0])?
            }
            _ => None,
        };
        let listing = match pairs {
            Some(pairs) => Listing::of_pairs(pairs).or_blame(SQUARES)?,
            None => listing(value)?,
        };
        self.judge_claim(py, &Claim::Squares(listing))
    }

    fn judge_claim(&self, py: Python, claim: &Claim) -> PyResult<Verdict> {
        let listing = if let Claim::Squares(listing) = claim { Some(listing) } else { None };
        let listing = listing.filter(|listing| !listing.is_empty());
        let tells_ends = listing.is_some() || matches!(claim, Claim::Unreadable(_));
        if !tells_ends && self.ends.iter().any(Vec::is_empty) {
            let what = if matches!(claim, Claim::Runs(runs) if !runs.is_empty()) {
                "is in compact form, which"
            } else {
                "holds no square, and"
            };
            let complaint = format_args!("{what} tells no ends: give start and target");
            return Err(SQUARES.value_error(complaint));
        }
        let prepared =
            self.prepared(&[], || listing.map_or(Ok(Shape::PLANE), Listing::implied_shape))?;
        let board = prepared.board();
        if self.solver.is_array && listing.is_some_and(|listing| listing.chooses_numbers(board)) {
            self.solver.check_base([&NUMBERS].into_iter())?;
        }
        let is_short = listing.is_some_and(|listing| listing.len() <= SHORT_LIST)
            && (is_small(board) || prepared.is_quick());
        ask(py, prepared, is_short, |solver| solver.check_between(claim, self.given())).map(verdict)
    }

    /// A route that was asked for by chess names is read by them, and any other by its numbers.
    fn judge_route(&self, py: Python, route: &Route) -> PyResult<Verdict> {
        let is_named = route.ends.places.iter().all(Place::is_name);
        if !is_named {
            self.solver.check_base([&NUMBERS].into_iter())?;
        }
        let prepared = self.prepared(&route.ends.places, || {
            Ok(if is_named { Shape::CHESS } else { Shape::PLANE })
        })?;
        let named_on = is_named.then_some(&route.ends.board);
        ask(py, prepared, false, |solver| solver.check_route(&route.route, named_on, self.given()))
            .map(verdict)
    }

    /// The route's own squares imply the board only if nothing else does. The letters among its
    /// `own_ends` count as named.
    fn prepared(
        &self,
        own_ends: &[Place],
        own: impl FnOnce() -> leapers::Result<Shape>,
    ) -> PyResult<&'a big::Solver> {
        let mut written: Vec<_> = self.ends.iter().flatten().cloned().collect();
        let setting = self.solver.setting();
        if written.is_empty() && setting.board.is_none() && setting.blocks.is_empty() {
            let is_chess = own().or_blame(SQUARES)? == Shape::CHESS;
            written.push(if is_chess { "a1".parse().or_raise()? } else { NUMBERS });
        }
        written.extend(own_ends.iter().filter(|end| matches!(end, Place::Letter(_))).cloned());
        self.solver.prepared(&written)
    }

    fn given(&self) -> [&[Place]; 2] {
        self.ends.each_ref().map(Vec::as_slice)
    }
}

fn verdict(Check { verdict, reason, fault, .. }: Check) -> Verdict {
    (verdict.to_string(), reason, fault.map(Int))
}

/// A contestant's output, which need not even be Unicode.
fn text<'a>(value: Any<'a, '_>) -> Option<Cow<'a, [u8]>> {
    if let Ok(bytes) = value.cast::<PyBytes>() {
        return Some(bytes.as_bytes().into());
    }
    Some(match value.cast::<PyString>().ok()?.to_string_lossy() {
        Cow::Borrowed(text) => text.as_bytes().into(),
        Cow::Owned(text) => text.into_bytes().into(),
    })
}

/// Whether the first item is a count and a list of moves.
fn holds_runs(value: Any) -> PyResult<bool> {
    if !arguments::is_builtin(value) {
        return Ok(false);
    }
    let Some(first) = arguments::first_item(value)? else { return Ok(false) };
    Ok(arguments::two_items(&first)?.is_some_and(|[_, moves]| arguments::has_parts(&moves)))
}

/// Reads the squares one by one, which also words the errors in an array.
fn listing(value: Any) -> PyResult<Listing<'static>> {
    let mut listing = Listing::default();
    arguments::each_item(value, SQUARES, |item, label| {
        match arguments::plain_pair(item) {
            Some(Square { x, y }) => listing.push_pair([x, y]),
            None => listing.push(arguments::place(item, label)?),
        }
        .or_blame(SQUARES)
    })?;
    Ok(listing)
}
