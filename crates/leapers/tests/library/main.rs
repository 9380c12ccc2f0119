//! The library against plain search, against laws, and against published figures.

mod game;
mod oracle;

mod batches;
mod blocked;
mod empty_boards;
mod gaussian;
mod grids;
mod laws;
mod notation;
mod pictures;
mod published;
mod refusals;
mod routes;
mod walks;
