//! From the page's fields to the library's setting.

use std::str::FromStr;

use leapers::notation::{GridFile, Legend, Letters, Place, machine_integer, places};
use leapers::{Board, Setting, Shape};
use wasm_bindgen::prelude::*;

use crate::fault::{Blame, Result};

#[wasm_bindgen]
extern "C" {
    /// The text of each field, under the name of the command's option.
    #[wasm_bindgen(typescript_type = "Record<string, string>")]
    pub type Question;

    #[wasm_bindgen(method, structural, indexing_getter)]
    fn text(this: &Question, key: &str) -> String;
}

impl Question {
    /// A blank field has no value.
    fn read<T>(&self, key: &str, parse: impl Fn(&str) -> leapers::Result<T>) -> Result<Option<T>> {
        let text = self.text(key);
        (!text.trim().is_empty()).then(|| parse(&text).blame(key)).transpose()
    }

    /// The squares of `from`, `to` or `block`, as they are written.
    pub fn places(&self, key: &str) -> Result<Vec<Place>> {
        Ok(self.read(key, places)?.unwrap_or_default())
    }

    /// The setting, whose board is tried after each field that shapes it, to find the one at fault.
    pub fn setting(&self, grid_file: Option<&[u8]>, ends: &[Place]) -> Result<Setting> {
        let mut setting = Setting {
            piece: self.read("piece", str::parse)?,
            method: self.read("method", str::parse)?.unwrap_or_default(),
            ..Setting::default()
        };
        match grid_file {
            Some(file) => setting.set_grid(self.grid(file, ends)?, &self.text("board")),
            None => setting.board = self.read("board", Shape::from_str)?.map(Board::from),
        }
        setting.board(ends).blame("board")?;
        setting.base = self.read("base", machine_integer)?;
        setting.board(ends).blame("base")?;
        setting.blocks = self.places("block")?;
        setting.board(ends).blame("block")?;
        setting.wrap = self.read("wrap", str::parse)?;
        setting.board(ends).blame("wrap")?;
        Ok(setting)
    }

    fn grid(&self, file: &[u8], ends: &[Place]) -> Result<GridFile> {
        let wall = Some(self.text("wall")).filter(|wall| !wall.is_empty());
        let named = [ends, &self.places("block")?].concat();
        let legend = Legend { wall, letters: Letters::among(&named) };
        legend.read_file(file).map_err(|error| error.at(self.text("board"))).blame("board")
    }
}
