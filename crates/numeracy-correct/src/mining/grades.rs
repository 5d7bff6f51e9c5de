//! Graded words: those of one class that each go with their own level of some number.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};

use rustc_hash::FxHashMap;

use super::{
    MOST_WORDS,
    classes::{Phrase, Use, classes, phrases},
    sample::{BOUNDARY, LEAST_DOCUMENTS, Sample, WordId},
    scale::Scale,
};
use crate::{WordSet, WordSetKind};

/// The most values of a word that are looked at, so that common words do not swamp others.
const MOST_USES: usize = 150;
/// How many tokens away a numeral may be.
const NEARBY: usize = 12;
/// A class is graded if some scale of it is this strong, with the fewest steps or with more.
/// Symptoms and drugs go with age too, but less strictly.
const STRONG: [f64; 2] = [0.5, 0.33];
/// The fewest values that such a scale rests on, and the least share of the class's uses that its
/// words have.
const LEAST_VALUES: usize = 150;
const WHOLE: f64 = 0.85;
/// The fewest steps in a scale. Two may be mere topics.
const LEAST_STEPS: usize = 3;
/// A weaker scale counts for nothing.
const WEAK: f64 = 0.15;
/// The least share of a neighbour's uses that are beside a class, for the setting to be its own.
/// Anything may come before `and`.
const CLOSED: f64 = 0.04;
/// The least share of a set's uses that follow a field, for findings to quote it.
const QUOTED: f64 = 0.7;
/// Contexts cannot tell these from `patient` and `mother`. They make a set only in an archive
/// where they follow a field.
const AGE_WORDS: &str =
    "newborn neonate infant baby toddler child adolescent teenager student adult elderly";
/// The ends of a scale are too rare or too special for their contexts to place them. A set that has
/// two words of a list takes the others that the archive uses.
const DEGREES: [&str; 2] = [
    "non borderline slightly mildly moderately markedly grossly severely",
    "trivial slight mild moderate marked gross severe",
];

/// The number that a choice of word may follow.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Level<'a> {
    Field(&'a str),
    /// A nearby quantity that comes after this word, such as `EF`.
    Labelled(WordId),
}

/// All uses, or those with this neighbour on this side. `mildly` follows one number before
/// `dilated`, and another before `impaired`.
type Setting = Option<(usize, WordId)>;

/// A scale, and where it holds.
struct Evidence<'a> {
    setting: Setting,
    level: Level<'a>,
    scale: Scale,
    /// Whether it is enough to show that the class is graded.
    is_strong: bool,
}

pub(super) fn mine(sample: &Sample) -> Vec<WordSet> {
    let phrases = phrases(sample);
    let graded = (classes(sample, &phrases).into_iter())
        .map(|class| evidence(sample, &phrases, &class))
        .filter(|evidence| evidence.iter().any(|found| found.is_strong))
        .map(|evidence| word_set(&phrases, evidence));
    age_words(sample, &phrases)
        .into_iter()
        .chain(graded)
        .collect()
}

/// The class's scale in each setting that has one.
fn evidence<'a>(sample: &Sample<'a>, phrases: &[Phrase], class: &[usize]) -> Vec<Evidence<'a>> {
    let mut settings = BTreeMap::<Setting, Vec<(usize, Use)>>::new();
    for &word in class {
        for &used in &phrases[word].uses {
            let sides = used.neighbours.into_iter().enumerate();
            let sides = sides.filter(|&(_, id)| sample.word(id).is_common_word());
            for setting in sides.map(Some).chain([None]) {
                settings.entry(setting).or_default().push((word, used));
            }
        }
    }
    let uses_of = |words: &[usize]| {
        words
            .iter()
            .map(|&word| phrases[word].uses.len())
            .sum::<usize>() as f64
    };
    let best = |(setting, uses): (Setting, Vec<_>)| {
        let worth = |scale: &Scale| scale.strength * (scale.values as f64).sqrt();
        let (level, scale) = scales(sample, &uses)
            .filter(|(_, scale)| scale.steps >= LEAST_STEPS && scale.strength >= WEAK)
            .max_by(|a, b| worth(&a.1).total_cmp(&worth(&b.1)))?;
        let is_closed = match setting {
            Some((_, neighbour)) => {
                uses.len() as f64 >= CLOSED * sample.word(neighbour).count as f64
            }
            // A label such as `of` says no more than such a neighbour does.
            None => matches!(level, Level::Field(_)),
        };
        let is_strong = is_closed
            && scale.strength >= STRONG[usize::from(scale.steps > LEAST_STEPS)]
            && scale.values >= LEAST_VALUES
            && uses_of(&scale.grades) >= WHOLE * uses_of(class);
        Some(Evidence {
            setting,
            level,
            scale,
            is_strong,
        })
    };
    settings.into_iter().filter_map(best).collect()
}

/// The words of the strong scales, and those that two others agree on.
fn word_set(phrases: &[Phrase], mut evidence: Vec<Evidence>) -> WordSet {
    evidence.sort_by_key(|found| Reverse(found.scale.grades.len()));
    let support = |word: &usize| -> usize {
        let scales = evidence
            .iter()
            .filter(|found| found.scale.grades.contains(word));
        scales
            .map(|found| if found.is_strong { 2 } else { 1 })
            .sum()
    };
    let mut seen = BTreeSet::new();
    let mut grades: Vec<_> = (evidence
        .iter()
        .flat_map(|found| &found.scale.grades)
        .copied())
    .filter(|word| seen.insert(*word) && support(word) >= 2)
    .collect();
    for degrees in DEGREES.map(|list| listed(phrases, list)) {
        if degrees.iter().filter(|word| grades.contains(word)).count() >= 2 {
            grades.retain(|word| !degrees.contains(word));
            grades.splice(0..0, degrees);
        }
    }
    let words: Vec<_> = grades
        .iter()
        .take(MOST_WORDS)
        .map(|&word| &phrases[word])
        .collect();
    WordSet {
        field: quoted_field(&words, &evidence).map(String::from),
        ..WordSet::new("", WordSetKind::Grades, words.iter().map(|word| &word.text))
    }
}

