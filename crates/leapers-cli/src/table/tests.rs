//! The fast path beside the general one.

use fastrand::Rng;
use leapers::notation::text::Separator;
use leapers::notation::{Legend, Letters};
use leapers::{Board, Setting};

use super::context::{Context, Row};
use super::doubt;
use super::layout::Layout;
use super::plain::Plain;
use super::query::Query;
use super::rows::{Rows, Spot};

/// Headers, and their rows with `#` for a number, `@` for a chess name and `|` for the separator.
const TABLES: [(&str, &str); 14] = [
    ("x y", "#|#"),
    ("y x", "\"#\"| #"),
    ("a b x y", "#.0|#.00|#|#."),
    ("x y", "#.000000000000000000e+00|7.500e+02"),
    ("id x note y", "\"a, b\"|#|ok|#"),
    ("piece x y", "zebra|#|#"),
    ("piece to", "\"#,#\"|(#, #)"),
    ("piece x y", "gnu|#|# "),
    ("n x1 y1 x2 y2", "9#|#|#|#|#"),
    ("width height x y", "9#|9#|#|#"),
    ("board from to", "9x9|@|@"),
    ("from to", "@|\"@\""),
    ("from to", "S|@"),
    ("x y leaper block", "#|#|knight|NA"),
];

fn spell(rng: &mut Rng, form: &str, separator: Separator, digits: u32) -> Vec<u8> {
    let piece = |c| match c {
        '#' if digits == 1 => rng.u8(1..=9).to_string(),
        '#' => (rng.i64(-999_999_999_999_999_999..=999_999_999_999_999_999) >> rng.u32(..60))
            .to_string(),
        '@' => format!("{}{}", rng.char('a'..='h'), rng.u8(1..=8)),
        '|' => char::from(separator.byte()).into(),
        other => other.into(),
    };
    form.chars().map(piece).collect::<String>().into_bytes()
}

/// Reads a row by the general path, and teaches it to the fast one.
fn general(text: &[u8], layout: &mut Layout, context: &Context, plain: &mut Plain) -> Option<Row> {
    let mut cells = Vec::new();
    layout.split(text, &mut cells).ok()??;
    let query = Query::read(&cells, layout).ok()?;
    doubt::check_ignored(&cells, layout).ok()?;
    let posed = context.pose(&query, layout).ok()?;
    let row = context.enlist(&posed)?;
    plain.learn(&cells, &query, row, &posed.board, layout);
    Some(row)
}

#[test]
fn the_fast_path_takes_clean_rows_and_agrees_on_all_that_it_takes() {
    let legend = Legend { wall: None, letters: Letters::Any };
    let grid = format!("S........\n{}", ".........\n".repeat(8));
    let grid = Board::from(legend.read(grid.as_bytes()).unwrap().0);
    let (mut rng, mut damaged_rows) = (Rng::with_seed(1), 0);
    for (header, form) in TABLES {
        for separator in Separator::ALL {
            let has_board = header.starts_with(['n', 'w', 'b']);
            let board =
                (form.starts_with('S') || !has_board && rng.u8(..3) == 0).then(|| grid.clone());
            let is_plane = board.is_none() && !has_board;
            let setting = Setting { board, base: Some(rng.i64(0..=1)), ..Setting::default() };
            let context = Context::new(setting, None).unwrap();
            let names = header.split(' ').map(String::from).collect();
            let (mut layout, mut plain) =
                (Layout::new(separator, names, &[]).unwrap(), Plain::default());
            let (mut is_taught, digits) =
                (false, if is_plane && !form.contains("#.") { 18 } else { 1 });
            for round in 0..600 {
                let mut text = spell(&mut rng, form, separator, digits);
                let is_damaged = round >= 20;
                for _ in 0..if is_damaged { rng.usize(1..3) } else { 0 } {
                    let at = rng.usize(..text.len());
                    text.splice(
                        at..at + rng.usize(..2),
                        [rng.choice(*b"009-+.,; \t\"(e#a").unwrap()],
                    );
                }
                text.push(b'\n');
                let mut rows = Rows::default();
                plain.read(&text, Spot::default(), &layout, &mut rows);
                let expected = general(&text, &mut layout, &context, &mut plain);
                let shown = text.trim_ascii_end().escape_ascii();
                if rows.count() == 0 {
                    assert!(is_damaged || !is_taught || expected.is_none(), "declined {shown}");
                } else {
                    let mut row = rows.get(0);
                    if let Ok(piece) = leapers::Piece::new(row.piece[0], row.piece[1]) {
                        row.piece = [piece.a(), piece.b()];
                    }
                    // A square off the board is left for the batch to refuse.
                    let is_refused = || context.batch.run(rows.queries(), &mut [0]).is_err();
                    assert!(
                        expected.map_or_else(is_refused, |other| other == row),
                        "{shown}: {row:?}"
                    );
                    damaged_rows += usize::from(is_damaged);
                }
                is_taught |= expected.is_some();
            }
        }
    }
    assert!(damaged_rows > 2000, "{damaged_rows}");
}
