//! Refusals, with the field of the page beside which they are shown.

use leapers::Error;
use leapers::notation::OptionName;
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

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::of(&error, "")
    }
}

impl Fault {
    /// An error that asks for a setting belongs to that setting's field, and any other to `key`.
    fn of(error: &Error, key: &str) -> Self {
        let Error::NeedsOption { lead, option } = error else {
            return Self::new(key, &error.to_string());
        };
        let label = match option {
            OptionName::Piece => "Piece",
            OptionName::Board => "Board",
            OptionName::From => "From",
            OptionName::Base => "Count squares from",
            OptionName::Block => "Blocked squares",
            OptionName::Wrap => "Wrapping",
            OptionName::Wall => "Wall characters",
        };
        Self::new(&option.to_string(), &format!("{lead} the setting “{label}”"))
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
        self.map_err(|error| Fault::of(&error, key))
    }
}
