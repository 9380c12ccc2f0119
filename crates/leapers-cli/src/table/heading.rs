//! What stands above the rows: a count, titles and a header, or a Moving AI scenario's version.

use std::path::Path;

use leapers::Shape;
use leapers::notation::text::{Separator, shown};
use leapers::notation::{Column, OptionName, Part, PassedOver, check_prose, quoted};

use super::first_row::Found;
use super::header::check_unknown;
use super::layout::Layout;
use super::scan::Scan;
use super::source::Source;
use super::title;
use crate::failure::{At, Result, reject};

/// The columns of a Moving AI scenario: bucket, map, the map's size, the ends, and a length.
const SCENARIO: &str = "_,_,width,height,x1,y1,x2,y2,_";

/// The bytes in which the first value of an unlisted column is sought, if they have come.
const SAMPLED_BYTES: usize = 1 << 15;

/// What the command line says about the table.
#[derive(Default)]
pub struct Options<'a> {
    pub columns: Option<&'a str>,
    pub counted: bool,
    pub given: Vec<OptionName>,
    /// The text of `--board`, which a scenario's map must match.
    pub board: Option<&'a Path>,
}

/// What the top of a table says about all its rows.
pub struct Heading {
    pub(super) layout: Layout,
    /// The board that the first row gets by default.
    pub(super) implied: Shape,
    /// The map that the first row of a scenario names.
    pub(super) map: Option<Vec<u8>>,
    pub is_scenario: bool,
    /// The number of rows that `--counted` promises.
    pub promised: Option<u64>,
    pub passed_over: PassedOver,
    /// A remark on a first row that is usually meant as one, but not always.
    pub warning: Option<String>,
}

impl Heading {
    /// Reads the source up to its first row.
    pub fn read(source: &mut Source, options: &Options) -> Result<Self> {
        source.fill_to(SAMPLED_BYTES);
        let mut scan = Scan { source, options };
        let mut top = scan.next_line(0)?;
        let is_scenario = scan.is_scenario(top)?;
        let promised = (options.counted && !is_scenario).then(|| scan.count(top)).transpose()?;
        if is_scenario || options.counted {
            top = scan.after(top)?;
        }
        let found = match (options.columns, is_scenario) {
            (Some(names), _) => {
                scan.find_row(top, named(names, &options.given).at("--columns")?)?
            }
            (None, true) => {
                // Its columns give the board's size, and yet `--board` must give the map.
                let mut found = scan.choose(top, &named(SCENARIO, &[])?)?;
                found.layout.options.clone_from(&options.given);
                found
            }
            (None, false) => scan.find_header(top)?,
        };
        let has_names = found.query.as_ref().is_some_and(|query| query.to.is_name());
        let mut heading = Self {
            layout: found.layout.clone(),
            implied: if has_names { Shape::CHESS } else { Shape::PLANE },
            map: None,
            is_scenario,
            promised,
            passed_over: PassedOver::default(),
            warning: None,
        };
        let rows = heading.pass_titles(&mut scan, top, &found)?;
        let cells = found.layout.first_rows(scan.rest(found.row)).next().unwrap_or_default();
        heading.pass_columns(&cells);
        if is_scenario && options.columns.is_none() {
            heading.map = cells.get(1).map(|map| map.to_vec());
            heading.check_map(options.board).at(scan.place(found.row))?;
        }
        if rows == top && !options.counted && is_like_frame_header(&cells, &found.layout) {
            let (place, line) = (scan.place(found.row), shown(scan.line(found.row)));
            let advice = "remove it if it is a data frame's header";
            heading.warning = Some(format!("read {place} ({line}) as a query; {advice}"));
        }
        check_unknown(&found.layout, scan.rest(found.row))?;
        source.consume(rows);
        Ok(heading)
    }

    pub fn has(&self, part: Part) -> bool {
        self.layout.has(part)
    }

    /// Checks and records the lines above the header or the rows, and returns where the rows begin.
    fn pass_titles(&mut self, scan: &mut Scan, mut at: usize, found: &Found) -> Result<usize> {
        let layout = &found.layout;
        while at < found.header.as_ref().map_or(found.row, |header| header.start) {
            let (line, place) = (scan.line(at), scan.place(at));
            match &found.header {
                _ if found.numbering == Some(at) => {}
                Some(header) if title::may_be_row(line, layout) => reject!(
                    "{place}: {} may be a row, but stands above the header in {}",
                    shown(line),
                    scan.place(header.start)
                ),
                None if layout.width() > 1 && !scan.count_hint(at).is_empty() => {
                    reject!("{place} is one number{}", scan.count_hint(at))
                }
                None if title::may_be_first_row(line, layout) => return Ok(at),
                _ => check_prose(line, self.implied, |it| layout.is_given(it)).at(place)?,
            }
            self.passed_over.line(scan.number(at), line);
            at = scan.after(at)?;
        }
        Ok(found.header.as_ref().map_or(at, |header| header.end))
    }

    /// Records the columns that are not read. One with no name counts if it holds something.
    fn pass_columns(&mut self, first_row: &[&[u8]]) {
        let Layout { names, columns, .. } = &self.layout;
        let is_full = |index| first_row.get(index).is_some_and(|cell: &&[u8]| !cell.is_empty());
        let ignored =
            names.iter().zip(columns).enumerate().filter(|(_, (_, it))| it.part().is_none());
        let ignored: Vec<_> = ignored
            .filter_map(|(index, (name, _))| match name.as_str() {
                "_" => None,
                "" => is_full(index).then(|| format!("{} (unnamed)", index + 1)),
                name => Some(quoted(name)),
            })
            .collect();
        match &ignored[..] {
            [] => {}
            [one] => self.passed_over.other(format!("the column {one}")),
            all => self.passed_over.other(format!("the columns {}", all.join(", "))),
        }
    }

    /// Refuses a scenario whose map is not the board's file. Folders and endings do not count, and
    /// a board with no ending, such as a pipe, has no name to compare.
    fn check_map(&self, board: Option<&Path>) -> Result<()> {
        let (Some(map), Some(board)) = (&self.map, board.filter(|it| it.extension().is_some()))
        else {
            return Ok(());
        };
        let stem = |path: &Path| path.file_stem().map(|stem| stem.to_ascii_lowercase());
        if stem(Path::new(&String::from_utf8_lossy(map).replace('\\', "/"))) != stem(board) {
            reject!(
                "the scenario is for the map {}, but the board is {}; if that is the same map, give --columns _,_,_,_,x1,y1,x2,y2,_",
                shown(map),
                quoted(board.display())
            );
        }
        Ok(())
    }
}

/// Whether a row is `0,1` or the like, which pandas also writes above columns with no names.
fn is_like_frame_header(cells: &[&[u8]], layout: &Layout) -> bool {
    cells.len() > 1 && layout.separator != Separator::BLANKS && title::counts_up(cells, "", 0)
}

/// The layouts that some names allow, one for each separator.
fn named(names: &str, given: &[OptionName]) -> Result<Vec<Layout>> {
    let names: Vec<_> = names.split(',').map(|name| name.trim().to_owned()).collect();
    let is_unknown =
        |name: &&String| matches!(Column::named(name), Column::Unknown | Column::Option(_));
    if let Some(name) = names.iter().find(is_unknown) {
        reject!(
            "unknown column {}; write _ to skip one, and see --help for the names",
            quoted(name)
        );
    }
    let layout = Layout::new(Separator::COMMA, names, given);
    layout.check_fields()?;
    layout.check_parts()?;
    Ok(Separator::ALL.map(|separator| Layout { separator, ..layout.clone() }).into())
}
