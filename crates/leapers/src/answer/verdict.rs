//! What a checker says of a route.

use std::fmt;

use num_bigint::BigInt;

/// The outcome of [`Solver::check`](crate::Solver::check).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Check {
    /// The judgement.
    pub verdict: Verdict,
    /// Why, in words.
    pub reason: String,
    /// The first move at fault, counted from 1, if one is to blame: an illegal move, or the move
    /// after which no shortest route is left.
    pub fault: Option<BigInt>,
}

impl Check {
    /// A verdict that blames no one move.
    pub(crate) fn new(verdict: Verdict, reason: String) -> Self {
        Self { verdict, reason, fault: None }
    }

    pub(crate) fn illegal(reason: String) -> Self {
        Self::new(Verdict::Illegal, reason)
    }
}

/// Whether a route is a right answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Verdict {
    /// A shortest route, or a true claim that there is none.
    Shortest,
    /// A legal route between the right ends, but not a shortest one.
    Longer,
    /// A route with a move that is not legal or with a wrong end, or a false claim that there is none.
    Illegal,
    /// A text that is no route at all.
    Unreadable,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Shortest => "shortest",
            Self::Longer => "longer",
            Self::Illegal => "illegal",
            Self::Unreadable => "unreadable",
        })
    }
}
