use numeracy_correct::WordSets;

use crate::fixture::*;

#[test]
fn units_and_grades_are_mined_but_names_are_not() {
    let sets = FIXTURE.proofreader.word_sets();
    let mut mined: Vec<_> = sets.sets().iter().map(|set| set.words.clone()).collect();
    mined.iter_mut().for_each(|words| words.sort());
    assert!(
        mined.contains(&["days", "minutes"].map(String::from).into()),
        "{mined:?}"
    );
    assert!(
        mined.contains(
            &["mildly", "moderately", "severely"]
                .map(String::from)
                .into()
        )
    );
    assert!(!sets.to_toml().contains("brill"));
    assert_eq!(
        WordSets::from_toml(&sets.to_toml(), &TOKENIZER)
            .unwrap()
            .sets(),
        sets.sets()
    );
}

#[test]
fn a_word_that_does_not_fit_its_number_is_found_in_the_writers_case() {
    assert_eq!(
        found(&[("31 minutes", "31 DAYS")]),
        [r#"DAYS>MINUTES wrong-unit: Beside 31, "MINUTES" is far more usual than "DAYS"."#]
    );
    assert!(found(&[("severely", "Mildly")])[0].starts_with("Mildly>Severely "));
}

#[test]
fn errors_name_the_line() {
    let set = |words: &str| format!("[[set]]\nname = 'a'\nkind = 'units'\nwords = {words}\n");
    let sound = format!("version = 1\n{}", set("['mm', 'cm']"));
    for (text, expected) in [
        (String::new(), "line 1: there is no version"),
        (
            "\nversion = 2\nnew = 1".into(),
            "line 2: version 2 is newer",
        ),
        (
            sound.replace("units", "unit"),
            "line 4: unknown variant `unit`",
        ),
        (sound.clone() + &set("['kg', 'MM']"), "line 6: \"MM\" is in"),
        (
            sound.clone() + &set("['kg']") + &set("['a', 'b']"),
            "line 6: the confusion set",
        ),
    ] {
        let error = WordSets::from_toml(&text, &TOKENIZER)
            .unwrap_err()
            .to_string();
        assert!(error.starts_with(expected), "{error}");
    }
}
