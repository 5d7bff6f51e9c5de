//! `d-RNN`: a numeral, one character at a time (Eq. 6.4).

use burn::{module::Module, tensor::Tensor};
use numeracy_ops::Initializer;
use numeracy_text::Numeral;

use crate::{
    characters::{ALPHABET, END, POINT, characters},
    speller::{Speller, Spelling, Step},
};

#[derive(Module, Debug)]
pub(crate) struct DigitRnn {
    pub(crate) speller: Speller,
}

impl DigitRnn {
    pub(crate) fn new(width: usize, initializer: &mut Initializer) -> Self {
        Self {
            speller: Speller::new(width, ALPHABET, initializer),
        }
    }

    pub(crate) fn log_probs(&self, hidden: Tensor<2>, numerals: &[Numeral]) -> Tensor<2> {
        self.speller.log_probs(hidden, &spell_all(numerals))
    }

    pub(crate) fn grid(&self, hidden: Tensor<2>, numerals: &[Numeral]) -> Tensor<2> {
        self.speller.grid(hidden, &spell_all(numerals))
    }
}

pub(crate) fn spell_all(numerals: &[Numeral]) -> Vec<Spelling> {
    numerals.iter().map(spell).collect()
}

/// Only canonical numerals may be written, or mass would leak to `007`, `1.` and `1.2.3`.
fn spell(numeral: &Numeral) -> Spelling {
    const DIGITS: u16 = (1 << 10) - 1;
    let (mut allowed, mut in_fraction) = (DIGITS, false);
    let step = |(position, symbol)| {
        let step = Step { symbol, allowed };
        in_fraction |= symbol == POINT;
        allowed = match symbol {
            POINT => DIGITS,
            _ if in_fraction => DIGITS | 1 << END,
            0 if position == 0 => 1 << POINT | 1 << END,
            _ => DIGITS | 1 << POINT | 1 << END,
        };
        step
    };
    characters(numeral).enumerate().map(step).collect()
}
