//! Public archives as they are downloaded, against counts made with Python's `csv` module.

use numeracy_data::FieldType;

use super::*;

fn downloaded(name: &str) -> PathBuf {
    let data = std::env::var_os("NUMERACY_DATA").expect("NUMERACY_DATA must name the data folder");
    Path::new(&data).join(name)
}

fn kind(layout: &Layout, name: &str) -> Option<FieldType> {
    let field = layout.fields().iter().find(|field| field.name == name);
    field.map(|field| field.kind)
}

/// How many documents there are, and how many of them have the field.
fn counts(layout: &Layout, path: &Path, field: &str) -> (usize, usize) {
    let entries = layout.read(path, &ArchiveOptions::default()).unwrap();
    entries.fold((0, 0), |(documents, filled), entry| {
        let is_filled = entry.unwrap().document.record.get(field).is_some();
        (documents + 1, filled + usize::from(is_filled))
    })
}

#[test]
#[ignore = "needs NUMERACY_DATA"]
fn a_vaers_zip_needs_no_options() {
    let path = downloaded("vaers/2004VAERSData.zip");
    let (layout, _) = Layout::infer(&[&path], &ArchiveOptions::default()).unwrap();
    assert_eq!(layout.text(), Some("SYMPTOM_TEXT"));
    assert_eq!(kind(&layout, "age_yrs"), Some(FieldType::Number));
    assert_eq!(kind(&layout, "vax_date"), Some(FieldType::DateMdy));
    assert_eq!(kind(&layout, "sex"), Some(FieldType::Text));
    assert_eq!(kind(&layout, "vaers_id"), None);
    assert_eq!(kind(&layout, "history"), None);
    assert_eq!(counts(&layout, &path, "vax_date"), (15300, 14037));
}

#[test]
#[ignore = "needs NUMERACY_DATA"]
fn a_storms_gzip_needs_only_its_columns() {
    let path = downloaded("storms/StormEvents_details-ftp_v1.0_d1993_c20250520.csv.gz");
    let mut options = ArchiveOptions::default();
    options.text = Some("EVENT_NARRATIVE".into());
    options.record = Some(vec!["MAGNITUDE".into(), "BEGIN_DATE_TIME".into()]);
    let (layout, _) = Layout::infer(&[&path], &options).unwrap();
    assert_eq!(kind(&layout, "magnitude"), Some(FieldType::Number));
    assert_eq!(counts(&layout, &path, "begin_date_time"), (4418, 4418));
}
