//! Running a plan: its attempts are made in turn, until one answers.

use crate::{Error, Result};

/// How an attempt ended. "There is no route" is an answer.
#[derive(Debug)]
pub enum Attempted<T> {
    Answered(T),
    /// The attempt has used its budget, or can prove nothing here.
    GaveUp,
}

impl<T> From<Option<T>> for Attempted<T> {
    fn from(answer: Option<T>) -> Self {
        answer.map_or(Self::GaveUp, Self::Answered)
    }
}

/// An answer, and the attempt that found it.
#[derive(Debug)]
pub struct Solved<T, A> {
    pub answer: T,
    pub by: A,
}

/// Makes each attempt in turn, and returns the first answer.
///
/// A method that is past one of its own limits has given up too, and this is the one place that
/// says so. If every attempt gives up, the refusal is the last one's, or else `refusal`.
#[inline]
pub fn first_answer<A: Copy, T>(
    attempts: impl IntoIterator<Item = A>,
    mut make: impl FnMut(A) -> Result<Attempted<T>>,
    refusal: impl FnOnce() -> Error,
) -> Result<Solved<T, A>> {
    let mut last_limit = None;
    for attempt in attempts {
        match make(attempt) {
            Ok(Attempted::Answered(answer)) => return Ok(Solved { answer, by: attempt }),
            Ok(Attempted::GaveUp) => last_limit = None,
            Err(limit @ (Error::TooLarge(_) | Error::Unsupported(_))) => last_limit = Some(limit),
            Err(failure) => return Err(failure),
        }
    }
    Err(last_limit.unwrap_or_else(refusal))
}
