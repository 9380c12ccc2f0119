//! Judges a route in any of the forms that Python may give it.

use leapers::big::{self, BigInt, Claim};
use leapers::notation::Place;
use leapers::{Check, Error, Run, limits};
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::arguments::{self, Any};
use crate::columns::Numbers;
use crate::error::{Label, LimitError, OrRaise};
use crate::route::{MOST_RUNS, Route};
use crate::solver::{ROLES, Solver, ask, is_small, note_form};
use crate::values::Int;

/// The verdict, its reason, and the first move at fault.
pub type Verdict = (String, String, Option<Int>);

const SQUARES: Label = Label::new("squares");

/// A list of so many squares is judged in a moment.
const SHORT_LIST: usize = 100;

/// An end that is not `given` is the route's own. It is then part of what is judged, so it makes
/// the route illegal, and is no error, if it is blocked or off the board.
pub fn judge(solver: &Solver, value: Any, given: [Option<Any>; 2]) -> PyResult<Verdict> {
    let route = value.cast::<Route>().ok().map(Bound::get);
    let mut claim = match route {
        Some(route) => Claim::Runs(all_runs(value.py(), route)?),
        None => read(value)?,
    };
    let squares = if let Claim::Squares(squares) = &claim { &squares[..] } else { &[] };
    let own = route.map_or(squares, |route| &route.ends.places);
    let end = |index: usize, own: Option<&Place>| match (given[index], own) {
        (Some(given), _) => arguments::place(given, Label::new(ROLES[index])),
        (None, Some(own)) => Ok(own.clone()),
        (None, None) => Err(SQUARES.value_error("tells no ends, so start and target are needed")),
    };
    let (ends, mut forms) = ([end(0, own.first())?, end(1, own.last())?], Vec::new());
    ends.iter().chain(squares).for_each(|place| note_form(&mut forms, place));
    solver.check_base(forms.iter())?;
    let prepared = solver.prepared(&ends)?;
    let is_short = is_small(prepared.board()) && (1..=SHORT_LIST).contains(&squares.len());

    let from = match prepared.board().locate(&ends[0], ROLES[0]) {
        Err(Error::Invalid(reason)) if given[0].is_none() => return Ok(illegal(reason)),
        from => from.or_raise()?,
    };
    let to = match prepared.board().locate(&ends[1], ROLES[1]) {
        // The judge comes to the move that is at fault before it looks at the target.
        Err(Error::Invalid(_)) if given[1].is_none() => from.clone(),
        to => to.or_raise()?,
    };
    if let Some(start) = route.map(|route| route.route.start()).filter(|&start| *start != from) {
        claim = Claim::Squares(vec![Place::Numbers(start.clone())]);
    }
    let Check { verdict, reason, fault, .. } =
        ask(value.py(), prepared, is_short, |solver| solver.check(&from, &to, &claim))?;
    Ok((verdict.to_string(), reason, fault.map(Int)))
}

fn illegal(reason: String) -> Verdict {
    (leapers::Verdict::Illegal.to_string(), reason, None)
}

fn read(value: Any) -> PyResult<Claim> {
    if value.is_none() {
        Ok(Claim::NoRoute)
    } else if value.is_instance_of::<PyString>() {
        Claim::read(arguments::text(value, SQUARES)?.as_bytes()).or_blame(SQUARES)
    } else if let Some(squares) = array_rows(value)? {
        Ok(Claim::Squares(squares))
    } else {
        arguments::each_item(value, SQUARES, arguments::place).map(Claim::Squares)
    }
}

/// The rows of an array of plain pairs. Anything else is read item by item, which words the errors.
fn array_rows(value: Any) -> PyResult<Option<Vec<Place>>> {
    let Some((shape, numbers)) = Numbers::of(value, "squares")? else { return Ok(None) };
    let &[rows @ ..=limits::CHECKED_ITEMS, 2] = &shape[..] else { return Ok(None) };
    let mut squares = Vec::new();
    squares.try_reserve_exact(rows).map_err(Error::from).or_raise()?;
    squares.extend((0..rows).map_while(|row| {
        Some(Place::Numbers(big::square(numbers.get(row, 0).ok()?, numbers.get(row, 1).ok()?)))
    }));
    Ok((squares.len() == rows).then_some(squares))
}

fn all_runs(py: Python, route: &Route) -> PyResult<Vec<Run<BigInt>>> {
    route.all_runs(py)?.ok_or_else(|| {
        LimitError::new_err(format!("{SQUARES} is past the limit of {MOST_RUNS} runs"))
    })
}
