//! Sorting rows by a key that they share.

use std::hash::Hash;

use rustc_hash::FxHashMap;

/// Indices, sorted into groups by a key. Groups and their members keep the order they came in.
pub struct Groups<K> {
    /// Each key, with where its members end.
    keys: Vec<(K, usize)>,
    members: Vec<usize>,
}

impl<K: Copy + Eq + Hash> Groups<K> {
    pub fn new(indices: impl Iterator<Item = usize>, key: impl Fn(usize) -> K) -> Self {
        let (mut numbers, mut keys) = (FxHashMap::default(), Vec::new());
        let mut number = |key| {
            let number = *numbers.entry(key).or_insert_with(|| {
                keys.push((key, 0));
                keys.len() - 1
            });
            keys[number].1 += 1;
            number
        };
        let numbered: Vec<_> = indices.map(|index| (index, number(key(index)))).collect();
        // A counting sort: each size becomes the group's beginning, and then moves to its end.
        let mut total = 0;
        for (_, size) in &mut keys {
            total += std::mem::replace(size, total);
        }
        let mut members = vec![0; total];
        for (index, number) in numbered {
            members[keys[number].1] = index;
            keys[number].1 += 1;
        }
        Self { keys, members }
    }

    pub fn iter(&self) -> impl Iterator<Item = (K, &[usize])> {
        let mut begin = 0;
        let members = move |end| &self.members[std::mem::replace(&mut begin, end)..end];
        self.keys
            .iter()
            .map(|&(key, _)| key)
            .zip(self.keys.iter().map(|&(_, end)| end).map(members))
    }
}
