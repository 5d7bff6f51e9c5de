//! The check against the baseline.

use super::*;

#[test]
fn regress_names_the_metric_that_got_worse() {
    let folder = workplace();
    let regress = |flags| {
        command(
            folder.path(),
            &format!("regress --corpus own.csv --baseline b.json {flags}"),
        )
    };
    succeed(&mut regress("--bless"));
    succeed(&mut regress(""));

    let path = folder.path().join("b.json");
    let mut baseline: Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
    let mut rows = baseline["rows"].as_array_mut().unwrap().iter_mut();
    rows.find(|row| row["model"] == "MoG" && row["metric"] == "app_words")
        .unwrap()["value"] = 0.into();
    fs::write(&path, baseline.to_string()).unwrap();
    let output = regress("").output().unwrap();
    let stdout = String::from_utf8(output.stdout).unwrap();
    let worse: Vec<_> = stdout
        .lines()
        .filter(|line| line.contains("WORSE"))
        .collect();
    assert!(!output.status.success() && worse.len() == 1, "{stdout}");
    assert!(
        worse[0].contains("MoG") && worse[0].contains("app_words"),
        "{stdout}"
    );
}
