//! One question, prepared: its solver, its board and where its ends lie.

use std::cell::OnceCell;

use leapers::notation::Place;
use leapers::{Board, Law, Shape, Square, big, limits};
use wasm_bindgen::prelude::*;

use crate::answer::Found;
use crate::fault::{Blame, Result};
use crate::question::Question;

/// A question as the library has read it. The other files add what can be asked of it.
///
/// A bad end spoils only the answers that need it, so the page can still show the board.
#[wasm_bindgen]
pub struct Page {
    pub(crate) solver: big::Solver,
    pub(crate) starts: Result<Vec<big::Square>>,
    pub(crate) targets: Result<Vec<big::Square>>,
    /// These two are found when they are first asked for.
    pub(crate) first_route: OnceCell<Result<Found>>,
    pub(crate) law: OnceCell<Result<Law>>,
    /// Whether the grid can be trusted for this question.
    admission: Result<()>,
    blocks: Vec<Place>,
    /// Whether squares are written as chess names.
    #[wasm_bindgen(readonly)]
    pub lettered: bool,
    /// What was passed over in the grid file.
    #[wasm_bindgen(readonly, getter_with_clone)]
    pub note: Option<String>,
}

#[wasm_bindgen]
impl Page {
    #[wasm_bindgen(constructor)]
    pub fn new(question: &Question, grid_file: Option<Vec<u8>>) -> Result<Self> {
        let (from, to) = (question.places("from"), question.places("to"));
        let ends: Vec<_> = [&from, &to].into_iter().flatten().flatten().cloned().collect();
        let setting = question.setting(grid_file.as_deref(), &ends)?;
        let solver = setting.solver(&ends)?;
        let board = solver.board();
        let origin = Place::Numbers(board.origin().map(Into::into));
        let from = from.map(|from| if from.is_empty() { vec![origin] } else { from });
        let start_words = from.iter().flatten().map(Place::to_string).collect::<Vec<_>>().join(" ");
        Ok(Self {
            starts: from.and_then(|from| board.locate_all(&from, "start").blame("from")),
            targets: to.and_then(|to| board.locate_all(&to, "target").blame("to")),
            first_route: OnceCell::new(),
            law: OnceCell::new(),
            admission: setting.admit(&ends).blame("board"),
            lettered: ends.iter().chain(&setting.blocks).any(Place::is_name),
            note: setting.note(start_words),
            blocks: setting.blocks,
            solver,
        })
    }

    /// The board, in the command's words.
    pub fn shape(&self) -> String {
        self.board().shape().to_string()
    }

    /// The x and y of the board's first corner, then of its last. An endless side ends out of sight.
    pub fn outline(&self) -> Vec<i64> {
        self.corners(2 * limits::VALUE).iter().flat_map(|corner| [corner.x, corner.y]).collect()
    }

    /// The same, as far as the library's maps reach.
    pub fn bounds(&self) -> Vec<i64> {
        self.outline().into_iter().map(|z| z.clamp(-limits::VALUE, limits::VALUE)).collect()
    }

    #[wasm_bindgen(js_name = rowsRunDown)]
    pub fn rows_run_down(&self) -> bool {
        self.board().rows_run_down()
    }

    /// `none`, `x`, `y` or `xy`.
    pub fn wrap(&self) -> String {
        self.board().wrap().to_string()
    }

    /// The x and y of each square that the question blocks, apart from a grid's walls.
    pub fn blocks(&self) -> Result<Vec<i64>> {
        let squares = self.board().squares_of(&self.blocks)?;
        Ok(squares.iter().flat_map(|square| [square.x, square.y]).collect())
    }

    /// Refuses a grid that the command would refuse for this question.
    pub fn admit(&self) -> Result<()> {
        self.admission.clone()
    }

    /// Where a square lies that is written in any form.
    pub fn locate(&self, text: &str) -> Result<String> {
        Ok(text.parse::<Place>()?.on_small(self.board())?.to_string())
    }
}

impl Page {
    pub(crate) fn board(&self) -> &Board {
        self.solver.board()
    }

    /// The board's first and last corner, with an endless side cut off at `far`.
    pub(crate) fn corners(&self, far: i64) -> [Square; 2] {
        let (shape, origin) = (self.board().shape(), self.board().origin());
        let first = if shape == Shape::PLANE { Square::new(-far, -far) } else { origin };
        let last = |first, side: Option<i64>| side.map_or(far, |side| first + side - 1);
        [first, Square::new(last(first.x, shape.sides().x), last(first.y, shape.sides().y))]
    }
}
