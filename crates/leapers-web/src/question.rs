//! From the page's fields to the library's setting.

use std::str::FromStr;

use leapers::notation::{Legend, Letters, Place, machine_integer, places};
use leapers::{Board, Grid, Setting, Shape};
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

    pub fn end(&self, key: &str) -> Result<Option<Place>> {
        self.read(key, Place::from_str)
    }

    /// The setting, whose board is tried after each field that shapes it, to find the one at fault.
    pub fn setting(&self, grid: Option<Grid>, ends: &[Place]) -> Result<Setting> {
        let board = match grid {
            Some(grid) => Some(grid.into()),
            None => self.read("board", Shape::from_str)?.map(Board::from),
        };
        let mut setting = Setting {
            piece: self.read("piece", str::parse)?,
            board,
            method: self.read("method", str::parse)?.unwrap_or_default(),
            ..Setting::default()
        };
        setting.board(ends).blame("board")?;
        setting.base = self.read("base", machine_integer)?;
        setting.board(ends).blame("base")?;
        setting.blocks = self.read("block", places)?.unwrap_or_default();
        setting.board(ends).blame("block")?;
        setting.wrap = self.read("wrap", str::parse)?;
        setting.board(ends).blame("wrap")?;
        Ok(setting)
    }

    /// The grid, and notes on what was passed over. Its letters stay free when an end leaves them.
    pub fn grid(&self, file: &[u8]) -> Result<(Grid, Vec<String>)> {
        let wall = Some(self.text("wall")).filter(|wall| !wall.is_empty());
        Legend { wall, letters: Letters::Any }.read(file).blame("board")
    }
}
