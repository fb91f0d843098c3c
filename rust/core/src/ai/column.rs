//! A value for each actor slot that takes no memory until it is first written.

use educe::Educe;

#[derive(Debug, Educe)]
#[educe(Clone)]
pub(super) struct Column<T: Copy> {
    values: Vec<T>,
    /// What a slot holds until it is written, and again once its actor is gone.
    blank: T,
}

impl<T: Copy> Column<T> {
    pub(super) fn new(blank: T) -> Self {
        Self { values: Vec::new(), blank }
    }

    /// Every slot's value, or `None` if all are blank because none was ever written.
    #[inline]
    pub(super) fn values(&self) -> Option<&[T]> {
        (!self.values.is_empty()).then_some(&self.values)
    }

    /// Every slot's value, in a world with room for `slots`.
    #[inline]
    pub(super) fn values_mut(&mut self, slots: usize) -> &mut [T] {
        if self.values.len() < slots {
            self.values.reserve_exact(slots - self.values.len());
            self.values.resize(slots, self.blank);
        }
        &mut self.values
    }

    #[inline]
    pub(super) fn get(&self, slot: usize) -> T {
        self.values.get(slot).copied().unwrap_or(self.blank)
    }

    #[inline]
    pub(super) fn reset(&mut self, slot: usize) {
        if let Some(value) = self.values.get_mut(slot) {
            *value = self.blank;
        }
    }

    pub(super) fn reset_all(&mut self) {
        self.values.clear();
    }

    pub(super) fn grow(&mut self, slots: usize) {
        if !self.values.is_empty() {
            self.values_mut(slots);
        }
    }

    pub(super) fn memory_bytes(&self) -> usize {
        self.values.capacity() * size_of::<T>()
    }
}
