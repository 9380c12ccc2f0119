//! Large arrays of zeros.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bytemuck::Pod;
use memmap2::MmapMut;

use crate::{Error, Result};

/// An array in memory pages of its own, huge ones where the system has them. With ordinary pages,
/// a third of a map's time goes on page faults.
#[derive(Debug)]
pub struct Pages<T>(MmapMut, PhantomData<T>);

impl<T: Pod> Pages<T> {
    /// `len` must not be zero.
    pub fn new(len: usize) -> Result<Self> {
        let pages = MmapMut::map_anon(len.saturating_mul(size_of::<T>()))
            .map_err(|error| Error::TooLarge(format!("no memory for {len} squares: {error}")))?;
        // Only a hint: the array is the same if the system declines.
        #[cfg(target_os = "linux")]
        let _ = pages.advise(memmap2::Advice::HugePage);
        Ok(Self(pages, PhantomData))
    }
}

impl<T: Pod> Deref for Pages<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        bytemuck::cast_slice(&self.0)
    }
}

impl<T: Pod> DerefMut for Pages<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        bytemuck::cast_slice_mut(&mut self.0)
    }
}
