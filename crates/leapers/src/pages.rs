//! Large arrays. If the memory runs out, making one gives an error where `Vec` would abort.

use std::ops::{Deref, DerefMut};

use bytemuck::Pod;
use memmap2::MmapMut;

use crate::{Error, Result};

/// The size of a huge page on the common processors.
const HUGE_PAGE: usize = 2 << 20;

/// WebAssembly has no memory maps.
const HAS_MAPS: bool = cfg!(any(unix, windows));

/// An array that begins as zeros. A large one has memory pages of its own, huge ones where the
/// system has them: with ordinary pages, a third of a map's time goes on page faults.
#[derive(Debug)]
pub enum Pages<T> {
    Heap(Vec<T>),
    Mapped { pages: MmapMut, len: usize },
}

impl<T: Pod> Pages<T> {
    pub fn new(len: usize) -> Result<Self> {
        let bytes = len.saturating_mul(size_of::<T>());
        if bytes < HUGE_PAGE / 2 || !HAS_MAPS {
            return filled(len, T::zeroed()).map(Self::Heap);
        }
        let pages = MmapMut::map_anon(bytes.div_ceil(HUGE_PAGE).saturating_mul(HUGE_PAGE))
            .map_err(|_| no_memory::<T>(len))?;
        // Only a hint: the array is the same if the system declines.
        // A huge page is cleared whole, so a short tail does better on ordinary ones.
        #[cfg(target_os = "linux")]
        let _ = pages.advise_range(
            memmap2::Advice::HugePage,
            0,
            (bytes + HUGE_PAGE / 2) / HUGE_PAGE * HUGE_PAGE,
        );
        Ok(Self::Mapped { pages, len })
    }
}

/// Makes room for `more` values, or fails where `Vec::reserve` would abort.
#[inline]
pub fn reserve<T>(values: &mut Vec<T>, more: usize) -> Result<()> {
    values.try_reserve(more).map_err(|_| no_memory::<T>(values.len().saturating_add(more)))
}

/// An empty vector with room for `len` values.
#[inline]
pub fn with_room<T>(len: usize) -> Result<Vec<T>> {
    let mut values = Vec::new();
    reserve(&mut values, len)?;
    Ok(values)
}

/// `vec![value; len]`, but it fails where that would abort.
#[inline]
pub fn filled<T: Clone>(len: usize, value: T) -> Result<Vec<T>> {
    let mut values = with_room(len)?;
    values.resize(len, value);
    Ok(values)
}

#[cold]
fn no_memory<T>(len: usize) -> Error {
    let megabytes = len.saturating_mul(size_of::<T>()).div_ceil(1_000_000);
    Error::OutOfMemory(format!("not enough memory: another {megabytes} MB are needed"))
}

impl<T: Pod> Deref for Pages<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        match self {
            Self::Heap(values) => values,
            Self::Mapped { pages, len } => bytemuck::cast_slice(&pages[..len * size_of::<T>()]),
        }
    }
}

impl<T: Pod> DerefMut for Pages<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        match self {
            Self::Heap(values) => values,
            Self::Mapped { pages, len } => {
                bytemuck::cast_slice_mut(&mut pages[..*len * size_of::<T>()])
            }
        }
    }
}
