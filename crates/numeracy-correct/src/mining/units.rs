//! Units: words that mostly follow numerals, in like contexts and with unlike values.

use std::{cmp::Reverse, collections::BTreeMap};

use super::{
    MOST_WORDS,
    sample::{LEAST_DOCUMENTS, Sample, WordId},
};
use crate::{WordSet, WordSetKind, word_sets::are_variants};

/// The least share of a unit's uses that follow a quantity.
const AFTER_A_QUANTITY: f64 = 0.4;
/// Only the commonest units are compared, since every pair is.
const MOST_UNITS: usize = 80;
/// The least mean cosine between the contexts of the units of two sets that merge.
const ALIKE: f64 = 0.4;
/// The most letters in a symbol, such as `mm` or `bpm`.
const SYMBOL: usize = 4;
/// These follow numerals as units do, and are none.
const NOT_UNITS: [&str; 5] = ["st", "nd", "rd", "th", "x"];
/// The least Kolmogorov-Smirnov distance between the values of some two units in a set.
const UNLIKE: f64 = 0.25;

#[derive(Default)]
struct Unit {
    word: WordId,
    values: Vec<f32>,
    documents: Vec<u32>,
    /// Counts of the word before the quantity (`false`) and the word after the unit (`true`).
    contexts: BTreeMap<(bool, WordId), f64>,
}

pub(super) fn mine(sample: &Sample) -> Vec<WordSet> {
    let units = units(sample);
    let cosines: Vec<Vec<_>> = (units.iter())
        .map(|a| units.iter().map(|b| cosine(a, b)).collect())
        .collect();
    let likeness = |a: &[usize], b: &[usize]| {
        let sum: f64 = a
            .iter()
            .flat_map(|&i| b.iter().map(move |&j| (i, j)))
            .map(|(i, j)| cosines[i][j])
            .sum();
        sum / (a.len() * b.len()) as f64
    };
    let mut clusters: Vec<_> = (0..units.len()).map(|unit| vec![unit]).collect();
    loop {
        let pairs = (0..clusters.len()).flat_map(|b| (0..b).map(move |a| (a, b)));
        let closest = pairs
            .filter(|&(a, b)| clusters[a].len() + clusters[b].len() <= MOST_WORDS)
            .map(|(a, b)| (likeness(&clusters[a], &clusters[b]), a, b))
            .max_by(|x, y| x.0.total_cmp(&y.0));
        let Some((_, a, b)) = closest.filter(|&(likeness, ..)| likeness >= ALIKE) else {
            break;
        };
        let merged = clusters.remove(b);
        clusters[a].extend(merged);
    }
    let text = |unit: usize| sample.word(units[unit].word).text.as_str();
    // A symbol is a slip of the finger from any other, whatever their contexts.
    let is_symbol = |&unit: &usize| text(unit).chars().count() <= SYMBOL;
    let symbols = clusters.extract_if(.., |set| set.iter().all(is_symbol));
    let symbols = symbols.flatten().take(MOST_WORDS).collect();
    clusters.push(symbols);
    let differ = |a: usize, b: usize| {
        !are_variants(text(a), text(b)) && distance(&units[a].values, &units[b].values) >= UNLIKE
    };
    clusters.retain(|set| set.iter().any(|&a| set.iter().any(|&b| differ(a, b))));
    let word_set =
        |set: Vec<usize>| WordSet::new("", WordSetKind::Units, set.into_iter().map(text));
    clusters.into_iter().map(word_set).collect()
}

fn units(sample: &Sample) -> Vec<Unit> {
    let mut units = BTreeMap::<WordId, Unit>::new();
    for (at, item) in sample.items.iter().enumerate() {
        let Some(value) = item.quantity else { continue };
        let gap = if sample.word(sample.id_at(at, 1)).text == "-" {
            2
        } else {
            1
        };
        let word = sample.id_at(at, gap);
        if sample.word(word).is_common_word() && !NOT_UNITS.contains(&&*sample.word(word).text) {
            let unit = units.entry(word).or_default();
            unit.word = word;
            unit.values.push(value);
            unit.documents.push(item.document);
            for context in [
                (false, sample.id_at(at, -1)),
                (true, sample.id_at(at, gap + 1)),
            ] {
                *unit.contexts.entry(context).or_default() += 1.0;
            }
        }
    }
    let mut units: Vec<_> = units.into_values().collect();
    units.retain_mut(|unit| {
        unit.documents.dedup();
        unit.values.sort_by(f32::total_cmp);
        // Contexts that are common everywhere say little, and so does a large count.
        for (&(_, word), weight) in &mut unit.contexts {
            let rarity = (sample.items.len() as f64
                / sample.word(word).count.max(sample.records.len()) as f64)
                .ln();
            *weight = weight.sqrt() * rarity;
        }
        unit.documents.len() >= LEAST_DOCUMENTS
            && unit.values.len() as f64 >= AFTER_A_QUANTITY * sample.word(unit.word).count as f64
    });
    units.sort_by_key(|unit| Reverse(unit.values.len()));
    units.truncate(MOST_UNITS);
    units
}

fn cosine(a: &Unit, b: &Unit) -> f64 {
    let norm = |unit: &Unit| unit.contexts.values().map(|x| x * x).sum::<f64>().sqrt();
    let shared = a
        .contexts
        .iter()
        .filter_map(|(key, x)| Some(x * b.contexts.get(key)?));
    shared.sum::<f64>() / (norm(a) * norm(b))
}

/// The greatest gap between the cumulative distributions of two sorted samples.
fn distance(a: &[f32], b: &[f32]) -> f64 {
    let share =
        |values: &[f32], x: f32| values.partition_point(|&v| v <= x) as f64 / values.len() as f64;
    let gaps = a
        .iter()
        .chain(b)
        .map(|&x| (share(a, x) - share(b, x)).abs());
    gaps.fold(0.0, f64::max)
}
