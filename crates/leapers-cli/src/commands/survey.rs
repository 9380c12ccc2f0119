//! `leapers survey`: a row for each piece and board, as text, CSV or JSON.
//!
//! A range may give a million rows, so each is spelt only as it is written.

use std::collections::HashMap;
use std::io::Write;

use leapers::picture::printable;
use leapers::{Means, Moves, Progress, Survey, SurveyTable};
use serde_json::{Value, json};

use crate::args::{self, SurveyFormat};
use crate::failure::{At, Result};
use crate::output::{self, Out, csv_cell};
use crate::progress::watch;
use crate::setting::is_grid_file;

const MEANS: [&str; 3] = ["mobility", "total_distance", "mean_distance"];

struct Row<'a> {
    survey: &'a Survey<Moves>,
    means: Option<Means>,
    /// The file that the board was read from.
    file: Option<&'a str>,
}

impl Row<'_> {
    /// The board's shape, or its file's name.
    fn board(&self) -> String {
        self.file.map_or_else(|| self.survey.shape.to_string(), String::from)
    }
}

pub fn run(args: &args::Survey) -> Result<()> {
    let mut table = SurveyTable::new(args.rules.read()?);
    // The name of each board that is a file, by the board's index.
    let mut files = HashMap::new();
    for text in &args.piece {
        table.add_pieces(text).at("--piece")?;
    }
    for board in &args.board {
        let text = board.to_string_lossy();
        if is_grid_file(board) {
            table.add_board(args.rules.read_surveyed_grid(board)?)?;
            files.insert(table.boards().len() - 1, text);
        } else {
            table.add_boards(&text).at("--board")?;
        }
    }
    let progress = Progress::default();
    let surveys = watch(&progress, || table.run(args.means, &progress))?;
    let rows = surveys.iter().enumerate().map(|(index, (survey, means))| {
        let file = files.get(&(index % table.boards().len())).map(|name| &**name);
        Row { survey, means: *means, file }
    });
    output::write(None, |out| match args.format {
        _ if args.json => write_json(rows, out),
        SurveyFormat::Csv => write_csv(rows, args.means, out),
        SurveyFormat::Text => write_table(rows, args.means, out),
    })
}

fn write_json<'a>(rows: impl Iterator<Item = Row<'a>>, out: &mut Out) -> Result<()> {
    write!(out, "[")?;
    for (index, row) in rows.enumerate() {
        write!(out, "{}{}", if index == 0 { "" } else { "," }, object(&row))?;
    }
    Ok(writeln!(out, "]")?)
}

fn object(row @ Row { survey, means, .. }: &Row) -> Value {
    let (width, height) = survey.shape.size().unzip();
    let mut object = json!({
        "piece": crate::json::piece(&survey.piece.clone().into()),
        "board": row.board(),
        "width": width,
        "height": height,
        "components": survey.components,
        "reason": survey.reason.map(|reason| reason.label()),
        "diameter": survey.diameter,
        "farthest": survey.farthest.map(|(from, to)| [&from, &to].map(crate::json::pair)),
    });
    if let Some(means) = means {
        let total = crate::json::number(means.total_distance);
        for (name, value) in
            MEANS.into_iter().zip([means.mobility().into(), total, means.mean_distance().into()])
        {
            object[name] = value;
        }
    }
    object
}

/// The cells for the means, with `spell` for a fraction that may be missing.
fn mean_cells(
    means: Option<Means>,
    spell: impl Fn(Option<f64>) -> String,
) -> impl Iterator<Item = String> {
    let cells = |means: Means| {
        [spell(means.mobility()), means.total_distance.to_string(), spell(means.mean_distance())]
    };
    means.map(cells).into_iter().flatten()
}

fn write_csv<'a>(
    rows: impl Iterator<Item = Row<'a>> + Clone,
    has_means: bool,
    out: &mut Out,
) -> Result<()> {
    let has_texts = rows.clone().any(|row| row.survey.piece.leaper().is_none());
    let extra = MEANS.into_iter().filter(|_| has_means).chain(has_texts.then_some("piece"));
    let extra: String = extra.flat_map(|name| [",", name]).collect();
    writeln!(out, "a,b,board,components,reason,diameter,from_x,from_y,to_x,to_y{extra}")?;
    for row in rows {
        let Survey { piece, components, reason, diameter, farthest, .. } = row.survey;
        let leaps = piece.leaper().map_or(",".into(), |leaper| leaper.to_string());
        let (board, reason) = (csv_cell(&row.board()), reason.map_or("", |reason| reason.label()));
        let farthest = farthest.map_or(",,,".into(), |(from, to)| format!("{from},{to}"));
        write!(out, "{leaps},{board},{components},{reason},{diameter},{farthest}")?;
        let means =
            mean_cells(row.means, |mean| mean.map_or(String::new(), |mean| mean.to_string()));
        for cell in means.chain(has_texts.then(|| csv_cell(&piece.to_string()))) {
            write!(out, ",{cell}")?;
        }
        writeln!(out)?;
    }
    Ok(())
}

fn write_table<'a>(
    rows: impl Iterator<Item = Row<'a>> + Clone,
    has_means: bool,
    out: &mut Out,
) -> Result<()> {
    let cells = |row @ Row { survey, means, .. }: Row| -> Vec<String> {
        let always = [
            survey.piece.to_string(),
            printable(&row.board()),
            survey.components.to_string(),
            survey.reason.map_or("-", |reason| reason.label()).into(),
            survey.diameter.to_string(),
            survey.farthest.map_or("-".into(), |(from, to)| format!("{from} {to}")),
        ];
        let means = mean_cells(means, |mean| mean.map_or("-".into(), |mean| format!("{mean:.4}")));
        always.into_iter().chain(means).collect()
    };
    let header = ["piece", "board", "components", "reason", "diameter", "farthest"].into_iter();
    let header: Vec<_> =
        header.chain(MEANS.into_iter().filter(|_| has_means)).map(String::from).collect();
    let mut widths = vec![0; header.len()];
    let table = std::iter::once(header).chain(rows.map(cells));
    for row in table.clone() {
        for (width, cell) in widths.iter_mut().zip(row) {
            *width = cell.chars().count().max(*width);
        }
    }
    let mut line = String::new();
    for row in table {
        line.clear();
        for (cell, width) in row.iter().zip(&widths) {
            line.push_str(cell);
            line.extend(std::iter::repeat_n(' ', width + 2 - cell.chars().count()));
        }
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}
