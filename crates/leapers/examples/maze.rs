//! Finds a rook's way through a maze, and draws it.

use std::error::Error;
use std::io::stdout;

use leapers::picture::Picture;
use leapers::{Grid, Solver};

const MAZE: &str = "\
....#....
.##.#.##.
.#....#..
.#.####.#
...#.....";

fn main() -> Result<(), Box<dyn Error>> {
    let rook = Solver::for_moves("rook".parse()?, Grid::read(MAZE.as_bytes())?);
    let (start, target) = ((1, 1), (9, 5));
    let route = rook.route(start, target)?.ok_or("the maze has no way through")?;
    Picture::of_route(&rook, &route)?.write_text(&mut stdout(), false)?;
    for square in route.squares() {
        println!("{square} is {:?} from the target", rook.distance(&square, target)?);
    }
    println!("routes as short as this: {}", rook.count(start, target)?.routes);
    Ok(())
}
