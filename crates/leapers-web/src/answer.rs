//! The distance, the number of shortest routes, and those routes one at a time.

use leapers::big::BigInt;
use leapers::{Error, Route, Run, Unreachable};
use wasm_bindgen::prelude::*;

use crate::ends::small;
use crate::fault::{Fault, Result};
use crate::page::Page;

/// A route with more moves is written as runs.
const MOST_MOVES_LISTED: u32 = 200;

/// A shortest route, or the reason why there is none.
pub type Found = std::result::Result<Route<BigInt>, Unreachable>;

/// A distance, or the reason why there is no route.
#[wasm_bindgen(getter_with_clone)]
pub struct Answer {
    pub distance: Option<String>,
    pub reason: Option<String>,
}

/// A route for the canvas and for the reader.
#[wasm_bindgen(getter_with_clone)]
pub struct Directions {
    pub start: String,
    /// Each as the command prints it: `3 x (1,2) (-1,2)`.
    pub runs: Vec<String>,
    /// The squares, or the runs if the route is long.
    pub text: String,
}

#[wasm_bindgen]
impl Page {
    pub fn answer(&self) -> Result<Answer> {
        let found = match (&self.starts.as_ref()?[..], &self.targets.as_ref()?[..]) {
            // One pair can have a distance even where its route is past the limits.
            ([start], [target]) => self.solver.answer(start, target)?.distance,
            _ => self.first_route()?.clone().map(|route| route.distance().clone()),
        };
        Ok(Answer {
            distance: found.as_ref().ok().map(ToString::to_string),
            reason: found.err().map(|reason| reason.to_string()),
        })
    }

    /// The number of shortest routes, or nothing if there are infinitely many.
    pub fn count(&self) -> Result<Option<String>> {
        let (start, target) = (small(self.start()?)?, small(self.target()?)?);
        match self.solver.small()?.count(start, target) {
            Err(Error::InfinitelyMany { .. }) => Ok(None),
            count => Ok(Some(count?.routes.to_string())),
        }
    }

    /// The shortest route at `index`, counted from 0.
    pub fn route(&self, index: usize) -> Result<Directions> {
        let route = self.nth_route(index)?;
        let start = route.start().to_string();
        let runs: Vec<_> = route.runs()?.iter().map(Run::to_string).collect();
        if *route.distance() > MOST_MOVES_LISTED.into() {
            return Ok(Directions { start, text: runs.join(", "), runs });
        }
        let write = |square| {
            let name = self.lettered.then(|| self.board().name(&square)).flatten();
            name.unwrap_or_else(|| square.to_string())
        };
        let text = route.squares().map(write).collect::<Vec<_>>().join(" → ");
        Ok(Directions { start, runs, text })
    }
}

impl Page {
    /// The route that the command prints, from any start to any target.
    fn first_route(&self) -> Result<&Found> {
        let find =
            || Ok(self.solver.nearest(self.starts.as_ref()?, self.targets.as_ref()?)?.distance);
        Ok(self.first_route.get_or_init(find).as_ref()?)
    }

    /// The other routes follow the first in the library's order.
    fn nth_route(&self, index: usize) -> Result<Route<BigInt>> {
        let first =
            self.first_route()?.clone().map_err(|reason| Fault::new("", &reason.to_string()))?;
        let Some(skipped) = index.checked_sub(1) else { return Ok(first) };
        let mut others = self
            .solver
            .small()?
            .routes(small(self.start()?)?, small(self.target()?)?)?
            .map(|route| route.map(Route::widen))
            .filter(|route| !route.as_ref().is_ok_and(|other| other.squares().eq(first.squares())));
        let missing = || Fault::new("", &format!("there is no route number {}", index + 1));
        Ok(others.nth(skipped).ok_or_else(missing)??)
    }
}
