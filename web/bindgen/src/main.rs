//! The one step of the `wasm-bindgen` command that the page needs. That command must have exactly
//! the version of the `wasm-bindgen` crate; built from our lock file, this one always has.

use std::env::args_os;
use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = args_os().skip(1).collect();
    let [module, folder] = arguments.as_slice() else {
        return Err("usage: leapers-bindgen MODULE.wasm FOLDER".into());
    };
    Bindgen::new()
        .input_path(module)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .generate(folder)?;
    Ok(())
}
