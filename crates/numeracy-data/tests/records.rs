//! Typing a column, by declaration and by inference.

use numeracy_data::{
    Field, FieldType, RecordReader, Table, TableError, TableOptions, Value, infer_fields,
};

/// Reads a column with these cells, and writes its values: `_` if missing, and text in quotes.
fn read(cells: &str, declared: Option<Field>) -> Result<String, TableError> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("t.csv");
    let rows: String = cells
        .split('|')
        .map(|cell| format!("t;{cell};\n"))
        .collect();
    std::fs::write(&path, format!("text;LV  Size;\n{rows}")).unwrap();
    let open = || Table::open(&path, &TableOptions::default());
    let fields = match declared {
        Some(field) => vec![field],
        None => infer_fields(open()?, &[0])?,
    };
    let mut table = open()?;
    let reader = RecordReader::new(&table, &fields)?;
    let mut values = Vec::new();
    while let Some(row) = table.next() {
        values.push(match reader.read(&table, &row?)?.get("lv_size") {
            None => "_".into(),
            Some(Value::Text(text)) => format!("'{text}'"),
            Some(value) => value.to_string(),
        });
    }
    Ok(values.join(" "))
}

#[test]
fn types_are_inferred_from_the_whole_column() {
    for (cells, expected) in [
        (".75|-3||NA|-|1e3", "0.75 -3 _ _ _ 1000"),
        ("2004-01-02|2004/1/3 00:00:00", "2004-01-02 2004-01-03"),
        ("01/02/2004|01/13/2004", "2004-01-02 2004-01-13"),
        ("01.02.2004|13.01.2004", "2004-02-01 2004-01-13"),
        ("02/02/2004", "2004-02-02"),
        ("13/01/2004|01/13/2004", "'13/01/2004' '01/13/2004'"),
        ("2004-01-02 09:30", "'2004-01-02 09:30'"),
        ("1|2|many", "'1' '2' 'many'"),
        ("mild|none|N/A|1, 2", "'mild' 'none' _ '1, 2'"),
    ] {
        assert_eq!(read(cells, None).unwrap(), expected);
    }
}

#[test]
fn ambiguous_columns_are_refused() {
    for (cells, expected) in [
        ("3|11,4", "decimals or thousands"),
        ("3|1,234", "decimals or thousands"),
        ("3|1.234,5", "decimals or thousands"),
        ("3|1\u{a0}234", "decimals or thousands"),
        ("01/01/2004|01/02/2004", "day or the month"),
    ] {
        let message = read(cells, None).unwrap_err().to_string();
        assert!(message.contains("line 3: column \"LV  Size\""), "{message}");
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn declared_fields_know_only_their_own_codes() {
    let mut field = Field::new("lv_size", FieldType::Number);
    field.missing = vec!["0".into(), "99.0".into(), "UNK".into()];
    let values = read(".00|99|990|UNK|0.01", Some(field.clone()));
    assert_eq!(values.unwrap(), "_ _ 990 _ 0.01");
    assert_eq!(read("1|NA", Some(field)).unwrap_err().line, Some(3));

    let field = Field::new("lv_size", FieldType::DateDmy);
    assert_eq!(read("1/2/2004", Some(field.clone())).unwrap(), "2004-02-01");
    assert!(read("30/02/2004", Some(field)).is_err());
}
