//! `distance`: the least number of moves.

use crate::args::Question;
use crate::failure::Result;
use crate::json;
use crate::output::{print, print_unreachable};
use crate::progress::watch;

pub fn run(args: &Question) -> Result<()> {
    let asked = args.parse()?;
    // Only a route tells which of several ends are the nearest.
    let (distance, method, route) = if asked.has_several_ends() {
        let answer = asked.route()?;
        let distance = answer.distance.clone().map(|route| route.distance().clone());
        (distance, answer.method, answer.distance.ok())
    } else {
        let [from, to] = asked.pair("distance")?;
        let answer = watch(&asked.progress, || asked.solver.answer(from, to))?;
        (answer.distance, answer.method, None)
    };
    if args.json {
        let mut object = json::distance(distance);
        object["method"] = method.name().into();
        return print(asked.with_setting_and_ends(object, route.as_ref())?);
    }
    distance.map_or_else(|reason| print_unreachable("-1", reason), print)
}
