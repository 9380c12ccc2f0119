//! Exact distances on boards with no blocked square.

pub mod leaper;
