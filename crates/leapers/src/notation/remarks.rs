//! What reading a file leaves open: text that was passed over, and doubts for a question to settle.

use super::passed_over::{asks_for, options_in};
use super::{OptionName, PassedOver};
use crate::Result;

/// Something in a file that makes a question unsafe to answer, unless the question settles it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Doubt {
    /// The option that settles it.
    pub option: OptionName,
    /// A letter that may be a wall. A question also settles that by naming the letter.
    pub letter: Option<char>,
    /// The error's message, up to the option's name.
    pub lead: String,
}

/// The doubts and notes from the files of a setting.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Remarks {
    doubts: Vec<Doubt>,
    /// For each file, what was passed over.
    notes: Vec<String>,
}

impl Remarks {
    /// Remarks with these doubts, and no note.
    pub fn from_doubts(doubts: Vec<Doubt>) -> Self {
        Self { doubts, notes: Vec::new() }
    }

    /// The doubts.
    pub fn doubts(&self) -> &[Doubt] {
        &self.doubts
    }

    /// For each file, what was passed over.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    pub(super) fn add_note(&mut self, passed: &PassedOver) {
        self.notes.extend((!passed.is_empty()).then(|| passed.to_string()));
    }

    /// Raises a doubt for each option that a title speaks of.
    pub(super) fn doubt_title(&mut self, number: u64, title: &[u8]) {
        for option in options_in(&String::from_utf8_lossy(title)) {
            let lead = format!("line {number}: {}", asks_for(option, title));
            if !self.doubts.iter().any(|doubt| doubt.option == option && doubt.letter.is_none()) {
                self.doubts.push(Doubt { option, letter: None, lead });
            }
        }
    }

    /// Adds the remarks on another file, each after the file's name.
    pub(crate) fn add(&mut self, other: Self, name: &str) {
        let named = |text: String| if name.is_empty() { text } else { format!("{name}: {text}") };
        self.notes.extend(other.notes.into_iter().map(named));
        let doubts = other.doubts.into_iter();
        self.doubts.extend(doubts.map(|doubt| Doubt { lead: named(doubt.lead), ..doubt }));
    }

    /// Refuses the first doubt that is not settled.
    #[inline]
    pub(crate) fn settle(&self, is_settled: impl Fn(&Doubt) -> bool) -> Result<()> {
        match self.doubts.iter().find(|doubt| !is_settled(doubt)) {
            Some(doubt) => Err(doubt.option.needed(&doubt.lead)),
            None => Ok(()),
        }
    }
}
