//! The library beside its baselines, as Markdown tables.
//!
//! `cargo bench -p leapers` runs every section; `cargo bench -p leapers -- search` runs one.

mod any_piece;
mod baselines;
mod far;
mod formulas;
mod grids;
mod pictures;
mod queue;
mod report;
mod searches;
mod tables;

fn main() {
    let wanted: Vec<_> = std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    println!(
        "Lanes: {}. Threads: {}.",
        leapers::vector_lanes().unwrap_or("none"),
        rayon::current_num_threads()
    );
    let sections: [(&str, fn()); 14] = [
        ("batches", formulas::batches),
        ("tables", tables::tables),
        ("narrow", formulas::narrow),
        ("big", formulas::big),
        ("unions", any_piece::unions),
        ("wrapped", any_piece::wrapped),
        ("riders", any_piece::riders),
        ("search", searches::whole),
        ("guided", searches::guided),
        ("maps", searches::maps),
        ("far", far::blocks),
        ("growth", far::growth),
        ("reading", grids::files),
        ("pictures", pictures::formats),
    ];
    for (name, run) in sections {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            report::heading(name);
            run();
        }
    }
}
