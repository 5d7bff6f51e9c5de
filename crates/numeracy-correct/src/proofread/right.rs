//! Rescoring the promising sites on a bounded part of their right context.

use numeracy_lm::LanguageModel;
use numeracy_text::Token;

use super::{
    reading::{Reading, log_probs},
    suspect::{Candidate, Suspect, highest_first, log_sum_exp},
    tuning,
};
use crate::FindingKind;

/// The suspects with their final scores, the highest first.
pub(super) fn rescored<M: LanguageModel>(
    reading: &Reading<M>,
    suspects: Vec<Suspect>,
) -> Vec<Suspect> {
    let length = reading.tokens.len();
    let (mut numerals, mut words): (Vec<_>, Vec<_>) =
        highest_first(suspects, |suspect| promise(reading, suspect))
            .into_iter()
            .partition(|suspect| suspect.set.is_none());
    let rest = numerals.split_off(numerals.len().min(tuning::RESCORED_NUMERALS.of(length)));
    // A word is never reported on its left context alone: `quarter` may go on `of a mile`.
    words.truncate(tuning::RESCORED_WORDS.of(length));
    let mut chosen: Vec<_> = numerals.into_iter().chain(words).collect();
    if !chosen.is_empty() {
        rescore(reading, &mut chosen);
    }
    highest_first(chosen.into_iter().chain(rest), Suspect::score)
}

/// A guess at the score after rescoring. Candidates can gain at most the surprise of what follows.
fn promise<M: LanguageModel>(reading: &Reading<M>, suspect: &Suspect) -> f64 {
    let end = suspect.tokens.end;
    let next = end..reading.tokens.len().min(end + 2);
    let numeral = reading.next_numeral(end, reach(suspect));
    let doubts = next.chain(numeral).map(|at| doubt(reading, at));
    let candidates = suspect.candidates.iter();
    log_sum_exp(candidates.map(|c| hope(reading, c, end))) + doubts.fold(0.0, f64::max)
}

/// A candidate's log odds, raised if the text goes on to write it and that comes as a surprise.
fn hope<M: LanguageModel>(reading: &Reading<M>, candidate: &Candidate, end: usize) -> f64 {
    let repeat = reading.next_occurrence(&candidate.tokens[0], end);
    candidate.log_odds + repeat.map_or(0.0, |at| doubt(reading, at))
}

fn doubt<M: LanguageModel>(reading: &Reading<M>, at: usize) -> f64 {
    tuning::HOPED_GAIN * (-reading.log_probs[at] - tuning::ORDINARY_SURPRISE).max(0.0)
}

/// How far a site looks for a numeral on its right.
fn reach(suspect: &Suspect) -> usize {
    match suspect.candidates[0].kind {
        FindingKind::GradedWord => 2 * tuning::WINDOW,
        _ => tuning::WINDOW / 2,
    }
}

fn rescore<M: LanguageModel>(reading: &Reading<M>, suspects: &mut [Suspect]) {
    let (mut states, mut continuations) = (Vec::new(), Vec::<Vec<Token>>::new());
    // The log-probability of what is written, where the first reading has it already.
    let mut known = Vec::new();
    for suspect in &mut *suspects {
        let (start, end) = (suspect.tokens.start, suspect.tokens.end);
        let candidates = std::mem::take(&mut suspect.candidates);
        suspect.candidates = highest_first(candidates, |c| hope(reading, c, end));
        let context = context(reading, suspect);
        let unbroken = context
            .last()
            .is_none_or(|last| last + 1 == end + context.len());
        known.push(unbroken.then(|| {
            reading.log_probs[start + 1..end + context.len()]
                .iter()
                .sum()
        }));
        let written = (!unbroken).then(|| &reading.tokens[start..end]);
        for head in written
            .into_iter()
            .chain(best(suspect).iter().map(|c| &c.tokens[..]))
        {
            let tail = context.iter().map(|&at| &reading.tokens[at]);
            continuations.push(head.iter().chain(tail).cloned().collect());
            states.push(reading.states[start].clone());
        }
    }
    let lists: Vec<_> = continuations.iter().map(Vec::as_slice).collect();
    let scores = reading.model.score_continuations(&states, &lists);
    // The first token was weighed with the left context.
    let mut totals = (continuations.iter().zip(&scores))
        .map(|(tokens, scores)| log_probs(tokens, scores).skip(1).sum::<f64>());
    let mut next_total = || totals.next().expect("one for each continuation");
    for (suspect, known) in suspects.iter_mut().zip(known) {
        let written = known.unwrap_or_else(&mut next_total);
        let count = best(suspect).len();
        let (read, unread) = suspect.candidates.split_at_mut(count);
        let mut least_gain = 0.0_f64;
        for candidate in read {
            let gain = next_total() - written;
            candidate.log_odds += gain;
            least_gain = least_gain.min(gain);
        }
        // Context that speaks against a good candidate speaks for what is written.
        unread
            .iter_mut()
            .for_each(|candidate| candidate.log_odds += least_gain);
        suspect.rank_candidates();
    }
}

fn best(suspect: &Suspect) -> &[Candidate] {
    &suspect.candidates[..suspect.candidates.len().min(tuning::RESCORED_CANDIDATES)]
}

/// The indices of the tokens to read after a site: a window, then later repeats of what is written
/// or of a candidate. Skipping to those makes the cost the same however far off they are.
fn context<M: LanguageModel>(reading: &Reading<M>, suspect: &Suspect) -> Vec<usize> {
    let (start, end) = (suspect.tokens.start, suspect.tokens.end);
    let numeral = reading.next_numeral(end, reach(suspect));
    let window_end = (end + tuning::WINDOW).max(numeral.map_or(0, |at| at + 1));
    let mut context: Vec<_> = (end..window_end.min(reading.tokens.len())).collect();
    let values = [&reading.tokens[start]]
        .into_iter()
        .chain(best(suspect).iter().map(|c| &c.tokens[0]));
    let repeats = values.filter_map(|value| reading.next_occurrence(value, end));
    for at in repeats.filter(|&at| at >= window_end).take(tuning::REPEATS) {
        context.extend(at.saturating_sub(tuning::LEAD_IN).max(window_end)..=at);
    }
    context.sort_unstable();
    context.dedup();
    context
}
