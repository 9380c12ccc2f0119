//! `leapers check`: the verdict on a route that is read from a file.

use std::fs::File;
use std::io::stdin;
use std::path::Path;

use leapers::Verdict;
use leapers::big::Claim;
use serde_json::json;

use crate::args;
use crate::failure::{At, Failure, Result, reject};
use crate::output::print;
use crate::progress::watch;

/// The exit status for a route that is not a shortest one.
const WRONG: u8 = 3;

pub fn run(args: &args::Check) -> Result<()> {
    let file = args.file.as_deref().filter(|path| *path != Path::new("-"));
    if file.is_none() && args.question.setting.board.as_deref() == Some(Path::new("-")) {
        reject!("the grid and the route cannot both come from standard input; name a file for one");
    }
    let asked = args.question.parse()?;
    let claim = match file {
        Some(path) => Claim::read(File::open(path).at(path.display())?).at(path.display())?,
        None => Claim::read(stdin())?,
    };
    let ends = asked.written.each_ref().map(Vec::as_slice);
    let mut check = watch(&asked.progress, || asked.solver.check_between(&claim, ends))?;
    let verdict = check.verdict;
    match check.fault.take() {
        fault if args.question.json => {
            let fault = fault.map(crate::json::number);
            let object =
                json!({ "verdict": verdict.to_string(), "reason": check.reason, "move": fault });
            print(asked.with_setting(object))?;
        }
        _ if verdict == Verdict::Shortest => print(verdict)?,
        Some(number) => {
            print(format_args!("{verdict}\n{}\nfirst at fault: move {number}", check.reason))?
        }
        None => print(format_args!("{verdict}\n{}", check.reason))?,
    }
    if verdict == Verdict::Shortest { Ok(()) } else { Err(Failure::Reported(WRONG)) }
}
