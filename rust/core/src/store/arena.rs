//! A few things that a world owns and hands out generational handles to.

use super::Slots;

pub(crate) struct Arena<T> {
    slots: Slots,
    items: Vec<Option<T>>,
}

impl<T> Default for Arena<T> {
    fn default() -> Self {
        Self { slots: Slots::default(), items: Vec::new() }
    }
}

impl<T> Arena<T> {
    pub fn count(&self) -> usize {
        self.slots.count()
    }

    /// Gives its slot and generation.
    pub fn insert(&mut self, item: T) -> (usize, u32) {
        let slot = self.slots.take_lowest();
        self.items.resize_with(self.slots.high_water(), || None);
        self.items[slot] = Some(item);
        (slot, self.slots.generation(slot))
    }

    pub fn remove(&mut self, slot: usize) {
        self.items[slot] = None;
        self.slots.release(slot);
    }

    pub fn get(&self, slot: usize, generation: u32) -> Option<&T> {
        self.items.get(slot).filter(|_| self.slots.holds(slot, generation))?.as_ref()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.items.iter_mut().flatten()
    }

    pub fn get_mut(&mut self, slot: usize, generation: u32) -> Option<&mut T> {
        self.items.get_mut(slot).filter(|_| self.slots.holds(slot, generation))?.as_mut()
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.items.iter().flatten()
    }
}
