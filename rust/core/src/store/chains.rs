//! For each owner, its items in the order they were added. The links live in the items, so leaving costs O(1).

use super::{NONE, bytes, prefetch, reach};
use educe::Educe;

/// About how many waits for memory a processor can have at once.
pub(crate) const ABREAST: usize = 16;

/// An item's place in its chain. The first item's `previous` is the last.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Link {
    previous: u32,
    next: u32,
}

impl Link {
    pub const UNLINKED: Self = Self { previous: NONE, next: NONE };

    pub fn next(self) -> Option<usize> {
        (self.next != NONE).then_some(self.next as usize)
    }

    /// The items that leaving the chain will write to.
    #[inline(always)]
    pub fn prefetch_neighbours<T>(self, items: &[T]) {
        prefetch(items, self.previous as usize);
        self.next().into_iter().for_each(|next| prefetch(items, next));
    }

    pub fn is_linked(self) -> bool {
        self.previous != NONE
    }
}

/// Names the field of each type that holds its [`Link`].
macro_rules! linked {
    ($($item:ty => $field:ident),*) => {$(
        impl AsRef<Link> for $item {
            #[inline]
            fn as_ref(&self) -> &Link {
                &self.$field
            }
        }

        impl AsMut<Link> for $item {
            #[inline]
            fn as_mut(&mut self) -> &mut Link {
                &mut self.$field
            }
        }
    )*};
}
pub(crate) use linked;

#[derive(Debug, Default, Educe)]
#[educe(Clone)]
pub(crate) struct Chains {
    first: Vec<u32>,
}

impl Chains {
    #[inline]
    pub fn first(&self, owner: usize) -> Option<usize> {
        self.first.get(owner).filter(|&&item| item != NONE).map(|&item| item as usize)
    }

    #[inline(always)]
    pub fn iter<T: AsRef<Link>>(&self, owner: usize, items: &[T]) -> impl Iterator<Item = usize> + Clone {
        let mut at = self.first.get(owner).copied().unwrap_or(NONE);
        std::iter::from_fn(move || {
            let next = items.get(at as usize)?.as_ref().next;
            Some(std::mem::replace(&mut at, next) as usize)
        })
    }

    #[inline(always)]
    pub fn append<T: AsMut<Link>>(&mut self, owner: usize, item: usize, items: &mut [T]) {
        let head = reach(&mut self.first, owner, NONE);
        let previous = if let Some(first) = items.get_mut(*head as usize) {
            let last = std::mem::replace(&mut first.as_mut().previous, item as u32);
            items[last as usize].as_mut().next = item as u32;
            last
        } else {
            *head = item as u32;
            item as u32
        };
        *items[item].as_mut() = Link { previous, next: NONE };
    }

    #[inline(always)]
    pub fn remove<T: AsMut<Link>>(&mut self, owner: usize, item: usize, items: &mut [T]) {
        let Link { previous, next } = std::mem::replace(items[item].as_mut(), Link::UNLINKED);
        let first = &mut self.first[owner];
        if *first == item as u32 {
            *first = next;
        } else {
            items[previous as usize].as_mut().next = next;
        }
        if let Some(follower) = items.get_mut(if next == NONE { *first } else { next } as usize) {
            follower.as_mut().previous = previous;
        }
    }

    #[inline(always)]
    pub fn prefetch(&self, owner: usize) {
        prefetch(&self.first, owner);
    }

    /// Brings whole chains into the cache. Each link of one chain is a wait for memory, so this walks several abreast.
    #[inline(always)]
    pub fn prefetch_abreast<T: AsRef<Link>>(
        &self,
        owners: impl Iterator<Item = usize>,
        items: &[T],
        mut visit: impl FnMut(usize, &T),
    ) {
        let (mut cursors, mut walking) = ([NONE; ABREAST], 0);
        for first in owners.take(ABREAST).filter_map(|owner| self.first(owner)) {
            cursors[walking] = first as u32;
            walking += 1;
        }
        while walking > 1 {
            for place in 0..std::mem::take(&mut walking) {
                let item = &items[cursors[place] as usize];
                visit(cursors[place] as usize, item);
                let next = item.as_ref().next;
                if next != NONE {
                    prefetch(items, next as usize);
                    cursors[walking] = next;
                    walking += 1;
                }
            }
        }
    }

    pub fn memory_bytes(&self) -> usize {
        bytes(&self.first)
    }
}
