//! The library against plain search, against laws, and against published figures.

mod game;
mod oracle;

mod batches;
mod blocked;
mod checks;
mod counts;
mod empty_boards;
mod endless_rides;
mod far;
mod far_wrapped;
mod formulas;
mod gaussian;
mod grids;
mod growth;
mod laws;
mod maps;
mod nearest;
mod notation;
mod pictures;
mod pieces;
mod published;
mod recorded;
mod refusals;
mod route_shapes;
mod routes;
mod surveys;
mod walks;
