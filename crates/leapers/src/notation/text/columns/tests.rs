//! The columns beside the general readers of cells and numbers.

use fastrand::Rng;

use super::*;
use crate::Shape;
use crate::notation::{Comma, Place, integer_in, pair};

/// `#` is a number, `%` a short one, `@` a chess name, and `|` the separator.
const ROWS: [&str; 10] = [
    "#|#\n",
    "%|%|%\n",
    " #| \"#\" \n",
    "%.0|%.00|%.|-7.500e+02\n",
    "1.234567000000000000e+08|%.000000000000000000e+00\n",
    "\"a, b; \"\"c\"\"\"|#|ok\n",
    "\"#,#\"|(#, %)\n",
    "#|#||\n\n",
    "%\n%|% \n",
    "@|\"@\"\n",
];

fn spell(rng: &mut Rng, form: &str, separator: Separator) -> Vec<u8> {
    let piece = |c| match c {
        '#' => (rng.i64(1 - 10_i64.pow(18)..10_i64.pow(18)) >> rng.u32(..60)).to_string(),
        '%' => rng.i8(-9..=9).to_string(),
        '@' => format!("{}{}", rng.alphabetic(), rng.u8(1..100)),
        '|' => char::from(separator.byte()).into(),
        other => other.into(),
    };
    form.chars().map(piece).collect::<String>().into_bytes()
}

/// The cells of each line that is not empty, without the empty cells at its end.
fn lines(mut text: &[u8], separator: Separator) -> Vec<Vec<&[u8]>> {
    let mut lines = Vec::new();
    while !text.is_empty() {
        let mut cells = Vec::new();
        text = &text[separator.split(text, &mut cells).unwrap().unwrap()..];
        lines.push(trimmed(cells));
    }
    lines.into_iter().filter(|cells| !cells.is_empty()).collect()
}

fn trimmed(mut cells: Vec<&[u8]>) -> Vec<&[u8]> {
    while cells.pop_if(|cell| cell.is_empty()).is_some() {}
    cells
}

/// Compares all that was read with the general readers, and returns the cells read as numbers.
fn compare(columns: &mut Columns, text: &[u8], counts: &[usize]) -> usize {
    let (mut numbers, mut pairs, mut read) = (Vec::new(), [Vec::new(), Vec::new()], 0);
    let mut squares = Vec::new();
    for row in 0..columns.rows() {
        let text = &text[columns.start(row)..columns.start(row + 1)];
        let mut cells = (0..).map(|column| columns.cell(row, column));
        let found = counts.iter().map(|&count| trimmed(cells.by_ref().take(count).collect()));
        let found: Vec<_> = found.filter(|cells| !cells.is_empty()).collect();
        assert_eq!(found, lines(text, columns.separator), "{}", text.escape_ascii());
        assert_eq!(count_lines(text), columns.lines() as u64);
    }
    for column in 0..counts.iter().sum::<usize>() * usize::from(columns.rows() > 0) {
        let leading = columns.integers(column, &mut numbers);
        assert_eq!(leading, numbers.iter().take_while(|&&z| z != Columns::UNREAD).count());
        columns.pairs(column, &mut pairs);
        let named = columns.names(column, [1, 1], 1, &mut squares);
        assert!(squares[..named].iter().all(|square| square[0] != Columns::UNREAD));
        for row in 0..columns.rows() {
            let cell = String::from_utf8_lossy(columns.cell(row, column));
            let mut agree = |text: &str, number: i64| {
                assert_eq!(integer_in(text, Comma::Groups), Ok(number.into()), "{cell}");
                read += 1;
            };
            if numbers[row] != Columns::UNREAD {
                agree(&cell, numbers[row]);
            } else if pairs.iter().all(|half| half[row] != Columns::UNREAD) {
                let (x, y) = pair(&cell).unwrap();
                agree(x, pairs[0][row]);
                agree(y, pairs[1][row]);
            } else if squares[row][0] != Columns::UNREAD {
                let place: Place = cell.parse().unwrap();
                assert_eq!(place.on_small(&Shape::QUADRANT.into()), Ok(squares[row].into()));
                read += 1;
            }
        }
    }
    read
}

#[test]
fn clean_rows_are_taken_and_all_that_is_taken_agrees() {
    let (mut rng, mut damaged_numbers) = (Rng::with_seed(1), 0);
    for (lanes, form) in Lanes::all().into_iter().flat_map(|it| ROWS.map(|form| (it, form))) {
        for separator in Separator::ALL {
            let mut columns = Columns { lanes, ..Columns::default() };
            let first = spell(&mut rng, form, separator);
            let counts: Vec<_> = lines(&first, separator).iter().map(Vec::len).collect();
            let numbers = form.matches(['#', '%', '@']).count() + form.matches("e+0").count()
                - form.matches("0e+00").count();

            let text: Vec<_> = (0..400).flat_map(|_| spell(&mut rng, form, separator)).collect();
            let (mut rest, mut read) = (&text[..], 0);
            while !rest.is_empty() {
                columns.split(rest, separator, &counts);
                // An empty line may be left at the end of a window.
                let taken = columns.start(columns.rows()).max(usize::from(rest[0] == b'\n'));
                assert!(taken > 0, "declined {}", rest[..40].escape_ascii());
                read += compare(&mut columns, rest, &counts);
                rest = &rest[taken..];
            }
            assert_eq!(read, 400 * numbers, "{form}");

            for _ in 0..300 {
                let mut text: Vec<_> =
                    (0..3).flat_map(|_| spell(&mut rng, form, separator)).collect();
                for _ in 0..rng.usize(1..4) {
                    let at = rng.usize(..text.len());
                    let byte = rng.choice(*b"009-+.,; \t\n\x0c\"()[e#\xff").unwrap();
                    text.splice(at..at + rng.usize(..2), [byte]);
                }
                columns.split(&text, separator, &counts);
                damaged_numbers += compare(&mut columns, &text, &counts);
            }
        }
    }
    assert!(damaged_numbers > 20_000, "{damaged_numbers}");
}
