//! What `batch --format csv` prints for a table is a table with the same queries, and
//! `--keep-going` changes nothing before the first bad row.
#![no_main]

use leapers_cli::batch_in_memory;

/// A search past a few squares would only slow the fuzzer down.
const QUICK: [&str; 4] = ["--method", "formula", "--format", "csv"];

const OPTIONS: [&[&str]; 7] = [
    &[],
    &["--columns", "a,b,x,y"],
    &["--columns", "from,_,to", "--piece", "zebra"],
    &["--columns", "x,y", "--counted", "--board", "quadrant"],
    &["--columns", "n,x1,y1,x2,y2", "--counted"],
    &["--piece", "king", "--board", "plane", "--counted"],
    &["--board", "9", "--from", "a1"],
];

/// The output, and whether the run ended well.
fn batch(options: &[&str], table: &[u8]) -> (String, bool) {
    let mut out = Vec::new();
    let outcome = batch_in_memory(&[options, &QUICK].concat(), table.to_vec(), &mut out);
    (String::from_utf8(out).unwrap(), outcome.is_ok())
}

/// Each row from its board to its distance.
fn queries(echo: &str) -> Vec<Vec<&str>> {
    echo.lines().map(|row| row.split(',').take(9).skip(3).collect()).collect()
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [choice, table @ ..] = input else { return };
    let options = OPTIONS[usize::from(*choice) % OPTIONS.len()];
    let (echo, is_good) = batch(options, table);
    if is_good {
        let (again, is_good) = batch(&[], echo.as_bytes());
        assert!(is_good && queries(&again) == queries(&echo), "{echo}\n{again}");
    } else {
        let (further, is_good) = batch(&[options, &["--keep-going"]].concat(), table);
        assert!(!is_good && further.starts_with(&echo), "{echo}\n{further}");
    }
});
