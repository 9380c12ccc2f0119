use std::io::Write;

use leapers::Moves;
use serde_json::{Value, json};

use crate::failure::Result;
use crate::output;

pub fn run(as_json: bool) -> Result<()> {
    let with_other_names = |(name, betza)| {
        [name]
            .into_iter()
            .chain(Moves::other_names(name).iter().copied())
            .map(move |name| (name, betza))
    };
    let pieces: Vec<_> = Moves::named().flat_map(with_other_names).collect();
    if as_json {
        let objects = pieces.iter().map(|(name, betza)| json!({ "name": name, "betza": betza }));
        return output::print(Value::from_iter(objects));
    }
    let width = pieces.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
    output::write(None, |out| {
        Ok(pieces.iter().try_for_each(|(name, betza)| writeln!(out, "{name:width$}  {betza}"))?)
    })
}
