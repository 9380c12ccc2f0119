//! What the legend has to explain.

use super::mark::ems;
use super::style::Style;
use crate::answer::in_words;
use crate::picture::Picture;
use crate::picture::drawn_route::{Passed, Solution};
use crate::picture::squares::{BLOCKED, ColourGrid, DARK_SQUARE, Lattice, Scale, UNREACHABLE};
use crate::square::Point;
use crate::{Parity, View};

/// More starts, or targets, than this are marked only where each square is drawn by itself.
pub const MOST_ENDS_ENLARGED: usize = 50;

/// In ems: a key's symbol with the space after it, and the space between keys.
pub const SYMBOL: f32 = 1.6;
pub const GAP: f32 = 1.3;

/// What the squares hold, found once for all the sizes that are tried.
pub struct Contents {
    pub scale: Option<Scale>,
    pub lattice: Option<Lattice>,
    /// The greatest distance, or the length of the route.
    pub greatest: u64,
    blocked: bool,
    hidden: bool,
    unreachable: bool,
    unreachable_on_lattice: bool,
    passes_squares: bool,
}

impl Contents {
    pub fn new(picture: &Picture, grid: &ColourGrid) -> Self {
        let moves = picture.route.as_ref().map_or(&[][..], |route| route.moves());
        let (lattice, unreachable) =
            (grid.scale.and_then(|_| Lattice::of(grid)), grid.has(UNREACHABLE));
        let on_lattice = |lattice: Lattice| {
            let mut rows = (0..).zip(grid.rows());
            rows.any(|(y, codes)| lattice.in_row(y, codes).any(|code| code == UNREACHABLE))
        };
        let passed = moves.iter().filter_map(|played| played.passed(picture.solver.graph()));
        Self {
            scale: grid.scale,
            lattice,
            greatest: grid.scale.map_or(moves.len() as u64, |scale| scale.most),
            blocked: grid.has(BLOCKED),
            hidden: grid.has(DARK_SQUARE),
            unreachable,
            unreachable_on_lattice: unreachable && lattice.is_some_and(on_lattice),
            passes_squares: picture.map.is_none() && { passed }
                .any(|passed| !matches!(passed, Passed::Ride { repeats: 1, .. })),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Symbol {
    Start,
    Target,
    /// A square that a ride or a lame leap goes through.
    Passed,
    Blocked,
    Unreachable,
    Hidden,
    JoinedEdge,
}

/// One entry of the legend. Without a symbol it is a remark.
pub struct Key {
    pub symbol: Option<Symbol>,
    pub words: String,
}

impl Key {
    pub fn ems(&self) -> f32 {
        self.symbol.map_or(0.0, |_| SYMBOL) + ems(&self.words) + GAP
    }
}

/// The starts, or the targets, that get a mark.
pub fn marked(picture: &Picture, ends: &[Point], style: Style) -> impl Iterator<Item = Point> {
    let has_room = style.detailed || ends.len() <= MOST_ENDS_ENLARGED;
    let ends = if has_room { ends } else { &[] };
    ends.iter().copied().filter(|&end| picture.rect.contains(end))
}

pub fn keys(picture: &Picture, contents: &Contents, style: Style) -> Vec<Key> {
    let view = picture.view();
    // Spreading covers the squares between the lattice's, which parity is all that hides.
    let hiding = View { parity: view.parity.filter(|_| !style.spread), ..view };
    let unreachable =
        if style.spread { contents.unreachable_on_lattice } else { contents.unreachable };
    let [has_start, has_target] =
        picture.ends().map(|ends| marked(picture, ends, style).next().is_some());
    let solution = picture.route.as_ref().map(|route| &route.solution);
    let hidden = hidden_words(hiding).filter(|_| contents.hidden);
    let symbols = [
        (Symbol::Start, "start", has_start),
        (Symbol::Target, "target", has_target),
        (Symbol::Passed, "passed through", contents.passes_squares && style.detailed),
        (Symbol::Blocked, "blocked", contents.blocked),
        (Symbol::Unreachable, "unreachable", unreachable),
        (Symbol::Hidden, hidden.as_deref().unwrap_or(""), hidden.is_some()),
        (Symbol::JoinedEdge, "joined edges", super::joined_edges(picture).contains(&true)),
    ];
    let symbols = symbols.into_iter().filter(|&(.., wanted)| wanted);
    let mut keys: Vec<_> = symbols
        .map(|(symbol, words, _)| Key { symbol: Some(symbol), words: words.into() })
        .collect();
    let remark = match (contents.lattice.filter(|_| style.spread), view.parity) {
        (Some(_), Some(Parity::Even)) => Some("even distances only, enlarged".into()),
        (Some(_), Some(Parity::Odd)) => Some("odd distances only, enlarged".into()),
        (Some(lattice), None) => {
            Some(format!("1 square in {} reached, enlarged", lattice.density()))
        }
        // The usual title would have said so.
        (None, _) if matches!(solution, Some(Solution::Impossible)) && picture.title.is_some() => {
            Some("there is no route".into())
        }
        (None, _) => None,
    };
    keys.extend(remark.map(|words| Key { symbol: None, words }));
    keys
}

fn hidden_words(view: View) -> Option<String> {
    let other = view.parity.map(|parity| if parity == Parity::Even { "odd" } else { "even" });
    match (other, view.moves.map(in_words)) {
        (Some(other), Some(moves)) => Some(format!("{other}, or not within {moves}")),
        (Some(other), None) => Some(format!("{other} distance")),
        (None, Some(moves)) => Some(format!("not within {moves}")),
        (None, None) => None,
    }
}

/// Breaks the legend into lines of at most `width` ems.
pub fn lines(keys: Vec<Key>, width: f32) -> Vec<Vec<Key>> {
    let mut lines: Vec<Vec<Key>> = Vec::new();
    for key in keys {
        match lines.last_mut() {
            Some(line) if line.iter().map(Key::ems).sum::<f32>() + key.ems() - GAP <= width => {
                line.push(key);
            }
            _ => lines.push(vec![key]),
        }
    }
    lines
}

/// The height of the colour bar with its heading, beside squares of this height.
pub fn bar_height(plot: f32, font: f32) -> f32 {
    plot.clamp(7.0 * font, 32.0 * font)
}
