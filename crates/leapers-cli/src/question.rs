//! A question from a start to a target, each of which may be several squares.

use leapers::big::{self, BigInt};
use leapers::notation::{Letters, Place, places};
use leapers::{Answer, Progress, Route, Solver, Square};
use serde_json::Value;

use crate::args::Question;
use crate::failure::{At, Result, reject};
use crate::json;
use crate::progress::watch;
use crate::setting::print_note;
use crate::threads;

/// A question, with its solver and its squares on that solver's board.
pub struct Asked {
    pub solver: big::Solver,
    /// The starts and the targets as they were written.
    pub written: [Vec<Place>; 2],
    /// Neither of these is empty.
    pub starts: Vec<big::Square>,
    pub targets: Vec<big::Square>,
    pub progress: Progress,
}

impl Question {
    pub fn parse(&self) -> Result<Asked> {
        let written = [ends(&self.from).at("FROM")?, ends(&self.to).at("TO")?];
        let setting = self.setting.read(Letters::among(&written.concat()))?;
        let (solver, [starts, targets]) = setting.pose_all(&written[0], &written[1])?;
        print_note(&setting, &written[0]);
        threads::start(solver.is_quick());
        let progress = Progress::default();
        Ok(Asked { solver: solver.with_progress(&progress), written, starts, targets, progress })
    }
}

/// The squares in one argument.
pub fn ends(text: &str) -> Result<Vec<Place>> {
    match places(text)? {
        none if none.is_empty() => reject!("no square is given"),
        some => Ok(some),
    }
}

impl Asked {
    /// Whether the start was written as a chess name.
    pub fn is_named(&self) -> bool {
        self.written[0].iter().all(Place::is_name)
    }

    pub fn has_several_ends(&self) -> bool {
        self.starts.len() > 1 || self.targets.len() > 1
    }

    /// The start and the target, for a `command` that takes only one of each.
    pub fn pair(&self, command: &str) -> Result<[&big::Square; 2]> {
        for (argument, squares) in [("FROM", &self.starts), ("TO", &self.targets)] {
            if squares.len() > 1 {
                let count = squares.len();
                reject!(
                    "{argument} is {count} squares, but {command} takes one start and one target"
                );
            }
        }
        Ok([&self.starts[0], &self.targets[0]])
    }

    /// The same with the solver, for the commands that take values up to 10^18.
    pub fn small_pair(&self, command: &str) -> Result<(&Solver, [Square; 2])> {
        let [from, to] = self.pair(command)?;
        Ok((self.solver.small()?, [from.try_into()?, to.try_into()?]))
    }

    /// A shortest route from any start to any target.
    pub fn route(&self) -> Result<Answer<Route<BigInt>>> {
        Ok(watch(&self.progress, || self.solver.nearest(&self.starts, &self.targets))?)
    }

    /// The target that a route reaches.
    pub fn target_of(&self, route: &Route<BigInt>) -> Result<big::Square> {
        if let [only] = &self.targets[..] {
            return Ok(only.clone());
        }
        let mut walk = route.walk();
        walk.advance(route.distance().clone(), &self.progress)?;
        Ok(walk.square().clone())
    }

    /// Ends a JSON object with the piece and the board.
    pub fn with_setting(&self, object: Value) -> Value {
        json::with_setting(object, self.solver.any_piece(), self.solver.board())
    }

    /// The same and then, if there are several ends, the two that the route joins.
    pub fn with_setting_and_ends(
        &self,
        object: Value,
        route: Option<&Route<BigInt>>,
    ) -> Result<Value> {
        let mut object = self.with_setting(object);
        if self.has_several_ends() {
            let target = route.map(|route| self.target_of(route)).transpose()?;
            object["from"] = route.map(|route| json::pair(route.start())).into();
            object["to"] = target.as_ref().map(json::pair).into();
        }
        Ok(object)
    }
}
