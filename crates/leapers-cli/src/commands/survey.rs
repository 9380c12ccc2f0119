use std::io::Write;

use leapers::notation::{Letters, piece_range, shape_range};
use leapers::picture::printable;
use leapers::{Board, Method, Progress, Square, Survey, limits};
use serde_json::{Value, json};

use crate::args::{self, SurveyFormat};
use crate::failure::{At, Result, reject};
use crate::output::{self, Out, csv_cell, pair};
use crate::progress::watch;
use crate::setting::is_grid_file;

pub fn run(args: &args::Survey) -> Result<()> {
    if !matches!(args.rules.method()?, Method::Auto | Method::Search) {
        reject!("--method {}: only a search finds components and diameters", args.rules.method);
    }
    let (mut pieces, mut boards, mut names) = (Vec::new(), Vec::new(), Vec::new());
    for text in &args.piece {
        pieces.extend(piece_range(text).at("--piece")?);
        check_rows(pieces.len())?;
    }
    for board in &args.board {
        let text = board.to_string_lossy();
        if is_grid_file(board) {
            boards.push(args.rules.apply(args.rules.read_board(board, Letters::default())?)?);
            names.push(text.into_owned());
            continue;
        }
        for shape in shape_range(&text).at("--board")? {
            boards.push(args.rules.apply(Board::from(shape))?);
            names.push(shape.to_string());
        }
        check_rows(boards.len())?;
    }
    let progress = Progress::default();
    let surveys = watch(&progress, || leapers::survey(&pieces, &boards, &progress))?;
    let rows = surveys.iter().zip(names.iter().cycle());
    match args.format {
        _ if args.json => output::print(Value::from_iter(rows.map(json))),
        SurveyFormat::Csv => output::write(None, |out| write_csv(rows, out)),
        SurveyFormat::Text => output::write(None, |out| write_table(rows, out)),
    }
}

fn check_rows(count: usize) -> Result<()> {
    if count as u64 > limits::SURVEY_ROWS {
        reject!("a survey has at most {} rows", limits::SURVEY_ROWS);
    }
    Ok(())
}

type Row<'a> = (&'a Survey, &'a String);

fn json((row, board): Row) -> Value {
    let (width, height) = row.shape.size().unzip();
    json!({
        "piece": pair(&Square::new(row.piece.a(), row.piece.b())),
        "board": board,
        "width": width,
        "height": height,
        "components": row.components,
        "reason": row.reason.map(|reason| reason.label()),
        "diameter": row.diameter,
        "farthest": row.farthest.map(|(from, to)| [pair(&from), pair(&to)]),
    })
}

fn write_csv<'a>(rows: impl Iterator<Item = Row<'a>>, out: &mut Out) -> Result<()> {
    writeln!(out, "a,b,board,components,reason,diameter,from_x,from_y,to_x,to_y")?;
    for (Survey { piece, components, reason, diameter, farthest, .. }, board) in rows {
        let (board, reason) = (csv_cell(board), reason.map_or("", |reason| reason.label()));
        let farthest = farthest.map_or(",,,".into(), |(from, to)| format!("{from},{to}"));
        writeln!(out, "{piece},{board},{components},{reason},{diameter},{farthest}")?;
    }
    Ok(())
}

fn write_table<'a>(rows: impl Iterator<Item = Row<'a>>, out: &mut Out) -> Result<()> {
    let cells = |(row, board): Row| {
        [
            row.piece.to_string(),
            printable(board),
            row.components.to_string(),
            row.reason.map_or("-", |reason| reason.label()).into(),
            row.diameter.to_string(),
            row.farthest.map_or("-".into(), |(from, to)| format!("{from} {to}")),
        ]
    };
    let header =
        ["piece", "board", "components", "reason", "diameter", "farthest"].map(String::from);
    let table: Vec<_> = std::iter::once(header).chain(rows.map(cells)).collect();
    let widths: Vec<_> =
        (0..6).map(|i| table.iter().map(|row| row[i].chars().count()).max().unwrap_or(0)).collect();
    for row in &table {
        let line: String =
            row.iter().zip(&widths).map(|(cell, width)| format!("{cell:width$}  ")).collect();
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}
