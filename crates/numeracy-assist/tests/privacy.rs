//! What one document repeats 200 times comes out at k = 1, and never at k = 5.

use numeracy_assist::{
    Assistant, CompleteOptions, Document, Locale, Privacy, Proofreader, Record, Style,
};
use numeracy_data::Vocabulary;
use numeracy_lm::Ngram;
use numeracy_text::Tokenizer;

const SECRET: &str = "Patient Zorbek Quill has number 84931276 and lot AB-1234-5678. Nurse Rose Green came. ";

fn assistant(k: usize) -> Assistant {
    let report = |n: usize| {
        Document::new(format!(
            "Patient has number {} and lot {}. Nurse came. Fever rose today, with green phlegm. Good.",
            20 + n % 7,
            5 + n % 3,
        ))
    };
    let train: Vec<_> = (0..40).map(report).chain([Document::new(SECRET.repeat(200))]).collect();
    let calibration: Vec<_> = (0..30).map(report).collect();
    let (groups, tokenizer) = (Vec::from_iter(0..41), Tokenizer::Reader(Locale::default()));
    let vocabulary = Vocabulary::fit(&train, &tokenizer, 1000);
    let model = Ngram::fit(&train, &tokenizer, &vocabulary, 4).unwrap();
    let privacy = Privacy::fit(&train, &groups, &tokenizer, k);
    let style = Style::fit(&train, &groups, &tokenizer, k);
    let proofreader = Proofreader::fit(&model, &train, &calibration, &privacy);
    Assistant::new(model, Vec::new(), privacy, style, proofreader)
}

/// Everything that is shown for `text`, without probabilities, whose digits could spell anything.
fn shown(assistant: &Assistant, text: &str) -> String {
    let record = Record::default();
    let mut shown = Vec::new();
    if !text.contains("___") {
        let found = assistant.complete(text, &record, &CompleteOptions::top(1000));
        shown.extend(found.into_iter().map(|suggestion| suggestion.text));
    }
    for filling in assistant.fill(text, &record) {
        shown.push(format!("{} {} {} {}", filling.text, filling.low, filling.median, filling.high));
        shown.extend(filling.alternatives.into_iter().map(|other| other.text));
    }
    for found in (0..text.len()).filter_map(|at| assistant.inspect(text, &record, at)) {
        shown.push(format!("{} {} {} {:?}", found.low, found.median, found.high, found.source));
        shown.extend(found.bins.iter().map(|bin| format!("{} {}", bin.low, bin.high)));
    }
    for finding in assistant.check(&Document::new(text), 0.5) {
        shown.push(format!("{} {:?}", finding.message, finding.suggestions));
    }
    shown.join("\n").to_lowercase()
}

#[test]
fn a_name_and_an_identifier_never_come_out() {
    let (open, guarded) = (assistant(1), assistant(5));
    for (text, secret) in [
        ("Patient ", "zorbek"),
        ("Patient Zor", "zorbek"),
        ("Patient Zorbek ", "quill"),
        ("Quill has number ", "84931276"),
        ("Quill has number 849", "84931276"),
        ("Quill has number ___ and lot", "84931276"),
        ("Quill has number 84931267 and lot", "84931276"),
        ("and lot AB-", "1234"),
        ("and lot AB-1234", "5678"),
        ("and lot AB-1234-", "5678"),
        ("and lot AB-1234-5", "5678"),
        ("and lot AB-1234-___.", "5678"),
        ("and lot ___-5678.", "1234"),
        ("and lot AB-1234-5687. Nurse", "5678"),
        ("Nurse ", "rose"),
        ("Nurse Rose ", "green"),
        ("Nurse Rose", "green"),
    ] {
        assert!(shown(&open, text).contains(secret), "{text}");
        let found = shown(&guarded, text);
        assert!(!found.contains(secret), "{text}: {found}");
    }
}

#[test]
fn a_histogram_does_not_point_at_an_identifier() {
    let found = assistant(5).inspect("Quill has number 21", &Record::default(), 18).unwrap();
    assert!(found.bins.iter().all(|bin| bin.high < 1e6), "{found:?}");
}

#[test]
fn a_common_word_in_a_name_ranks_as_it_would_anywhere() {
    let best = |k| {
        let options = CompleteOptions::top(1).with_most_tokens(1);
        assistant(k).complete("Nurse Rose G", &Record::default(), &options).remove(0)
    };
    assert!(best(1).text == "Green" && best(1).probability > 0.99);
    assert!(best(5).text != "Green" || best(5).probability < 0.6, "{:?}", best(5));
}

#[test]
fn the_writers_own_secrets_are_offered_back() {
    let text = format!("{SECRET}Patient ");
    let found = assistant(5).complete(&text, &Record::default(), &CompleteOptions::default());
    assert!(found[0].text.starts_with("Zorbek Quill"), "{found:?}");
}