/// The one field that the words follow, in most of their uses.
fn quoted_field<'a>(words: &[&Phrase], evidence: &[Evidence<'a>]) -> Option<&'a str> {
    let levels: BTreeSet<_> = evidence.iter().map(|found| found.level).collect();
    let [Level::Field(name)] = Vec::from_iter(levels)[..] else {
        return None;
    };
    let is_covered = |used: &&Use| {
        let holds = |(side, neighbour): (usize, WordId)| used.neighbours[side] == neighbour;
        evidence.iter().any(|found| found.setting.is_none_or(holds))
    };
    let uses = || words.iter().flat_map(|word| &word.uses);
    (uses().filter(is_covered).count() as f64 >= QUOTED * uses().count() as f64).then_some(name)
}

/// The words of a list that the archive uses.
fn listed(phrases: &[Phrase], list: &str) -> Vec<usize> {
    let find = |word| phrases.iter().position(|phrase| phrase.text == word);
    list.split(' ').filter_map(find).collect()
}

fn age_words(sample: &Sample, phrases: &[Phrase]) -> Option<WordSet> {
    let class = listed(phrases, AGE_WORDS);
    let uses = class
        .iter()
        .flat_map(|&word| phrases[word].uses.iter().map(move |&used| (word, used)));
    let fields = scales(sample, &Vec::from_iter(uses)).filter_map(|(level, scale)| match level {
        Level::Field(name) if scale.strength >= WEAK => Some((name, scale.strength)),
        _ => None,
    });
    let (field, _) = fields.max_by(|a, b| a.1.total_cmp(&b.1))?;
    let words = class.iter().map(|&word| &phrases[word].text);
    Some(WordSet {
        field: Some(field.into()),
        ..WordSet::new("", WordSetKind::Grades, words)
    })
}

/// Each level that the choice of word follows. `uses` are grouped by word, and in order of place.
fn scales<'a>(
    sample: &Sample<'a>,
    uses: &[(usize, Use)],
) -> impl Iterator<Item = (Level<'a>, Scale)> + use<'a> {
    let by_word = uses.chunk_by(|a, b| a.0 == b.0);
    let mut common: Vec<_> = by_word
        .filter(|uses| uses.len() >= LEAST_DOCUMENTS)
        .collect();
    if common.len() < 2 {
        common.clear();
    }
    // One record cannot speak for each word of `dime to golf ball size`.
    let mut only_word = FxHashMap::<u32, Option<usize>>::default();
    for &(word, used) in uses {
        let only = only_word
            .entry(sample.items[used.at].document)
            .or_insert(Some(word));
        *only = only.filter(|&other| other == word);
    }
    let mut levels = BTreeMap::<Level, Vec<(usize, Vec<f64>)>>::new();
    for uses in common {
        let mut places: Vec<_> = uses.iter().map(|(_, used)| used.at).collect();
        places.dedup_by_key(|at| sample.items[*at].document);
        let mut values = BTreeMap::<Level, Vec<f64>>::new();
        // A field may be in few records, so more places are read than are kept.
        for &at in places.iter().step_by(places.len().div_ceil(4 * MOST_USES)) {
            let is_alone = only_word[&sample.items[at].document].is_some();
            for (level, value) in numbers(sample, at) {
                if is_alone || matches!(level, Level::Labelled(_)) {
                    values.entry(level).or_default().push(value);
                }
            }
        }
        for (level, values) in values {
            if values.len() >= LEAST_DOCUMENTS {
                let step = values.len().div_ceil(MOST_USES);
                let values = values.into_iter().step_by(step).collect();
                levels.entry(level).or_default().push((uses[0].0, values));
            }
        }
    }
    levels
        .into_iter()
        .filter_map(|(level, words)| Some((level, Scale::find(words)?)))
}

/// The record's numbers, and the nearest quantity on each side in the sentence.
fn numbers<'a>(sample: &Sample<'a>, at: usize) -> impl Iterator<Item = (Level<'a>, f64)> {
    let record = sample.records[sample.items[at].document as usize];
    let fields = (record.iter())
        .filter_map(|(name, value)| Some((Level::Field(name), value.as_number()?.value())));
    let nearest = |direction: isize| {
        let offsets = (1..=NEARBY as isize).map(|distance| distance * direction);
        let goes_on = |id| id != BOUNDARY && sample.word(id).text != ".";
        let (place, value) = (offsets.take_while(|&offset| goes_on(sample.id_at(at, offset))))
            .map(|offset| at.saturating_add_signed(offset))
            .find_map(|place| Some((place, sample.items[place].quantity?)))?;
        let is_word = |&place: &usize| {
            sample
                .word(sample.items[place].word)
                .text
                .starts_with(char::is_alphabetic)
        };
        let label = (place.saturating_sub(2)..place).rfind(is_word)?;
        Some((Level::Labelled(sample.items[label].word), f64::from(value)))
    };
    fields.chain([-1, 1].map(nearest).into_iter().flatten())
}
