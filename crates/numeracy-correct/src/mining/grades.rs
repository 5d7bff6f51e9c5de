//! Graded words: those that fill one slot, each at its own level of some number.

use std::{cmp::Reverse, collections::BTreeSet};

use rustc_hash::FxHashMap;

use super::{
    MOST_WORDS,
    sample::{BOUNDARY, Item, LEAST_DOCUMENTS, NUMERAL, Sample, WordId},
};
use crate::{WordSet, WordSetKind};

/// The least share of a word's uses that are in a slot, for it to be a word of that slot.
const AT_HOME: f64 = 0.1;
/// The least share of a slot's uses that such words fill. A slot such as `the _` takes anything.
const CLOSED: f64 = 0.6;
/// The most uses of a word in a slot that are looked at, so that common words do not swamp others.
const MOST_USES: usize = 150;
/// How many tokens away a numeral may be.
const NEARBY: usize = 12;
/// The standard errors on each side of a word's mean level that must not meet the next grade's.
const MARGIN: f64 = 2.5;
/// The least share of the variance in level that the choice of word accounts for.
const DEPENDENT: f64 = 0.2;
const LEAST_GRADES: usize = 3;

/// A word, after the word that it nearly always follows if there is one, as in `golf ball`.
type Phrase = (Option<WordId>, WordId);

/// A phrase in a slot, and the place of its last word.
type Use = (Slot, Phrase, u32);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Slot {
    Before(WordId),
    After(WordId),
    AfterThree([WordId; 3]),
}

/// The number that a choice of word may follow.
#[derive(Clone, Copy, PartialEq)]
enum Level<'a> {
    Field(&'a str),
    Previous,
    Next,
}

struct Scale<'a> {
    level: Level<'a>,
    /// From the lowest to the highest.
    phrases: Vec<Phrase>,
    strength: f64,
}

pub(super) fn mine(sample: &Sample) -> Vec<WordSet> {
    let fields = sample.records.iter().flat_map(|record| record.iter());
    let fields: BTreeSet<_> = fields
        .filter_map(|(name, value)| value.as_number().map(|_| name))
        .collect();
    let levels: Vec<_> = fields
        .into_iter()
        .map(Level::Field)
        .chain([Level::Previous, Level::Next])
        .collect();

    let mut scales = Vec::new();
    for slot in uses(sample).chunk_by(|a, b| a.0 == b.0) {
        let fillers = fillers(sample, slot);
        if fillers.len() >= LEAST_GRADES {
            let found = levels
                .iter()
                .filter_map(|&level| scale(sample, &fillers, level));
            scales.extend(found.max_by(|a, b| a.strength.total_cmp(&b.strength)));
        }
    }
    scales.sort_by(|a, b| b.strength.total_cmp(&a.strength));
    merge(scales)
        .iter()
        .map(|scale| word_set(sample, scale))
        .collect()
}

/// The phrases that are at home in a slot, each with some of its places. An open slot has none.
fn fillers(sample: &Sample, slot: &[Use]) -> Vec<(Phrase, Vec<usize>)> {
    let mut phrases: Vec<_> = slot.chunk_by(|a, b| a.1 == b.1).collect();
    phrases.retain(|uses| {
        let (_, (_, word), _) = uses[0];
        uses.len() >= LEAST_DOCUMENTS
            && uses.len() as f64 >= AT_HOME * sample.word(word).count as f64
    });
    phrases.sort_by_key(|uses| Reverse(uses.len()));
    phrases.truncate(MOST_WORDS);
    let filled: usize = phrases.iter().map(|uses| uses.len()).sum();
    if (filled as f64) < CLOSED * slot.len() as f64 {
        return Vec::new();
    }
    let spread = |uses: &[Use]| {
        let mut places: Vec<_> = uses.iter().map(|&(.., at)| at as usize).collect();
        places.dedup_by_key(|at| sample.items[*at].document);
        let step = places.len().div_ceil(MOST_USES);
        (uses[0].1, places.into_iter().step_by(step).collect())
    };
    phrases.into_iter().map(spread).collect()
}

/// Every use of a phrase in a slot, sorted.
fn uses(sample: &Sample) -> Vec<Use> {
    let is_word = |id| sample.word(id).is_common_word() && sample.word(id).count >= LEAST_DOCUMENTS;
    let mut pairs = FxHashMap::<(WordId, WordId), usize>::default();
    for pair in sample
        .items
        .windows(2)
        .filter(|pair| is_word(pair[0].word) && is_word(pair[1].word))
    {
        *pairs.entry((pair[0].word, pair[1].word)).or_default() += 1;
    }
    let is_bound = |first: WordId, second: WordId| {
        let together = pairs
            .get(&(first, second))
            .map_or(0.0, |&count| count as f64);
        together > 0.7 * sample.word(first).count as f64
            && together > 0.5 * sample.word(second).count as f64
    };
    let mut uses = Vec::new();
    for (at, item) in sample.items.iter().enumerate() {
        let id = |offset| sample.id_at(at, offset);
        if !is_word(item.word) {
            continue;
        }
        let first = Some(id(-1)).filter(|&first| is_bound(first, item.word));
        let (phrase, back) = ((first, item.word), if first.is_some() { -2 } else { -1 });
        let slots = [
            Slot::Before(id(1)),
            Slot::After(id(back)),
            Slot::AfterThree([id(back - 2), id(back - 1), id(back)]),
        ];
        // One neighbour makes a slot only if it is a word. What follows a numeral is a unit.
        let is_slot = |slot: &Slot| match *slot {
            Slot::Before(word) | Slot::After(word) => is_word(word),
            Slot::AfterThree(words) => !words.contains(&BOUNDARY),
        };
        if id(back) != NUMERAL && !is_bound(item.word, id(1)) {
            uses.extend(
                slots
                    .into_iter()
                    .filter(is_slot)
                    .map(|slot| (slot, phrase, at as u32)),
            );
        }
    }
    uses.sort_unstable();
    uses
}

