//! The letters in a grid's rows. Each is read as a free square; whether that is safe is left to
//! the question, as a doubt.

use super::Letters;
use super::heading::Heading;
use super::marks::{Alphabet, ENDS, Marks};
use crate::notation::{Doubt, OptionName};
use crate::{Result, Square, limits, pages};

#[derive(Default)]
pub struct FoundLetters {
    firsts: Vec<First>,
    /// Every square of the letters that a question may ask for.
    kept: Vec<(char, Square<usize>)>,
}

/// Where a letter stands first.
struct First {
    letter: char,
    square: Square<usize>,
    line: u64,
    is_kept: bool,
}

impl FoundLetters {
    /// Records a letter. False if no question can ask for it, so that its other squares need not come.
    pub fn push(
        &mut self,
        letter: char,
        square: Square<usize>,
        line: u64,
        marks: Marks,
    ) -> Result<bool> {
        let known = self.firsts.iter().find(|first| first.letter == letter);
        let is_kept = known.map(|first| first.is_kept).unwrap_or_else(|| {
            let is_kept = marks.legend.letters == Letters::Any
                || marks.legend.letters.names(letter)
                || ENDS.contains(letter) && marks.alphabet != Alphabet::MovingAi;
            self.firsts.push(First { letter, square, line, is_kept });
            is_kept
        });
        if is_kept {
            pages::reserve(&mut self.kept, 1)?;
            self.kept.push((letter, square));
        }
        if self.kept.len() > limits::LISTED_SQUARES {
            // The commonest letter is terrain, with too many squares to be an end.
            let count = |letter| self.kept.iter().filter(|one| one.0 == letter).count();
            if let Some(most) = self.firsts.iter_mut().max_by_key(|first| count(first.letter)) {
                most.is_kept = false;
                self.kept.retain(|one| one.0 != most.letter);
            }
        }
        Ok(is_kept)
    }

    /// The squares that are known to hold a letter.
    pub fn squares(&self) -> impl Iterator<Item = Square<usize>> {
        self.firsts.iter().map(|first| first.square).chain(self.kept.iter().map(|one| one.1))
    }

    /// A doubt for each letter that may be a wall.
    pub fn doubts(&self, heading: &Heading) -> Vec<Doubt> {
        let is_doubtful = |first: &&First| {
            !ENDS.contains(first.letter) && heading.marks.blocks(&[first.letter as u8]).is_none()
        };
        let doubt = |&First { letter, square, line, .. }: &First| {
            let lead = format!(
                "{}: column {} is '{letter}', which may be a wall; ask for the letter as an end of the route, or name the walls with",
                heading.place(line),
                square.x + 1
            );
            Doubt { option: OptionName::Wall, letter: Some(letter), lead }
        };
        self.firsts.iter().filter(is_doubtful).map(doubt).collect()
    }

    pub fn into_kept(self) -> Vec<(char, Square<usize>)> {
        self.kept
    }
}
