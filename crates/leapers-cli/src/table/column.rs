//! What a column's name says that it holds.

/// A part of a query. Each is one column, or two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Piece,
    Board,
    Start,
    Target,
}

impl Part {
    pub const ALL: [Self; 4] = [Self::Piece, Self::Board, Self::Start, Self::Target];

    pub fn word(self) -> &'static str {
        ["piece", "board", "start", "target"][self as usize]
    }

    pub fn halves(self) -> [&'static str; 2] {
        [["a", "b"], ["width", "height"], ["from_x", "from_y"], ["to_x", "to_y"]][self as usize]
    }

    pub fn option(self) -> &'static str {
        ["--piece", "--board", "--from", ""][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Column {
    Whole(Part),
    /// The first (0) or the second (1) number of a part.
    Half(Part, usize),
    /// It is named after an option that no column can give, and so must be empty.
    Option,
    Ignored,
    /// Ignored if it holds text; if it holds numbers, it may be a misnamed field.
    Unknown,
}

/// What may stand before or after `x`, `y`, `col` and `row`.
const STARTS: [&str; 6] = ["from", "start", "source", "src", "s", "1"];
const TARGETS: [&str; 10] =
    ["", "to", "target", "end", "goal", "dest", "destination", "dst", "t", "2"];

impl Column {
    pub fn named(name: &str) -> Self {
        use Part::*;
        match plain(name).as_str() {
            "piece" => Self::Whole(Piece),
            "a" => Self::Half(Piece, 0),
            "b" => Self::Half(Piece, 1),
            "board" | "n" => Self::Whole(Board),
            "width" => Self::Half(Board, 0),
            "height" => Self::Half(Board, 1),
            "from" | "start" => Self::Whole(Start),
            "to" | "target" | "end" => Self::Whole(Target),
            "base" | "wall" | "walls" => Self::Option,
            "wrap" | "wrapped" | "wrapping" | "torus" | "topology" => Self::Option,
            "block" | "blocks" | "blocked" | "obstacle" | "obstacles" => Self::Option,
            "" | "id" | "index" | "line" | "distance" => Self::Ignored,
            // What pandas calls a column that had no name.
            other if other.starts_with("unnamed:") => Self::Ignored,
            other => Self::coordinate(other).unwrap_or(Self::Unknown),
        }
    }

    fn coordinate(name: &str) -> Option<Self> {
        [("x", 0), ("y", 1), ("col", 0), ("column", 0), ("row", 1)].into_iter().find_map(
            |(axis, half)| {
                // Not `cols` or `rows`, which are sides.
                let after = || name.strip_prefix(axis).filter(|end| !matches!(*end, "s" | "t"));
                match name.strip_suffix(axis).or_else(after)? {
                    end if STARTS.contains(&end) => Some(Self::Half(Part::Start, half)),
                    end if TARGETS.contains(&end) => Some(Self::Half(Part::Target, half)),
                    _ => None,
                }
            },
        )
    }

    /// The columns of a header, in which a name may take its meaning from the others.
    pub fn all_named(names: &[String]) -> Vec<Self> {
        let has = |wanted: &str| names.iter().any(|name| plain(name) == wanted);
        let mut columns: Vec<_> = names.iter().map(|name| Self::named(name)).collect();
        let is_x = |column: &&Self| {
            matches!(column, Self::Whole(Part::Target) | Self::Half(Part::Target, 0))
        };
        let has_other_x = columns.iter().filter(is_x).count() > 1 && !names.contains(&"Y".into());
        let (has_x, has_row, has_col) = (has("x"), has("row"), has("col") || has("column"));
        for (column, name) in columns.iter_mut().zip(names) {
            match (name.as_str(), plain(name).as_str()) {
                // What R calls a column that had no name.
                ("X" | "X.1", _) if has_other_x => *column = Self::Ignored,
                // What pandas and R call the second of two columns with one name.
                ("x.1" | "y.1" | "X.1" | "Y.1", _) if has_x => {
                    *column = Self::named(&name[..1]);
                }
                // Alone, it numbers the table's own rows or columns.
                (_, "row" | "col" | "column") if has_row != has_col => *column = Self::Unknown,
                _ => {}
            }
        }
        columns
    }

    pub fn part(self) -> Option<Part> {
        match self {
            Self::Whole(part) | Self::Half(part, _) => Some(part),
            Self::Option | Self::Ignored | Self::Unknown => None,
        }
    }
}

/// A name without what does not count in it.
pub fn plain(name: &str) -> String {
    let is_filler = |c: char| c.is_whitespace() || "_-.\u{feff}\u{200b}".contains(c);
    name.to_lowercase().replace(is_filler, "")
}
