//! Answers a million queries at once, each with a leaper of its own.

use leapers::{Batch, Queries, RowError, Shape};

fn main() -> Result<(), RowError> {
    let pieces: Vec<_> = (1..=1_000_000).map(|b| [1, b]).collect();
    let queries =
        Queries { pieces: &pieces, starts: &[[0, 0]], targets: &[[1, 0]], ..Queries::default() };
    let mut distances = vec![0; pieces.len()];
    Batch::new(Shape::PLANE).run(queries, &mut distances)?;
    let reached = distances.iter().filter(|&&distance| distance >= 0).count();
    println!(
        "{reached} of the leapers (1,b) can step to the next square: {:?} ...",
        &distances[..8]
    );
    Ok(())
}
