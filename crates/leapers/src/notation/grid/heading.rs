//! What stands above a grid's rows: a title, its size, a table's labels or a Moving AI header.
//!
//! The first lines vote on the alphabet and the width. Any line that is not plainly one of those
//! four things is a row, so a faulty first row is an error like any other.

use std::cmp::Reverse;

use super::form::{Form, Sample};
use super::labels::{labels_columns, labels_rows};
use super::legend::{Alphabet, Key, Legend};
use super::line::{Line, SAMPLE_WIDTH, head};
use super::row::Row;
use super::statement::size;
use crate::Result;
use crate::error::{quoted, refuse};
use crate::notation::board::refuse_fen;
use crate::notation::text::{Separator, Skipped, has_date, is_blank, refuse_markdown, shown};

/// The lines that are looked at, not counting blank ones.
pub const SAMPLE_LINES: usize = 32;

pub struct Heading<'a> {
    pub key: Key<'a>,
    pub form: Form,
    pub width: usize,
    /// Whether each row begins with a label.
    pub labelled: bool,
    /// The number of its last line.
    pub end: u64,
    pub skipped: Skipped,
    /// The lines that may give the grid's size, or the meaning of its marks.
    pub statements: Vec<(u64, String)>,
}

impl<'a> Heading<'a> {
    /// Finds the heading in the first lines of a file.
    pub fn find(legend: &'a Legend, text: &[u8]) -> Result<Self> {
        let lines: Vec<_> = (1..)
            .zip(text.split_inclusive(|&byte| byte == b'\n'))
            .filter(|(_, text)| {
                !is_blank(text) && !text.iter().all(|byte| b",;\t \"\n".contains(byte))
            })
            .map(|(number, text)| Line::new(number, text, legend))
            .take(SAMPLE_LINES)
            .collect();
        lines.iter().take(1).try_for_each(|line| refuse_fen(&line.statement().1))?;
        let map_header = moving_ai_header(&lines)?;
        let body = &lines[map_header..];
        if legend.wall.is_none() {
            body.iter().try_for_each(|line| refuse_markdown(line.text).map_err(line.place()))?;
        }
        let titles = body.iter().take_while(|line| line.has_word).count();
        let form = Form::of(legend, &sample(body, text, lines.len() < SAMPLE_LINES))?;
        let mut rows: Vec<_> = body.iter().map(|line| form.row(line.text)).collect();
        let labels = (1..rows.len().min(titles + 2)).find(|&next| {
            labels_rows(&body[next - 1], &rows[next - 1], &body[next], &rows[next..])
        });
        let voters = labels.unwrap_or(0);
        if labels.is_some() {
            rows[voters..].iter_mut().for_each(|row| row.drop_label());
        }

        let key = |alphabet| Key { legend, alphabet };
        let votes = |alphabet| {
            let is_read = |row: &&Row| is_mostly(row, |cell| key(alphabet).reads(cell));
            rows[voters..].iter().filter(is_read).count()
        };
        let key = key(match map_header {
            1.. => Alphabet::MovingAi,
            0 if votes(Alphabet::Digits) > votes(Alphabet::Marks) => Alphabet::Digits,
            0 => Alphabet::Marks,
        });
        let Some(width) = usual_width(&body[voters..], &rows[voters..], key) else {
            return no_grid(body, key);
        };
        let (header, labelled) = (&lines[..map_header], labels.is_some());
        let statements = header.iter().map(Line::statement).collect();
        let (end, skipped) = (header.last().map_or(0, |line| line.number), Skipped::default());
        let mut heading = Self { key, form, width, labelled, end, skipped, statements };
        for next in (1..rows.len()).filter(|_| header.is_empty()) {
            let (line, row) = (&body[next - 1], &rows[next - 1]);
            if labels == Some(next) {
                heading.pass_labels(line);
                return Ok(Self { end: line.number, ..heading });
            } else if !heading.take(line, row, &body[next], &rows[next]).map_err(line.place())? {
                break;
            }
        }
        Ok(heading)
    }

