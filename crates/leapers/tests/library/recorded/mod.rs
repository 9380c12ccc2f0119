//! Seeded questions of every kind with the answers that they once got, so that a changed answer
//! or a lost reach shows. These are our own figures: the other tests say whether they are right.
//!
//! `cargo test --test library -- --ignored record` adds the questions that `answers.tsv` lacks.

mod question;
mod random;

use std::collections::HashSet;
use std::fmt::Write;
use std::time::{Duration, Instant};

use question::{Question, REFUSED};

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/library/recorded/answers.tsv");

/// Each question's line, and its answer.
fn recorded(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.lines().map(|line| line.rsplit_once('\t').unwrap())
}

/// A refusal may become an answer, but an answer must stay as it is.
fn assert_unchanged(kinds: &[&str]) {
    let text = std::fs::read_to_string(FILE).unwrap();
    let (mut asked, mut changes) = (0, String::new());
    for (line, before) in recorded(&text) {
        let question = Question::parse(line);
        if kinds.contains(&question.kind) {
            asked += 1;
            let now = question.answer();
            if before != REFUSED && now.as_deref() != Ok(before) {
                writeln!(changes, "{line}\n    was {before}, and is {now:?}").unwrap();
            }
        }
    }
    assert!(asked > 300, "only {asked} questions are recorded");
    assert!(changes.is_empty(), "{changes}");
}

#[test]
fn distances_and_routes_are_as_recorded() {
    assert_unchanged(&["distance", "route"]);
}

#[test]
fn batches_are_as_recorded() {
    assert_unchanged(&["batch-from", "batch-to", "batch-pairs"]);
}

#[test]
fn maps_and_histograms_are_as_recorded() {
    assert_unchanged(&["map", "histogram"]);
}

#[test]
fn counts_and_lists_of_routes_are_as_recorded() {
    assert_unchanged(&["count", "routes"]);
}

#[test]
fn surveys_and_laws_are_as_recorded() {
    assert_unchanged(&["survey", "means", "growth"]);
}

#[test]
#[ignore = "writes the file that the other tests read"]
fn record() {
    /// Slower questions are left out, so that the tests stay quick.
    const LONGEST: Duration = Duration::from_millis(40);
    let mut text = std::fs::read_to_string(FILE).unwrap_or_default();
    let known: HashSet<_> = recorded(&text).map(|(line, _)| line.to_owned()).collect();
    let mut rng = fastrand::Rng::with_seed(1);
    for line in (0..4000).map(|_| random::line(&mut rng)).filter(|line| !known.contains(line)) {
        let began = Instant::now();
        let answer = Question::parse(&line).answer_within(LONGEST);
        if began.elapsed() < LONGEST {
            writeln!(text, "{line}\t{}", answer.as_deref().unwrap_or(REFUSED)).unwrap();
        }
    }
    std::fs::write(FILE, text).unwrap();
}
