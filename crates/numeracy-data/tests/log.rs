//! What the reader decides is logged, and what the cells hold is not.

use std::fs;

use numeracy_data::{Table, TableOptions, infer_fields};

#[test]
fn skipped_rows_and_doubtful_columns_are_logged() {
    let folder = tempfile::tempdir().unwrap();
    let [path, log] = ["t.csv", "log"].map(|name| folder.path().join(name));
    let header = "age,seen,\n";
    let rows = format!("{header}1,31 Jan 2004,secret\n,,\n{header}secret,1 Feb 2004,\n");
    fs::write(&path, rows).unwrap();
    let subscriber = tracing_subscriber::fmt().with_writer(fs::File::create(&log).unwrap());
    tracing::subscriber::with_default(subscriber.finish(), || {
        infer_fields(Table::open(&path, &TableOptions::default()).unwrap(), &[]).unwrap()
    });
    let log = fs::read_to_string(log).unwrap();
    for expected in [
        "empty rows skipped: 1",
        "repeat the header: 1",
        "\"age\" is read as text, because line 5",
        "\"seen\" is read as text, because line 2",
        "column 3 has no name",
    ] {
        assert!(log.contains(expected), "{log}");
    }
    assert!(!log.contains("secret"), "{log}");
}