    /// Takes a line into the heading, unless the rows begin with it.
    fn take(&mut self, line: &Line, row: &Row, next_line: &Line, next: &Row) -> Result<bool> {
        let is_clean = row.width() == self.width && row.squares().all(|cell| self.key.reads(cell));
        if line.is_remark {
            self.pass_labels(line);
        } else if next_line.has_word && self.may_be_truth_values(line, next) {
            return Ok(false);
        } else if row.cells.len() == self.width && labels_columns(row, next) {
            self.pass_labels(line);
        } else if size(line.text).is_some() && !may_be_digits(line, is_clean, next_line) {
            self.statements.push(line.statement());
        } else if line.has_word
            && [row.cells.len(), next.cells.len()] == [1; 2]
            && row.width() == self.width
            && !has_date(head(line.text))
        {
            if self.is_drawn(row, next_line, next) {
                return Ok(false);
            }
            refuse!(
                Invalid,
                "{} may be a title or a row, since it is as wide as the grid; remove it if it is a title, or write its squares like the others",
                shown(line.text)
            );
        } else if (line.has_word || !is_clean && self.is_tag_or_rule(line))
            && !self.may_be_row(line, row)
        {
            self.skipped.push(line.number, line.text);
            self.statements.push(line.statement());
        } else {
            return Ok(false);
        }
        self.end = line.number;
        Ok(true)
    }

    fn pass_labels(&mut self, line: &Line) {
        self.skipped.push(line.number, line.text);
        // A title may happen to have as many words as the grid has columns.
        self.statements.extend(line.has_word.then(|| line.statement()));
    }

    /// Whether a line with no word is a tag such as `Q1`, or the rule under a title.
    fn is_tag_or_rule(&self, line: &Line) -> bool {
        let text = line.text.trim_ascii();
        text.len() == 2 && is_tag(text) && self.width > 2 || self.end > 0 && is_rule(text)
    }

    /// Whether a line that spells a word is yet made of squares like those below it.
    fn is_drawn(&self, row: &Row, next_line: &Line, next: &Row) -> bool {
        let below: Vec<_> = next.squares().take(SAMPLE_WIDTH).collect();
        is_mostly(row, |cell| self.key.expects(cell) || below.contains(&cell))
            || self.key.legend.wall.is_some() && next_line.has_word && next.width() == self.width
    }

    /// Above a row of `True` and `False`, words do not make a title.
    fn may_be_truth_values(&self, line: &Line, next: &Row) -> bool {
        let text = line.statement().1.to_lowercase();
        let is_one_slip = self.width == 1 && text.trim().len() <= "false".len() + 2;
        next.cells.iter().all(|cell| self.key.reads(cell))
            && (is_one_slip || text.contains("true") || text.contains("false"))
    }

    /// Whether a line with a word in it may still be a faulty row.
    fn may_be_row(&self, line: &Line, row: &Row) -> bool {
        let width = row.width();
        if self.key.legend.wall.is_some() && row.cells.len() == 1 {
            return self.width == 1 && width == 1;
        }
        // A word's own letters do not count as squares.
        let is_mark =
            |cell: &[u8]| self.key.reads(cell) && !matches!(cell, [] | [b'A'..=b'Z' | b'a'..=b'z']);
        let holds_row = |cell: &&[u8]| {
            cell.len() == self.width && cell.len() > 2 && cell.chunks(1).all(is_mark)
        };
        let marks = row.squares().filter(|cell| is_mark(cell)).count();
        !has_date(head(line.text))
            && (2 * marks > width
                || width == self.width && 2 * marks == width
                || row.cells.iter().any(holds_row))
    }
}

