use crate::args::Question;
use crate::failure::Result;
use crate::json;
use crate::output::{print, print_unreachable};
use crate::progress::watch;

pub fn run(args: &Question) -> Result<()> {
    let asked = args.parse()?;
    let (solver, [from, to]) = asked.small()?;
    let count = watch(&asked.progress, || solver.count(from, to))?;
    if args.json {
        let mut object = json::distance(count.distance);
        object["routes"] = json::number(count.routes);
        return print(asked.with_setting(object));
    }
    count.distance.map_or_else(|reason| print_unreachable("0", reason), |_| print(count.routes))
}
