//! Suggestions for a misspelt name.

/// Up to `count` of `names`, the most like `name` first. Case is ignored.
pub fn nearest_names<'a>(
    name: &str,
    names: impl IntoIterator<Item = &'a str>,
    count: usize,
) -> Vec<&'a str> {
    let name = name.to_lowercase();
    let likeness = |other: &str| {
        let other = other.to_lowercase();
        // Someone who asks for `text` may well mean `SYMPTOM_TEXT`.
        strsim::jaro_winkler(&name, &other) + f64::from(other.contains(&name))
    };
    let mut names: Vec<_> = names.into_iter().map(|n| (likeness(n), n)).collect();
    names.sort_by(|a, b| b.0.total_cmp(&a.0));
    names.into_iter().take(count).map(|(_, n)| n).collect()
}
