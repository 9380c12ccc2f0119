//! Compares pieces on a chessboard, a cylinder and a torus.

use leapers::{Board, Result, Shape, Solver, Wrap};

fn main() -> Result<()> {
    println!("piece       wrap  components  diameter  mobility");
    for piece in ["knight", "gnu", "bishop", "nightrider", "gold"] {
        for wrap in [Wrap::None, Wrap::X, Wrap::Both] {
            let board = Board::from(Shape::CHESS).with_wrap(wrap)?;
            let (row, means) = Solver::for_moves(piece.parse()?, board).survey_with_means()?;
            let (wrap, mobility) = (wrap.to_string(), means.mobility().unwrap_or(0.0));
            println!("{piece:11} {wrap:4} {:11} {:9} {mobility:9.2}", row.components, row.diameter);
        }
    }
    Ok(())
}
