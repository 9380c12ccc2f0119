//! `explain`: a distance on the plane, derived with Gaussian integers.

use leapers::big::Gaussian;
use leapers::{Error, Shape, Square};
use serde_json::Value;

use crate::args::Question;
use crate::failure::{Result, reject};
use crate::json;
use crate::output::print;
use crate::progress::show;

pub fn run(args: &Question) -> Result<()> {
    let asked = args.parse()?;
    let (solver, shape) = (&asked.solver, asked.solver.board().shape());
    let [from, to] = asked.pair("explain")?;
    let is_leaper = solver.any_piece().leaper().is_some();
    let explanation = match show(|| None, || solver.explain(from, to)) {
        Err(Error::Unsupported(cause)) if is_leaper && shape != Shape::PLANE => {
            reject!("{cause}; this board is {shape}, so give --board plane")
        }
        explanation => explanation?,
    };
    if !args.json {
        return print(explanation.to_string().trim_end());
    }
    let parts = |z: &Gaussian| json::pair(&Square::new(z.re(), z.im()));
    let mut object = json::distance(explanation.distance());
    object["piece"] = json::piece(solver.any_piece());
    object["gcd"] = parts(explanation.gcd());
    (object["m"], object["n"]) =
        explanation.solution().map_or((Value::Null, Value::Null), |(m, n)| (parts(m), parts(n)));
    object["runs"] = json::runs(&explanation.runs());
    print(asked.with_setting(object))
}