fn value(sample: &Sample, at: usize, level: Level) -> Option<f64> {
    let nearest = |items: &mut dyn Iterator<Item = &Item>| {
        let mut near = items.take(NEARBY).take_while(|item| item.word != BOUNDARY);
        near.find_map(|item| item.quantity).map(f64::from)
    };
    match level {
        Level::Field(name) => {
            let record = sample.records[sample.items[at].document as usize];
            Some(record.get(name)?.as_number()?.value())
        }
        Level::Previous => nearest(&mut sample.items[..at].iter().rev()),
        Level::Next => nearest(&mut sample.items[at..].iter()),
    }
}

/// The fillers in the order of this level, if the choice among them depends on it.
fn scale<'a>(
    sample: &Sample,
    fillers: &[(Phrase, Vec<usize>)],
    level: Level<'a>,
) -> Option<Scale<'a>> {
    let measured = fillers.iter().filter_map(|(phrase, places)| {
        let mut values: Vec<_> = places
            .iter()
            .filter_map(|&at| value(sample, at, level))
            .collect();
        values.sort_by(f64::total_cmp);
        (values.len() >= LEAST_DOCUMENTS.max(places.len() / 2)).then_some((*phrase, values))
    });
    let mut grades: Vec<_> = measured.collect();
    rank(&mut grades);
    grades.sort_by(|a, b| mean(&a.1).total_cmp(&mean(&b.1)));
    // Count the steps of the scale: words whose levels differ by more than chance.
    let (mut steps, mut top) = (0, f64::NEG_INFINITY);
    for (_, ranks) in &grades {
        let margin = MARGIN * squared_deviations(ranks).sqrt() / ranks.len() as f64;
        if mean(ranks) - margin > top {
            (steps, top) = (steps + 1, mean(ranks) + margin);
        }
    }
    let all: Vec<_> = grades
        .iter()
        .flat_map(|(_, ranks)| ranks)
        .copied()
        .collect();
    let within: f64 = grades
        .iter()
        .map(|(_, ranks)| squared_deviations(ranks))
        .sum();
    let dependence = 1.0 - within / squared_deviations(&all);
    (steps >= LEAST_GRADES && dependence >= DEPENDENT).then(|| Scale {
        level,
        phrases: grades.iter().map(|&(phrase, _)| phrase).collect(),
        strength: dependence * (all.len() as f64).ln(),
    })
}

/// Replaces each value with its mid-rank among them all, from 0 to 1.
fn rank(grades: &mut [(Phrase, Vec<f64>)]) {
    let mut all: Vec<_> = grades
        .iter()
        .flat_map(|(_, values)| values)
        .copied()
        .collect();
    all.sort_by(f64::total_cmp);
    for value in grades.iter_mut().flat_map(|(_, values)| values) {
        let ends = all.partition_point(|x| x < value) + all.partition_point(|x| x <= value);
        *value = ends as f64 / (2 * all.len()) as f64;
    }
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

fn squared_deviations(values: &[f64]) -> f64 {
    let mean = mean(values);
    values.iter().map(|value| (value - mean).powi(2)).sum()
}

/// Joins each scale to a stronger one that has most of its words.
fn merge(scales: Vec<Scale>) -> Vec<Scale> {
    let mut merged: Vec<Scale> = Vec::new();
    for scale in scales {
        let shared = |other: &Scale| {
            scale
                .phrases
                .iter()
                .filter(|p| other.phrases.contains(p))
                .count()
        };
        match merged.iter_mut().find(|other| shared(other) > 0) {
            Some(other) if 2 * shared(other) > scale.phrases.len() => {
                // Words that follow several fields have no one field to quote.
                if matches!(scale.level, Level::Field(_)) && scale.level != other.level {
                    other.level = Level::Next;
                }
                for phrase in scale.phrases {
                    if !other.phrases.contains(&phrase) && other.phrases.len() < MOST_WORDS {
                        other.phrases.push(phrase);
                    }
                }
            }
            Some(_) => {}
            None => merged.push(scale),
        }
    }
    merged
}

fn word_set(sample: &Sample, scale: &Scale) -> WordSet {
    let spell = |&(first, last): &Phrase| {
        let words: Vec<_> = first
            .into_iter()
            .chain([last])
            .map(|id| sample.word(id).text.as_str())
            .collect();
        words.join(" ")
    };
    WordSet {
        field: match scale.level {
            Level::Field(name) => Some(name.into()),
            Level::Previous | Level::Next => None,
        },
        ..WordSet::new("", WordSetKind::Grades, scale.phrases.iter().map(spell))
    }
}
