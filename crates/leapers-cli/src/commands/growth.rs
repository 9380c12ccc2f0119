//! `leapers growth`: the law for the number of squares at each distance.

use std::io::Write;

use leapers::notation::Place;
use leapers::{Law, Progress};
use serde_json::{Value, json};

use super::map::size;
use crate::args;
use crate::failure::{At, Result};
use crate::progress::watch;
use crate::{json, output};

/// Enough terms to look a sequence up by, even if its law holds from the start.
const LEAST_TERMS: usize = 10;

pub fn run(args: &args::Growth) -> Result<()> {
    let moves = args.moves.as_deref().map(size).transpose().at("--moves")?;
    let (place, progress) = (args.from.parse::<Place>().at("FROM")?, Progress::default());
    let any = args.setting.solver(std::slice::from_ref(&place), &progress)?;
    let (solver, from) = (any.small()?, place.on_small(any.board()).at("FROM")?);
    let law = watch(&progress, || solver.growth(from))?;
    if args.json {
        let object = json::with_setting(to_json(&law, moves), any.any_piece(), any.board());
        return output::print(object);
    }
    output::write(None, |out| {
        first_terms(&law).try_for_each(|term| write!(out, "{term}, "))?;
        writeln!(out, "...\n{law}")?;
        if let Some(n) = moves {
            writeln!(out, "At n = {n}: {}\nWithin n = {n}: {}", law.at(n), law.within(n))?;
        }
        Ok(())
    })
}

fn first_terms(law: &Law) -> impl Iterator<Item = u128> {
    (0..law.terms().len().max(LEAST_TERMS) as u64).map(|n| law.at(n))
}

fn to_json(law: &Law, moves: Option<u64>) -> Value {
    let mut object = json!({
        "terms": Value::from_iter(first_terms(law).map(json::number)),
        "from": law.holds_from(),
        "period": law.period(),
        "formula": law.formula(),
    });
    if let Some(n) = moves {
        object["moves"] = n.into();
        object["at"] = json::number(law.at(n));
        object["within"] = json::number(law.within(n));
    }
    object
}