/// The lines that are surely rows, by which their form is judged.
fn sample<'a>(body: &[Line<'a>], text: &[u8], is_whole: bool) -> Sample<'a> {
    let has_title = body.first().is_some_and(|line| line.has_word);
    let rows = body.iter().filter(|line| !line.has_word || line.has_truth_values());
    let mut lines = rows.map(|line| line.text).peekable();
    lines.next_if(|text| has_title && is_rule(text.trim_ascii()));
    lines.next_if(|text| size(text).is_some());
    lines.next_if(|text| Row::whole(text, &[Separator::BLANKS]).cells.into_iter().all(is_tag));
    let lines: Vec<_> = lines.collect();
    let width = |line| Row::whole(line, &[]).width();
    let first = lines.first().copied().map(width);
    let has_blank_row = text
        .split_inclusive(|&byte| byte == b'\n')
        .any(|line| line.iter().all(|byte| b" \n".contains(byte)) && Some(line.len() - 1) == first);
    Sample { lines, has_blank_row, is_whole }
}

/// Whether the text is a letter and a number, such as `Q1` or `V12`.
fn is_tag(text: &[u8]) -> bool {
    matches!(text, [b'A'..=b'Z' | b'a'..=b'z', b'1'..=b'9', rest @ ..] if rest.iter().all(u8::is_ascii_digit))
}

fn is_rule(text: &[u8]) -> bool {
    text.len() > 2 && text.iter().all(|byte| b"=-".contains(byte))
}

/// The number of lines in a Moving AI map's header, or 0.
fn moving_ai_header(lines: &[Line]) -> Result<usize> {
    let lines: Vec<_> = lines.iter().map(|line| line.statement().1.to_lowercase()).collect();
    let Some(end) = lines.iter().position(|line| line.trim() == "map") else { return Ok(0) };
    let value = |name| lines[..end].iter().find_map(|line| line.trim().strip_prefix(name));
    if let Some(other) = value("type ").filter(|kind| kind.trim() != "octile") {
        refuse!(
            Invalid,
            "this Moving AI map is of the type {}, whose marks are not known; give one of the type octile",
            quoted(other.trim())
        );
    }
    Ok(if value("width").or(value("height")).is_some() { end + 1 } else { 0 })
}

/// Whether one or two numbers may be a row of digits, rather than the size.
fn may_be_digits(line: &Line, is_clean: bool, next: &Line) -> bool {
    (is_clean || line.text.trim_ascii() == b"1") && next.text.iter().any(u8::is_ascii_digit)
}

fn is_mostly(row: &Row, is_wanted: impl Fn(&[u8]) -> bool) -> bool {
    let squares = || row.squares().take(SAMPLE_WIDTH);
    2 * squares().filter(|cell| is_wanted(cell)).count() > squares().count()
}

/// The commonest width of the lines that look most like rows, the first among equals.
fn usual_width(lines: &[Line], rows: &[Row], key: Key) -> Option<usize> {
    let votes: Vec<_> = lines
        .iter()
        .zip(rows)
        .filter(|(_, row)| row.squares().take(SAMPLE_WIDTH).any(|cell| key.reads(cell)))
        .map(|(line, row)| {
            let is_plain = !line.has_word && size(line.text).is_none();
            let is_read = is_mostly(row, |cell| key.reads(cell));
            (row.width(), usize::from(is_read) + usize::from(is_plain))
        })
        .collect();
    let weight =
        |width| votes.iter().filter(|vote| vote.0 == width).map(|vote| vote.1).sum::<usize>();
    votes
        .iter()
        .map(|vote| vote.0)
        .min_by_key(|&width| Reverse(weight(width)))
        .filter(|&width| weight(width) > 0)
}

fn no_grid<T>(lines: &[Line], key: Key) -> Result<T> {
    let Some(first) = lines.first() else {
        refuse!(Invalid, "no grid found: the file has no rows")
    };
    refuse!(
        Invalid,
        "no grid found: a square is {}{}, but line {} is {}{}",
        key.describe(),
        if key.legend.wall.is_none() { ", or 0 or 1" } else { "" },
        first.number,
        shown(first.text),
        key.legend.offer_walls("for other marks,")
    )
}
