//! From options to the library's setting.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use leapers::notation::{Legend, Letters, Place, is_file_name, places};
use leapers::{Board, Method, Progress, Shape, Solver, Square, big};
use serde_json::Value;

use crate::args::{Question, Rules, Setting};
use crate::failure::{At, Result, reject};
use crate::table::grid_options;
use crate::{json, output};

/// Whether a `--board` names a grid file, or `-` for a grid on standard input.
pub fn is_grid_file(board: &Path) -> bool {
    board.to_str().is_none_or(|text| text == "-" || is_file_name(text, Path::exists))
}

impl Rules {
    /// A shape, or a grid in which these letters may mark squares. A grid's title may name a piece
    /// only if the question `has_piece`, since a default must not stand in for it.
    pub fn read_board(&self, board: &Path, letters: Letters, has_piece: bool) -> Result<Board> {
        if !is_grid_file(board) {
            return Ok(board.to_string_lossy().parse::<Shape>().at("--board")?.into());
        }
        let (name, reader): (_, Box<dyn Read>) = match board.to_string_lossy() {
            name if name == "-" => ("standard input".into(), Box::new(io::stdin())),
            name => (name, Box::new(File::open(board).at(board.display())?)),
        };
        let (grid, notes) = Legend { wall: self.wall.clone(), letters }.read(reader).at(&name)?;
        let is_given =
            |option: &&str| if *option == "--piece" { has_piece } else { self.wrap.is_some() };
        if let Some(option) =
            notes.iter().flat_map(|note| grid_options(note)).find(|option| !is_given(option))
        {
            reject!(
                "{name}: its title seems to say what only {option} can; give {option}, or remove the line"
            );
        }
        notes.iter().for_each(|note| output::note(format_args!("note: {name}: {note}")));
        Ok(grid.into())
    }

    fn blocks(&self) -> Result<Vec<Place>> {
        let lists: Result<Vec<_>> =
            self.block.iter().map(|text| places(text).at("--block")).collect();
        Ok(lists?.concat())
    }

    pub fn method(&self) -> Result<Method> {
        Ok(self.method.parse()?)
    }

    /// The setting with neither a piece nor a board.
    pub fn read(&self) -> Result<leapers::Setting> {
        Ok(leapers::Setting {
            base: self.base,
            blocks: self.blocks()?,
            wrap: self.wrap.as_deref().unwrap_or_default().parse().at("--wrap")?,
            method: self.method()?,
            ..leapers::Setting::default()
        })
    }
}

impl Setting {
    /// The setting for a question about these squares, whose letters a grid may hold.
    pub fn read(&self, ends: &[Place]) -> Result<leapers::Setting> {
        self.read_with(Letters::among(ends), false)
    }

    /// The same for a table, which may have a column for the piece.
    pub fn read_with(&self, letters: Letters, has_piece_column: bool) -> Result<leapers::Setting> {
        if self.rules.wall.is_some() && !self.board.as_deref().is_some_and(is_grid_file) {
            reject!("--wall names the blocked characters of a grid file, but the board is none");
        }
        let (piece, rules) =
            (self.piece.as_deref().map(str::parse).transpose().at("--piece")?, self.rules.read()?);
        let has_piece = piece.is_some() || has_piece_column;
        let board = self
            .board
            .as_deref()
            .map(|board| self.rules.read_board(board, letters, has_piece))
            .transpose()?;
        Ok(leapers::Setting { piece, board, ..rules })
    }

    /// The solver for a question about these squares.
    pub fn solver(&self, places: &[&Place], progress: &Progress) -> Result<big::Solver> {
        let places: Vec<_> = places.iter().copied().cloned().collect();
        Ok(self.read(&places)?.solver(&places)?.with_progress(progress))
    }
}

/// A question about two squares, parsed.
pub struct Asked {
    pub solver: big::Solver,
    pub from: big::Square,
    pub to: big::Square,
    /// Whether the start was a chess name.
    pub named: bool,
    pub progress: Progress,
}

impl Asked {
    /// The solver and the ends, for the questions that take values up to 10^18.
    pub fn small(&self) -> Result<(&Solver, [Square; 2])> {
        Ok((self.solver.small()?, [Square::try_from(&self.from)?, Square::try_from(&self.to)?]))
    }

    /// Ends a JSON object with the piece and the board.
    pub fn with_setting(&self, object: Value) -> Value {
        json::with_setting(object, self.solver.any_piece(), self.solver.board())
    }
}

impl Question {
    pub fn parse(&self) -> Result<Asked> {
        let ends = [self.from.parse::<Place>().at("FROM")?, self.to.parse().at("TO")?];
        let (solver, [from, to]) = self.setting.read(&ends)?.pose(&ends)?;
        let (named, progress) = (ends[0].is_name(), Progress::default());
        Ok(Asked { solver: solver.with_progress(&progress), from, to, named, progress })
    }
}
