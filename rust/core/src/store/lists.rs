//! Many short lists in one arena, which stops allocating once it has been large enough.

use super::{NONE, bytes, prefetch};
use educe::Educe;

/// One list of a [`Lists`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct List(u32);

impl List {
    pub const EMPTY: Self = Self(NONE);
}

#[derive(Clone, Copy, Debug)]
struct Node<T> {
    value: T,
    next: List,
}

#[derive(Debug, Educe)]
#[educe(Clone(bound(T: Copy)))]
pub(crate) struct Lists<T> {
    nodes: Vec<Node<T>>,
    free: List,
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Self { nodes: Vec::new(), free: List::EMPTY }
    }
}

impl<T: Copy> Lists<T> {
    #[inline(always)]
    pub fn iter(&self, list: List) -> impl Iterator<Item = &T> + Clone {
        let mut at = list;
        std::iter::from_fn(move || {
            let node = self.nodes.get(at.0 as usize)?;
            at = node.next;
            Some(&node.value)
        })
    }

    /// Its first value.
    #[inline(always)]
    pub fn prefetch(&self, list: List) {
        if list != List::EMPTY {
            prefetch(&self.nodes, list.0 as usize);
        }
    }

    /// Every value of these lists, walked abreast so that the waits for memory overlap. It uses `lists` up.
    pub fn prefetch_abreast(&self, mut lists: &mut [List]) {
        while !lists.is_empty() {
            let mut walking = 0;
            for place in 0..lists.len() {
                let next = self.nodes.get(lists[place].0 as usize).map_or(List::EMPTY, |node| node.next);
                self.prefetch(next);
                lists[walking] = next;
                walking += usize::from(next != List::EMPTY);
            }
            lists = &mut lists[..walking];
        }
    }

    #[inline]
    pub fn find_mut(&mut self, mut list: List, mut wanted: impl FnMut(&T) -> bool) -> Option<&mut T> {
        loop {
            let node = self.nodes.get(list.0 as usize)?;
            if wanted(&node.value) {
                return Some(&mut self.nodes[list.0 as usize].value);
            }
            list = node.next;
        }
    }

    /// Adds at the front.
    #[inline]
    pub fn push(&mut self, list: &mut List, value: T) {
        let node = Node { value, next: *list };
        if let Some(reused) = self.nodes.get_mut(self.free.0 as usize) {
            *list = self.free;
            self.free = std::mem::replace(reused, node).next;
        } else {
            *list = List(self.nodes.len() as u32);
            self.nodes.push(node);
        }
    }

    /// Makes a list of the values, in their order.
    #[inline(always)]
    pub fn collect(&mut self, values: impl DoubleEndedIterator<Item = T>) -> List {
        let mut list = List::EMPTY;
        values.rev().for_each(|value| self.push(&mut list, value));
        list
    }

    /// Visits each value in order, and drops those for which `keep` is false.
    #[inline]
    pub fn retain(&mut self, list: &mut List, mut keep: impl FnMut(&mut T) -> bool) {
        let (mut previous, mut at) = (List::EMPTY, *list);
        while let Some(node) = self.nodes.get_mut(at.0 as usize) {
            let next = node.next;
            if keep(&mut node.value) {
                previous = at;
            } else {
                node.next = std::mem::replace(&mut self.free, at);
                *self.nodes.get_mut(previous.0 as usize).map_or(&mut *list, |node| &mut node.next) = next;
            }
            at = next;
        }
    }

    pub fn update(&mut self, mut list: List, mut change: impl FnMut(&mut T)) {
        self.retain(&mut list, |value| {
            change(value);
            true
        });
    }

    #[inline]
    pub fn clear(&mut self, list: &mut List) {
        self.retain(list, |_| false);
    }

    pub fn memory_bytes(&self) -> usize {
        bytes(&self.nodes)
    }
}
