//! `leapers count`: the number of shortest routes.

use leapers::Error;

use crate::args::Question;
use crate::failure::Result;
use crate::json;
use crate::output::{print, print_unreachable};
use crate::progress::watch;

pub fn run(args: &Question) -> Result<()> {
    let asked = args.parse()?;
    let (solver, [from, to]) = asked.small_pair("count")?;
    // `routes` is `None` if there are infinitely many.
    let (distance, routes) = watch(&asked.progress, || match solver.count(from, to) {
        Err(Error::InfinitelyMany { moves }) => Ok((Ok(moves), None)),
        count => count.map(|count| (count.distance, Some(count.routes))),
    })?;
    if args.json {
        let mut object = json::distance(distance);
        object["routes"] = routes.map_or("inf".into(), json::number);
        return print(asked.with_setting(object));
    }
    match (distance, routes) {
        (Err(reason), _) => print_unreachable("0", reason),
        (Ok(_), Some(routes)) => print(routes),
        (Ok(_), None) => print("inf"),
    }
}
