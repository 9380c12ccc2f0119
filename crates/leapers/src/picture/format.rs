//! The kinds of file that a picture can become.

use std::path::Path;

use super::Picture;
use super::memory_file::MemoryFile;
use crate::Result;
use crate::error::refuse;

/// A kind of file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// The squares between labelled axes.
    Text,
    /// A map's distances alone.
    Csv,
    /// It needs the feature `image`.
    Png,
    /// It needs no feature.
    Svg,
}

impl Format {
    /// The format that a file's ending names: `.txt`, `.csv`, `.png` or `.svg`, in any case.
    pub fn of(path: impl AsRef<Path>) -> Option<Self> {
        match path.as_ref().extension()?.to_ascii_lowercase().to_str()? {
            "txt" | "text" => Some(Self::Text),
            "csv" => Some(Self::Csv),
            "png" => Some(Self::Png),
            "svg" => Some(Self::Svg),
            _ => None,
        }
    }
}

impl Picture {
    /// The whole file. [`write_text`](Self::write_text) and [`Map::write_csv`](crate::Map::write_csv)
    /// need no memory for it.
    pub fn to_bytes(&self, format: Format) -> Result<Vec<u8>> {
        let mut bytes = MemoryFile::new(self.solver.progress());
        // Only `bytes` can fail a write, and it keeps the cause.
        _ = match (format, &self.map) {
            (Format::Svg, _) => return self.to_svg().map(String::into_bytes),
            #[cfg(feature = "image")]
            (Format::Png, _) => return self.to_png(),
            #[cfg(not(feature = "image"))]
            (Format::Png, _) => refuse!(Unsupported, "a PNG needs the feature `image`"),
            (Format::Csv, Some(map)) => map.write_csv(&mut bytes),
            (Format::Csv, None) => refuse!(Invalid, "a route is drawn as PNG, SVG or text"),
            (Format::Text, Some(_)) => self.write_text(&mut bytes, false),
            (Format::Text, None) => {
                self.check_text().map(|()| self.write_text(&mut bytes, false))?
            }
        };
        bytes.finish()
    }
}
