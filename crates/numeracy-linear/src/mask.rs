//! Hiding the numbers that a text states (section 4.2.2).

use numeracy_text::{Class, Token};

/// In capitals, so that no tokenised word equals it.
const MASK: &str = "UNKNUM";

/// `quarter` and the ordinals are left out: they are as often a coin, a place in a series or a unit.
const NUMBER_WORDS: [&str; 34] = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
    "twenty",
    "thirty",
    "forty",
    "fifty",
    "sixty",
    "seventy",
    "eighty",
    "ninety",
    "hundred",
    "thousand",
    "million",
    "billion",
    "half",
    "dozen",
];

/// Replaces each numeral, English cardinal, `half` and `dozen` with the word `UNKNUM`.
///
/// ```
/// use numeracy_text::Tokenizer;
///
/// let mut tokens: Vec<_> = Tokenizer::Thesis.tokens("Two doses of 0.5ml, often").collect();
/// numeracy_linear::mask_numbers(&mut tokens);
/// let words: Vec<_> = tokens.iter().map(|token| token.text()).collect();
/// assert_eq!(words, ["UNKNUM", "doses", "of", "UNKNUM", "ml", ",", "often"]);
/// ```
pub fn mask_numbers(tokens: &mut [Token]) {
    for token in tokens {
        if token.class() == Class::Numeral || NUMBER_WORDS.contains(&token.text()) {
            *token = Token::word(MASK);
        }
    }
}
