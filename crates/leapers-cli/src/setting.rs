//! From options to the library's setting.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use leapers::notation::{Legend, Letters, Place, is_file_name, places, quoted};
use leapers::{Board, Error, Method, Progress, Shape, Solver, Square, big};
use serde_json::Value;

use crate::args::{Question, Rules, Setting};
use crate::failure::{At, Failure, Result, reject};
use crate::table::grid_options;
use crate::{json, output};

/// Whether a `--board` names a grid file, or `-` for a grid on standard input.
pub fn is_grid_file(board: &Path) -> bool {
    board.to_str().is_none_or(|text| text == "-" || is_file_name(text, Path::exists))
}

fn is_numbers(place: &Place) -> bool {
    matches!(place, Place::Numbers(_))
}

impl Rules {
    /// A shape, or a grid in which these letters may mark squares. A grid's title may speak of an
    /// option only if that is given, or is `moot` for the question.
    pub fn read_board(&self, board: &Path, letters: Letters, moot: &[&str]) -> Result<Board> {
        if !is_grid_file(board) {
            return Ok(board.to_string_lossy().parse::<Shape>().at("--board")?.into());
        }
        let (name, reader): (_, Box<dyn Read>) = match board.to_string_lossy() {
            name if name == "-" => ("standard input".into(), Box::new(io::stdin())),
            name => (name, Box::new(File::open(board).at(board.display())?)),
        };
        let name_option = |error| match error {
            Error::Invalid(cause) => Failure::Input(cause.replace(Legend::WALL_OPTION, "--wall")),
            other => other.into(),
        };
        let legend = Legend { wall: self.wall.clone(), letters };
        let file = legend.read_file(reader).map_err(name_option).at(&name)?;
        let has_numbers = self.blocks()?.iter().any(is_numbers);
        let missing = [
            ("--piece", !moot.contains(&"--piece")),
            ("--base", self.base.is_none() && (has_numbers || !moot.contains(&"--base"))),
            ("--block", self.block.is_empty()),
            ("--wrap", self.wrap.is_none()),
        ];
        for (number, title) in &file.titles {
            if let Some(option) =
                grid_options(title).iter().find(|&&one| missing.contains(&(one, true)))
            {
                reject!(
                    "{name}: line {number}: {} seems to say what only {option} can; give {option}, or remove the line",
                    quoted(title.trim())
                );
            }
        }
        file.notes.iter().for_each(|note| output::note(format_args!("note: {name}: {note}")));
        Ok(file.grid.into())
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
        let moot = (!ends.iter().any(is_numbers)).then_some("--base");
        self.read_for(Letters::among(ends), Vec::from_iter(moot))
    }

    /// The same for a table, which may have a column for the piece.
    pub fn read_with(&self, letters: Letters, has_piece_column: bool) -> Result<leapers::Setting> {
        self.read_for(letters, Vec::from_iter(has_piece_column.then_some("--piece")))
    }

    fn read_for(&self, letters: Letters, mut moot: Vec<&str>) -> Result<leapers::Setting> {
        if self.rules.wall.is_some() && !self.board.as_deref().is_some_and(is_grid_file) {
            reject!("--wall names the blocked characters of a grid file, but the board is none");
        }
        let (piece, rules) =
            (self.piece.as_deref().map(str::parse).transpose().at("--piece")?, self.rules.read()?);
        moot.extend(piece.is_some().then_some("--piece"));
        let board = self
            .board
            .as_deref()
            .map(|board| self.rules.read_board(board, letters, &moot))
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
    /// The start and the target as they were written.
    pub ends: [Place; 2],
    pub progress: Progress,
}

impl Asked {
    /// Whether the start was a chess name.
    pub fn is_named(&self) -> bool {
        self.ends[0].is_name()
    }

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
        let progress = Progress::default();
        Ok(Asked { solver: solver.with_progress(&progress), from, to, ends, progress })
    }
}
