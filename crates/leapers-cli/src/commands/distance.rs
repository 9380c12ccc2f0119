use crate::args::Question;
use crate::failure::Result;
use crate::json;
use crate::output::{print, print_unreachable};
use crate::progress::watch;

pub fn run(args: &Question) -> Result<()> {
    let asked = args.parse()?;
    let answer = watch(&asked.progress, || asked.solver.answer(&asked.from, &asked.to))?;
    if args.json {
        let mut object = json::distance(answer.distance);
        object["method"] = answer.method.name().into();
        return print(asked.with_setting(object));
    }
    answer.distance.map_or_else(|reason| print_unreachable("-1", reason), print)
}
