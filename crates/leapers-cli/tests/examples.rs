//! Runs every `console` block of the README and the docs.
//!
//! It is a test program of its own because it changes the working folder, to keep the files that
//! the examples write out of the repository.

use std::fs;
use std::path::Path;

#[test]
fn the_documented_examples_run() {
    let (root, scratch) =
        (Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."), tempfile::tempdir().unwrap());
    std::env::set_current_dir(&scratch).unwrap();
    for folder in ["examples", "docs"] {
        fs::create_dir(folder).unwrap();
    }
    for file in root.join("examples").read_dir().unwrap().map(Result::unwrap) {
        fs::copy(file.path(), Path::new("examples").join(file.file_name())).unwrap();
    }
    trycmd::TestCases::new()
        .register_bin("leapers", Path::new(env!("CARGO_BIN_EXE_leapers")))
        .case(root.join("README.md"))
        .case(root.join("crates/leapers-cli/README.md"))
        .case(root.join("python/README.md"))
        .case(root.join("docs/**/*.md"))
        .run();
    assert!(Path::new("docs/field.png").exists());
}
