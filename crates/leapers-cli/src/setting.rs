//! From options to the library's setting.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use leapers::notation::{Legend, Letters, Place, is_file_name, places};
use leapers::{Board, Method, Progress, Shape, big};

use crate::args::{Rules, Setting};
use crate::failure::{At, Result, reject};
use crate::output;

/// Whether a `--board` names a grid file, or `-` for a grid on standard input.
pub fn is_grid_file(board: &Path) -> bool {
    board.to_str().is_none_or(|text| text == "-" || is_file_name(text, Path::exists))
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

    /// The solver for a question that has only these ends.
    pub fn solver(&self, places: &[Place], progress: &Progress) -> Result<big::Solver> {
        let setting = self.read(Letters::among(places))?;
        setting.admit(places)?;
        print_note(&setting, places);
        Ok(setting.solver(places)?.with_progress(progress))
    }

    /// Refuses an output that would replace the grid or a file of blocked squares.
    pub fn protect(&self, output: Option<&Path>) -> Result<()> {
        output::protect(self.board.as_deref(), output)?;
        self.rules.block.iter().try_for_each(|text| output::protect(Some(Path::new(text)), output))
    }
}

/// Prints the setting's note, if its files had text that was passed over.
pub fn print_note(setting: &leapers::Setting, starts: &[Place]) {
    if let Some(note) = setting.note(Vec::from_iter(starts.iter().map(Place::to_string)).join(" "))
    {
        output::note(format_args!("note: {note}"));
    }
}
