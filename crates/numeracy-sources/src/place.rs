//! A place in a text, seen as the numerals before it.

use numeracy_lm::Seen;
use numeracy_text::Numeral;

use crate::Facts;

/// Older numerals are out of sight.
const MAX_NUMERALS: usize = 48;

#[derive(Clone, Copy)]
pub(crate) struct Earlier<'a> {
    /// Its place in [`Place::recent`].
    pub(crate) index: usize,
    pub(crate) numeral: &'a Numeral,
    pub(crate) value: f64,
}

pub(crate) struct Place<'a> {
    pub(crate) facts: &'a Facts,
    pub(crate) recent: &'a [Seen],
    /// The latest first.
    pub(crate) numerals: Vec<Earlier<'a>>,
}

impl<'a> Place<'a> {
    pub(crate) fn new(facts: &'a Facts, recent: &'a [Seen]) -> Self {
        let earlier = |(index, seen): (usize, &'a Seen)| {
            let value = seen.value?;
            Some(Earlier {
                index,
                numeral: seen.token.numeral()?,
                value,
            })
        };
        let numerals = recent.iter().enumerate().rev().filter_map(earlier);
        Self {
            facts,
            recent,
            numerals: numerals.take(MAX_NUMERALS).collect(),
        }
    }

    /// The token `steps` before `index`.
    pub(crate) fn before(&self, index: usize, steps: usize) -> Option<&'a Seen> {
        self.recent.get(index.checked_sub(steps)?)
    }

    /// The token `steps` back, counted from 1.
    pub(crate) fn back(&self, steps: usize) -> Option<&'a Seen> {
        self.before(self.recent.len(), steps)
    }

    pub(crate) fn last_numeral(&self) -> Option<&'a Numeral> {
        self.numerals.first().map(|last| last.numeral)
    }

    /// How many tokens back `earlier` is.
    pub(crate) fn distance(&self, earlier: &Earlier) -> usize {
        self.recent.len() - earlier.index
    }
}
