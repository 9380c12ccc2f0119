//! A picture's words: its title, and the labels of its axes.

use super::Picture;
use super::drawn_route::Solution;
use crate::answer::in_words;
use crate::square::Point;
use crate::{Map, Moves, Shape, Wrap};

/// A title counts more ends than this, and does not list them.
const MOST_ENDS_LISTED: usize = 4;

impl Picture {
    /// What the picture shows, as an image is headed.
    #[doc(hidden)]
    pub fn title(&self) -> String {
        self.title.clone().filter(|title| !title.is_empty()).unwrap_or_else(|| self.description())
    }

    pub(super) fn description(&self) -> String {
        let (piece, board) = (piece_words(self.solver.moves()), self.board_words());
        let Some(route) = self.route.as_ref().filter(|_| self.map.is_none()) else {
            let [starts, targets] = self.ends();
            let ends = if self.map().is_some_and(Map::is_to_targets) {
                format!("to {}", self.end_words(targets, "target"))
            } else {
                format!("from {}", self.end_words(starts, "start"))
            };
            return format!("Moves of the {piece} {ends} on {board}");
        };
        let (from, to) = (self.place(route.from), self.place(route.to));
        let outcome = match &route.solution {
            Solution::Unsolved => String::new(),
            Solution::Impossible => ": no route".into(),
            Solution::Moves(moves) => format!(": {}", in_words(moves.len())),
        };
        format!("The {piece} from {from} to {to} on {board}{outcome}")
    }

    fn end_words(&self, ends: &[Point], role: &str) -> String {
        match ends {
            [end] => self.place(*end),
            [others @ .., last] if others.len() < MOST_ENDS_LISTED => {
                let others: Vec<_> = others.iter().map(|&end| self.place(end)).collect();
                format!("the nearest of {} and {}", others.join(", "), self.place(*last))
            }
            _ => format!("the nearest of {} {role}s", ends.len()),
        }
    }

    fn board_words(&self) -> String {
        let (shape, wrap) = (self.solver.board().shape(), self.solver.board().wrap());
        let sides = shape.to_string().replace('x', " × ").replace("inf", "∞");
        match (shape, wrap) {
            (Shape::PLANE | Shape::QUADRANT, _) => format!("the {shape}"),
            (_, Wrap::None) => sides,
            (_, Wrap::X | Wrap::Y) => format!("the {sides} cylinder"),
            (_, Wrap::Both) => format!("the {sides} torus"),
        }
    }

    fn place(&self, p: Point) -> String {
        self.name(p).unwrap_or_else(|| format!("({p})"))
    }

    fn name(&self, p: Point) -> Option<String> {
        self.lettered.then(|| self.solver.board().name(&p.map(Into::into))).flatten()
    }

    pub(super) fn column_label(&self, column: usize) -> String {
        let p = self.square(column, 0);
        self.name(p).map_or_else(|| p.x.to_string(), |name| name[..1].into())
    }

    /// The label of the row that is drawn `nth` from the top.
    pub(super) fn row_label(&self, nth: usize) -> String {
        let p = self.square(0, nth);
        self.name(p).map_or_else(|| p.y.to_string(), |name| name[1..].into())
    }

    /// The characters in the longest column label.
    pub(super) fn column_label_width(&self) -> usize {
        self.column_label(0).len().max(self.column_label(self.count().x - 1).len())
    }

    pub(super) fn row_label_width(&self) -> usize {
        self.row_label(0).len().max(self.row_label(self.count().y - 1).len())
    }
}

/// The piece by the name that it was given, or else by any name that it has.
fn piece_words(piece: &Moves) -> String {
    let text = piece.to_string();
    let given = Moves::named().find(|(name, _)| name.eq_ignore_ascii_case(&text));
    let known = || Moves::named().find(|(_, betza)| betza.parse().as_ref() == Ok(piece));
    match (given.or_else(known), piece.leaper()) {
        (Some((name, _)), _) => name.replace('-', " "),
        (None, Some(leaper)) => format!("({leaper}) leaper"),
        (None, None) => format!("piece “{}”", super::printable(&text)),
    }
}
