//! A k-d tree, so that a search can dismiss a whole rectangle of squares at once.

use crate::board::Rect;
use crate::square::Point;

/// The most squares in a branch that is not halved.
const LEAF: usize = 8;

/// Squares, each with a value.
#[derive(Debug)]
pub struct Tree<T> {
    items: Vec<(Point, T)>,
    /// The bounds of each branch, by its number.
    rects: Vec<Rect>,
}

/// A stretch of a tree's items.
#[derive(Clone, Copy)]
pub struct Branch {
    /// Below [`Tree::branches`].
    pub number: usize,
    first: usize,
    end: usize,
}

impl Branch {
    /// `None` for a leaf.
    pub fn halves(self) -> Option<[Self; 2]> {
        let Self { number, first, end } = self;
        let middle = first.midpoint(end);
        (end - first > LEAF).then_some([
            Self { number: 2 * number + 1, first, end: middle },
            Self { number: 2 * number + 2, first: middle, end },
        ])
    }

    pub fn indices(self) -> std::ops::Range<usize> {
        self.first..self.end
    }
}

impl<T> Tree<T> {
    pub fn new(items: Vec<(Point, T)>) -> Self {
        let branches = 2 * items.len().div_ceil(LEAF).next_power_of_two();
        let mut tree = Self { items, rects: vec![Rect::of(Point::default()); branches] };
        if let Some(root) = tree.root() {
            tree.arrange(root);
        }
        tree
    }

    fn arrange(&mut self, branch: Branch) {
        let items = &mut self.items[branch.indices()];
        let rect = items.iter().fold(Rect::of(items[0].0), |rect, item| rect.including(item.0));
        self.rects[branch.number] = rect;
        let Some(halves) = branch.halves() else { return };
        let middle = halves[0].indices().len();
        if rect.width() >= rect.height() {
            items.select_nth_unstable_by_key(middle, |item| item.0.x);
        } else {
            items.select_nth_unstable_by_key(middle, |item| item.0.y);
        }
        halves.into_iter().for_each(|half| self.arrange(half));
    }

    /// `None` if the tree is empty.
    pub fn root(&self) -> Option<Branch> {
        (!self.items.is_empty()).then_some(Branch { number: 0, first: 0, end: self.items.len() })
    }

    pub fn branches(&self) -> usize {
        self.rects.len()
    }

    pub fn rect(&self, branch: Branch) -> Rect {
        self.rects[branch.number]
    }

    pub fn items(&self) -> &[(Point, T)] {
        &self.items
    }

    /// The squares that pass `test` as rectangles of their own. If a square passes, so must every
    /// rectangle that holds it.
    pub fn passing(&self, mut test: impl FnMut(Rect) -> bool) -> impl Iterator<Item = Point> {
        let (mut waiting, mut leaf) = (Vec::from_iter(self.root()), 0..0);
        std::iter::from_fn(move || {
            loop {
                let mut squares = leaf.by_ref().map(|index: usize| self.items[index].0);
                if let Some(square) = squares.find(|&square| test(Rect::of(square))) {
                    return Some(square);
                }
                let branch = waiting.pop()?;
                if test(self.rect(branch)) {
                    match branch.halves() {
                        Some(halves) => waiting.extend(halves),
                        None => leaf = branch.indices(),
                    }
                }
            }
        })
    }
}

impl FromIterator<Point> for Tree<()> {
    fn from_iter<I: IntoIterator<Item = Point>>(squares: I) -> Self {
        Self::new(squares.into_iter().map(|square| (square, ())).collect())
    }
}
