//! Classes of words that can stand in for one another, whatever they mean.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    clusters::{Contexts, cluster},
    sample::{LEAST_DOCUMENTS, NUMERAL, Sample, WordId},
};

/// Only the commonest phrases are compared, since every pair is.
const MOST_PHRASES: usize = 2500;
const MOST_IN_A_CLASS: usize = 24;
/// The least mean cosine between the contexts of a class's members.
const ALIKE: f64 = 0.4;
/// These follow numbers as grades do, and are none.
const COUNTS: &str = "zero one two three four five six seven eight nine ten eleven twelve";

/// A word, or two that go together, such as `golf ball`.
pub(super) struct Phrase {
    pub text: String,
    pub uses: Vec<Use>,
}

#[derive(Clone, Copy)]
pub(super) struct Use {
    /// The place of the last word.
    pub at: usize,
    /// The words on the left and on the right.
    pub neighbours: [WordId; 2],
}

/// Each class, as indices into `phrases`.
pub(super) fn classes(sample: &Sample, phrases: &[Phrase]) -> Vec<Vec<usize>> {
    let count = |phrase: &Phrase| {
        let mut contexts = Contexts::new();
        for Use { neighbours, .. } in &phrase.uses {
            for context in [(false, neighbours[0]), (true, neighbours[1])] {
                *contexts.entry(context).or_default() += 1.0;
            }
        }
        contexts
    };
    let contexts: Vec<_> = phrases.iter().map(count).collect();
    cluster(sample, &Vec::from_iter(&contexts), ALIKE, MOST_IN_A_CLASS)
}

/// The phrases that are common enough, the commonest first.
pub(super) fn phrases(sample: &Sample) -> Vec<Phrase> {
    let pairs = bound_pairs(sample);
    let mut all = FxHashMap::<_, Vec<Use>>::default();
    for (at, item) in sample.items.iter().enumerate() {
        let id = |offset| sample.id_at(at, offset);
        let first = pairs.contains(&(id(-1), item.word)).then(|| id(-1));
        let neighbours = [id(if first.is_some() { -2 } else { -1 }), id(1)];
        // What follows a numeral is a unit.
        if sample.word(item.word).is_common_word()
            && neighbours[0] != NUMERAL
            && !pairs.contains(&(item.word, id(1)))
        {
            let uses = all.entry((first, item.word)).or_default();
            uses.push(Use { at, neighbours });
        }
    }
    let document = |used: &Use| sample.items[used.at].document;
    let mut all: Vec<_> = all.into_iter().collect();
    all.retain(|(_, uses)| {
        uses.chunk_by(|a, b| document(a) == document(b)).count() >= LEAST_DOCUMENTS
    });
    all.retain(|&((_, word), _)| {
        !COUNTS
            .split(' ')
            .any(|count| count == sample.word(word).text)
    });
    all.sort_by_key(|(words, uses)| (Reverse(uses.len()), *words));
    all.truncate(MOST_PHRASES);
    let phrase = |((first, last), uses): ((Option<WordId>, WordId), _)| {
        let words = first.into_iter().chain([last]);
        let words: Vec<_> = words.map(|id| sample.word(id).text.as_str()).collect();
        Phrase {
            text: words.join(" "),
            uses,
        }
    };
    all.into_iter().map(phrase).collect()
}

/// The pairs whose first word is seldom without the second, and whose second word is mostly in one
/// such pair. So `golf ball` lets in `tennis ball`, but `grossly dilated` stays two words.
fn bound_pairs(sample: &Sample) -> FxHashSet<(WordId, WordId)> {
    let mut counts = FxHashMap::<_, usize>::default();
    for pair in sample.items.windows(2) {
        *counts.entry((pair[0].word, pair[1].word)).or_default() += 1;
    }
    let share = |count: usize, word| count as f64 / sample.word(word).count as f64;
    counts.retain(|&(first, second), &mut count| {
        let are_words = [first, second]
            .iter()
            .all(|&id| sample.word(id).is_common_word());
        count >= LEAST_DOCUMENTS && are_words && share(count, first) > 0.7
    });
    let heads = counts
        .iter()
        .filter(|&(pair, &count)| share(count, pair.1) > 0.5);
    let heads: FxHashSet<_> = heads.map(|(pair, _)| pair.1).collect();
    counts
        .into_keys()
        .filter(|pair| heads.contains(&pair.1))
        .collect()
}
