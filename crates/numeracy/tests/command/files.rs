//! One archive in many forms. `numeracy-data` tests the readers themselves.

use flate2::{Compression, write::GzEncoder};

use super::*;

#[test]
fn every_form_trains_the_same_model_and_gets_the_same_evaluation() {
    let (desk, rows) = (Desk::new(), rows(60));
    let clean = table(&rows, ",");
    let mut packed = GzEncoder::new(Vec::new(), Compression::fast());
    packed.write_all(clean.as_bytes()).unwrap();
    let commas = Vec::from_iter(
        rows.iter()
            .cloned()
            .map(|[id, age, ef, text]| [id, age, ef.replace('.', ","), text]),
    );
    let line = |[id, age, ef, text]: &[String; 4]| {
        format!(r#"{{"patient": "{id}", "age": {age}, "ef": {ef}, "report": "{text}"}}"#)
    };
    let forms: [(&str, Vec<u8>); 6] = [
        ("clean.csv", clean.clone().into()),
        (
            "titled.csv",
            format!("\u{feff}Echo export\n\n{clean},,,\n")
                .replace('\n', "\r\n")
                .into(),
        ),
        ("german.csv", table(&commas, ";").into()),
        (
            "unicode.txt",
            format!("\u{feff}{}", table(&rows, "\t"))
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect(),
        ),
        ("packed.csv.gz", packed.finish().unwrap()),
        (
            "lines.jsonl",
            Vec::from_iter(rows.iter().map(line)).join("\n").into(),
        ),
    ];
    let results = forms.map(|(name, bytes)| {
        desk.write(name, bytes);
        desk.succeed(&format!("train {name} --out {name}.m --epochs 1 --width 8"));
        [format!("{name}.m clean.csv"), format!("clean.csv.m {name}")]
            .map(|pair| desk.succeed(&format!("eval {pair} --format json")).out)
    });
    assert!(
        results
            .as_flattened()
            .iter()
            .all(|result| *result == results[0][0]),
        "{results:#?}"
    );
    assert!(results[0][0].contains(r#""documents":60"#));
}

#[test]
fn eval_stops_at_a_bad_row() {
    let desk = Desk::trained();
    desk.write(
        "ragged.csv",
        table(&rows(9), ",") + "P1,40,50,one,too many\n",
    );
    desk.refuse("eval m ragged.csv", "line 11");
    desk.refuse("eval m echo.csv absent.csv", "absent.csv");
}
