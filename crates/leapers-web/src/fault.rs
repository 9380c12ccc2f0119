//! Refusals, with the field of the page beside which they are shown.

use wasm_bindgen::prelude::*;

pub type Result<T> = std::result::Result<T, Fault>;

/// What a refused call throws.
#[wasm_bindgen(getter_with_clone)]
#[derive(Clone)]
pub struct Fault {
    /// The setting at fault, or nothing if no one setting is.
    pub key: String,
    pub message: String,
}

#[wasm_bindgen]
impl Fault {
    #[wasm_bindgen(constructor)]
    pub fn new(key: &str, message: &str) -> Self {
        Self { key: key.into(), message: message.into() }
    }
}

impl From<leapers::Error> for Fault {
    fn from(error: leapers::Error) -> Self {
        Self::new("", &error.to_string())
    }
}

impl From<&Self> for Fault {
    fn from(fault: &Self) -> Self {
        fault.clone()
    }
}

pub trait Blame<T> {
    /// Lays a refusal on one setting.
    fn blame(self, key: &str) -> Result<T>;
}

impl<T> Blame<T> for leapers::Result<T> {
    fn blame(self, key: &str) -> Result<T> {
        self.map_err(|error| Fault::new(key, &error.to_string()))
    }
}
