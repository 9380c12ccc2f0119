//! The published names of columns, for the command's tables and Python's data frames alike.
//!
//! A name is looked up here and never interpreted: one that is not listed is [`Column::Unknown`].
//! docs/FILES.md gives the same list.

use super::OptionName;

/// A part of a query. One column gives it whole, or two give a number each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// The piece, or its two leaps.
    Piece,
    /// The board, or its width and height.
    Board,
    /// The square where the piece starts.
    Start,
    /// The square that it must reach.
    Target,
}

/// What a column's name says that it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Column {
    /// A whole part, such as `zebra` or `h8`.
    Whole(Part),
    /// The first (0) or the second (1) number of a part: a or b, width or height, x or y.
    Half(Part, usize),
    /// It is named after this option, which serves all rows and which no column can give.
    Option(OptionName),
    /// A label or an expected answer, which is never read.
    Ignored,
    /// Its name is not listed.
    Unknown,
}

/// The words for the two ends. Each names a column alone, or before or after an axis.
const STARTS: [&str; 5] = ["from", "start", "source", "src", "origin"];
const TARGETS: [&str; 8] = ["to", "target", "end", "goal", "dest", "destination", "dst", "finish"];

/// What may follow the word for an end, as in `from_square`.
const NOUNS: [&str; 6] = ["", "square", "sq", "position", "pos", "cell"];

/// The words for the axes, each with its place in `x,y`.
const AXES: [(&str, usize); 5] = [("x", 0), ("y", 1), ("col", 0), ("column", 0), ("row", 1)];

impl Part {
    /// Every part, in the order of a query.
    pub const ALL: [Self; 4] = [Self::Piece, Self::Board, Self::Start, Self::Target];

    /// What a message calls it.
    pub fn word(self) -> &'static str {
        ["piece", "board", "start", "target"][self as usize]
    }

    /// The usual names of its two numbers.
    pub fn halves(self) -> [&'static str; 2] {
        [["a", "b"], ["width", "height"], ["from_x", "from_y"], ["to_x", "to_y"]][self as usize]
    }
}

impl Column {
    /// Looks a name up. Letter case, blanks, `_`, `-` and `.` do not count.
    pub fn named(name: &str) -> Self {
        use Part::*;
        match Self::key(name).as_str() {
            "piece" => Self::Whole(Piece),
            "a" => Self::Half(Piece, 0),
            "b" => Self::Half(Piece, 1),
            "board" | "n" => Self::Whole(Board),
            "width" => Self::Half(Board, 0),
            "height" => Self::Half(Board, 1),
            "c1" => Self::Half(Start, 0),
            "r1" => Self::Half(Start, 1),
            "c2" | "gx" | "ex" => Self::Half(Target, 0),
            "r2" | "gy" | "ey" => Self::Half(Target, 1),
            "block" | "blocks" | "blocked" | "blockedsquares" => Self::Option(OptionName::Block),
            "wall" | "walls" => Self::Option(OptionName::Wall),
            "wrap" | "wrapped" | "wrapx" | "wrapy" => Self::Option(OptionName::Wrap),
            "base" => Self::Option(OptionName::Base),
            "" | "id" | "index" | "line" | "case" | "test" | "no" => Self::Ignored,
            "distance" | "expected" | "answer" | "result" | "moves" | "steps" => Self::Ignored,
            // pandas calls a column that had no name `Unnamed: 0`.
            key if key.starts_with("unnamed:") || ends_in_id(name) => Self::Ignored,
            key => square(key).or_else(|| coordinate(key)).unwrap_or(Self::Unknown),
        }
    }

    /// A name in small letters, without the characters that do not count.
    pub fn key(name: &str) -> String {
        let is_filler = |c: char| c.is_whitespace() || "_-.\u{feff}\u{200b}".contains(c);
        name.to_lowercase().replace(is_filler, "")
    }

    /// The part of a query that the column gives, wholly or in half.
    pub fn part(self) -> Option<Part> {
        match self {
            Self::Whole(part) | Self::Half(part, _) => Some(part),
            Self::Option(_) | Self::Ignored | Self::Unknown => None,
        }
    }
}

/// The end that a word such as `from` or `goal` stands for.
fn end(word: &str) -> Option<Part> {
    let start = STARTS.contains(&word).then_some(Part::Start);
    start.or(TARGETS.contains(&word).then_some(Part::Target))
}

/// A name such as `to` or `from_square`.
fn square(key: &str) -> Option<Column> {
    NOUNS.iter().find_map(|noun| end(key.strip_suffix(noun)?)).map(Column::Whole)
}

/// A name such as `x`, `start_row`, `sx` or `y2`.
fn coordinate(key: &str) -> Option<Column> {
    AXES.into_iter().find_map(|(axis, half)| {
        // `s` and `t` stand only before an axis, since `rows` and `cols` are a board's sides.
        let part = match (key.strip_suffix(axis), key.strip_prefix(axis)) {
            (Some("s" | "1"), _) | (_, Some("1")) => Part::Start,
            (Some("" | "t" | "2"), _) | (_, Some("2")) => Part::Target,
            (before, after) => end(before.or(after)?)?,
        };
        Some(Column::Half(part, half))
    })
}

/// Whether the last word of a name is `id`, as in `test_id` or `caseID` but not in `grid`.
fn ends_in_id(name: &str) -> bool {
    match *name.trim().as_bytes() {
        [.., before, first @ (b'i' | b'I'), b'd' | b'D'] => {
            b" _-.".contains(&before) || before.is_ascii_lowercase() && first == b'I'
        }
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::Column::*;
    use super::Part::*;
    use super::*;

    #[test]
    fn names_are_looked_up_and_not_guessed() {
        let lists = [
            (Whole(Start), "from,Start,from_square,origin pos"),
            (Whole(Target), "to,GOAL,end cell,destination"),
            (Half(Start, 0), "from_x,x1,sx,c1,Start Col,x-start"),
            (Half(Start, 1), "from.y,y1,sy,r1,start_row"),
            (Half(Target, 0), "x,to_x,x2,tx,gx,ex,c2,col,column"),
            (Half(Target, 1), "y,y_goal,y2,ty,gy,ey,r2,row"),
            (Option(OptionName::Block), "block,Blocked squares"),
            (Ignored, ",id,test_id,Case ID,caseId,No.,expected,Unnamed: 0"),
            (Unknown, "grid,GRID,valid,rows,cols,xs,s,square,grow,wall_time,Base camp,holes"),
        ];
        for (column, names) in lists {
            names.split(',').for_each(|name| assert_eq!(Column::named(name), column, "{name}"));
        }
    }
}
