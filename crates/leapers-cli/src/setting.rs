//! From options to the library's setting.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use leapers::notation::{Legend, Letters, Place, is_file_name, places};
use leapers::{Board, Method, Progress, Shape, Solver, Square, big};
use serde_json::Value;

use crate::args::{Question, Rules, Setting};
use crate::failure::{At, Result, reject};
use crate::{json, output};

/// Whether a `--board` names a grid file, or `-` for a grid on standard input.
pub fn is_grid_file(board: &Path) -> bool {
    board.to_str().is_none_or(|text| text == "-" || is_file_name(text, Path::exists))
}

/// Prints the setting's note, if its files had text that was passed over.
pub fn print_note(setting: &leapers::Setting, start: impl Display) {
    if let Some(note) = setting.note(start) {
        output::note(format_args!("note: {note}"));
    }
}

impl Rules {
    pub fn method(&self) -> Result<Method> {
        Ok(self.method.parse()?)
    }

    /// The setting with neither a piece nor a board.
    pub fn read(&self) -> Result<leapers::Setting> {
        let mut setting = leapers::Setting {
            base: self.base,
            wrap: self.wrap.as_deref().map(str::parse).transpose().at("--wrap")?,
            method: self.method()?,
            ..leapers::Setting::default()
        };
        for text in &self.block {
            match places(text) {
                Err(_) if is_file_name(text, Path::exists) => {
                    let file = File::open(text).at(text).at("--block")?;
                    setting.add_block_file(file, text).at("--block")?;
                }
                squares => setting.blocks.extend(squares.at("--block")?),
            }
        }
        Ok(setting)
    }

    /// Gives a setting the grid in a file, in which these letters may be asked for.
    fn read_grid(
        &self,
        path: &Path,
        mut letters: Letters,
        setting: &mut leapers::Setting,
    ) -> Result<()> {
        let (name, reader): (_, Box<dyn Read>) = match path.to_string_lossy() {
            name if name == "-" => ("standard input".into(), Box::new(io::stdin())),
            name => (name, Box::new(File::open(path).at(path.display())?)),
        };
        if let (Letters::Named(ends), Letters::Named(blocks)) =
            (&mut letters, Letters::among(&setting.blocks))
        {
            ends.extend(blocks);
        }
        let legend = Legend { wall: self.wall.clone(), letters };
        setting.set_grid(legend.read_file(reader).at(&name)?, &name);
        Ok(())
    }

    /// A grid for a survey, which has pieces of its own and names no square.
    pub fn read_surveyed_grid(&self, path: &Path) -> Result<Board> {
        let mut setting = leapers::Setting { piece: Some(Default::default()), ..self.read()? };
        self.read_grid(path, Letters::default(), &mut setting)?;
        setting.admit([])?;
        setting.remarks.notes().iter().for_each(|note| output::note(format_args!("note: {note}")));
        Ok(setting.board.unwrap_or(Shape::PLANE.into()))
    }
}

impl Setting {
    /// The library's setting. Its grid, if it has one, is yet to be admitted for a question.
    pub fn read(&self, letters: Letters) -> Result<leapers::Setting> {
        let piece = self.piece.as_deref().map(str::parse).transpose().at("--piece")?;
        let mut setting = leapers::Setting { piece, ..self.rules.read()? };
        match self.board.as_deref() {
            Some(path) if is_grid_file(path) => {
                self.rules.read_grid(path, letters, &mut setting)?
            }
            _ if self.rules.wall.is_some() => {
                reject!("--wall names the blocked characters of a grid file, but the board is none")
            }
            Some(text) => {
                setting.board = Some(text.to_string_lossy().parse::<Shape>().at("--board")?.into())
            }
            None => {}
        }
        Ok(setting)
    }

    /// The solver for a question about these squares.
    pub fn solver(&self, places: &[&Place], progress: &Progress) -> Result<big::Solver> {
        let places: Vec<_> = places.iter().copied().cloned().collect();
        let setting = self.read(Letters::among(&places))?;
        setting.admit(&places)?;
        print_note(&setting, Vec::from_iter(places.iter().map(Place::to_string)).join(" "));
        Ok(setting.solver(&places)?.with_progress(progress))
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
        let setting = self.setting.read(Letters::among(&ends))?;
        let (solver, [from, to]) = setting.pose(&ends)?;
        print_note(&setting, &ends[0]);
        let progress = Progress::default();
        Ok(Asked { solver: solver.with_progress(&progress), from, to, ends, progress })
    }
}
