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
const STARTS: [&str; 7] = ["from", "start", "source", "src", "origin", "s", "1"];
const TARGETS: [&str; 11] =
    ["", "to", "target", "end", "goal", "dest", "destination", "dst", "finish", "t", "2"];

/// The words for a board with no edges.
pub const ENDLESS: [&str; 4] = ["infinite", "endless", "unbounded", "boundless"];

/// The names that mean a square in any table. Others, such as `source`, may mean something else.
const SQUARES: [&str; 5] = ["from", "start", "to", "target", "end"];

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
            "" | "id" | "index" | "line" | "distance" => Self::Ignored,
            // What pandas calls a column that had no name.
            other if other.starts_with("unnamed:") => Self::Ignored,
            other if names_an_option(other) => Self::Option,
            other => Self::square(other).or(Self::coordinate(other)).unwrap_or(Self::Unknown),
        }
    }

    fn square(name: &str) -> Option<Self> {
        let nouns = ["square", "sq", "position", "pos", "cell"];
        match nouns.iter().find_map(|noun| name.strip_suffix(noun)).unwrap_or(name) {
            end if end.len() < 2 => None,
            end if STARTS.contains(&end) => Some(Self::Whole(Part::Start)),
            end if TARGETS.contains(&end) => Some(Self::Whole(Part::Target)),
            _ => None,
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
    pub fn all_named(names: &[String], given: &[&str]) -> Vec<Self> {
        let has = |wanted: &str| names.iter().any(|name| plain(name) == wanted);
        let mut columns: Vec<_> = names.iter().map(|name| Self::named(name)).collect();
        let count = |part| columns.iter().filter(|column| column.part() == Some(part)).count();
        let is_shared = Part::ALL.map(|part| count(part) > 1);
        let has_numbers = columns.contains(&Self::Half(Part::Target, 1));
        // Beside `to`, a start would be called `from`.
        let has_other_start = has("to") || given.contains(&Part::Start.option());
        for (column, name) in columns.iter_mut().zip(names) {
            if let Self::Whole(part @ (Part::Start | Part::Target)) = *column
                && !SQUARES.contains(&&*plain(name))
                && (is_shared[part as usize]
                    || has_numbers
                    || part == Part::Start && has_other_start)
            {
                *column = Self::Unknown;
            }
        }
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

/// Whether a name such as `Blocked squares` or `wrapX` is that of `--block`, `--wrap` or `--base`.
fn names_an_option(name: &str) -> bool {
    const BEFORE: [&str; 8] = ["", "is", "has", "board", "0", "1", "zero", "index"];
    const AFTER: [&str; 10] =
        ["", "squares", "square", "cells", "list", "edges", "mode", "x", "y", "xy"];
    let is_option = |word: &str| {
        speaks_of_blocks(word)
            || speaks_of_wrapping(word)
            || ["base", "based", "indexed"].contains(&word)
    };
    let mut rests = BEFORE.iter().filter_map(|before| name.strip_prefix(before));
    rests.any(|rest| AFTER.iter().filter_map(|after| rest.strip_suffix(after)).any(is_option))
}

/// Whether a word in small letters speaks of blocked squares.
pub fn speaks_of_blocks(word: &str) -> bool {
    const WORDS: &str =
        "block blocked obstacle avoid forbidden barrier occupied excluded wall hole pit mine";
    WORDS.split(' ').any(|known| known == word.trim_end_matches('s'))
}

/// Whether a word in small letters speaks of sides that wrap round.
pub fn speaks_of_wrapping(word: &str) -> bool {
    const WORDS: &str = "wrap wraps wrapped wrapping wraparound torus toroid toroidal cylinder cylindrical periodic topology";
    WORDS.split(' ').any(|known| known == word)
}

/// A name without what does not count in it.
pub fn plain(name: &str) -> String {
    let is_filler = |c: char| c.is_whitespace() || "_-.\u{feff}\u{200b}".contains(c);
    name.to_lowercase().replace(is_filler, "")
}
