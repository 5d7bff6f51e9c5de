//! Workbooks, written out as Excel stores them.

use super::*;

/// Cells are divided by `|`. `#` starts a number, `@` a date and `%` a percentage.
fn sheet(rows: &[&str]) -> String {
    let rows = (1..).zip(rows).map(|(line, row)| {
        let cells = ('B'..)
            .zip(row.split('|'))
            .filter(|(_, cell)| !cell.is_empty());
        let cells = cells.map(|(column, cell)| match "#@%".find(|c| cell.starts_with(c)) {
            Some(style) => format!(
                r#"<c r="{column}{line}" s="{style}"><v>{}</v></c>"#,
                &cell[1..]
            ),
            None => format!(r#"<c r="{column}{line}" t="inlineStr"><is><t>{cell}</t></is></c>"#),
        });
        format!(r#"<row r="{line}">{}</row>"#, cells.collect::<String>())
    });
    format!(
        "<worksheet><sheetData>{}</sheetData></worksheet>",
        rows.collect::<String>()
    )
}

fn workbook(first: &[&str], second: &[&str]) -> Vec<u8> {
    let schema = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let link = |id, kind, target| {
        format!(r#"<Relationship Id="{id}" Type="{schema}/{kind}" Target="{target}"/>"#)
    };
    let links = |links: &[String]| format!("<Relationships>{}</Relationships>", links.concat());
    let sheets = [
        link("a", "worksheet", "worksheets/a.xml"),
        link("b", "worksheet", "worksheets/b.xml"),
    ];
    let book = format!(
        r#"<workbook xmlns:r="{schema}"><sheets><sheet name="Notes" sheetId="1" r:id="a"/>
        <sheet name="Data" sheetId="2" r:id="b"/></sheets></workbook>"#
    );
    let styles = r#"<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="9"/>
        </cellXfs></styleSheet>"#;
    zip(&[
        ("xl/worksheets/a.xml", &sheet(first)),
        ("xl/worksheets/b.xml", &sheet(second)),
        (
            "_rels/.rels",
            &links(&[link("w", "officeDocument", "xl/workbook.xml")]),
        ),
        ("xl/_rels/workbook.xml.rels", &links(&sheets)),
        ("xl/workbook.xml", &book),
        ("xl/styles.xml", styles),
    ])
}

const DATA: [&str; 6] = [
    "Echo reports",
    "",
    "ID|Age|Cost|Sex|Seen|Report",
    "a1|#76|#1234.4999999999998|F|@37988|Größe 3,5 cm; the \"LV\" is_x000D_\nmildly dilated.",
    "a2||#-0.125|M|@34087.6|The café is closed.",
    "a3|4|#12000||@38050|No change since then.",
];

#[test]
fn a_sheet_reads_as_the_clean_file() {
    same_as_clean("t.xlsx", workbook(&["Read me", "Ask first"], &DATA));
    same_as_clean("t.xlsx", workbook(&DATA, &[]));
}

#[test]
fn two_sheets_with_the_text_need_a_choice() {
    let book = workbook(
        &[
            "report|ef|k",
            "The LV is fine.|%0.55|#1.234",
            "So is this.|%0.575|#2",
        ],
        &DATA,
    );
    refused(read(&book), r#"["Notes", "Data"]; choose one with --sheet"#);
    let rows = read_with(&book, |o| o.sheet = Some("notes".into()))
        .unwrap()
        .rows;
    assert_eq!(
        rows,
        ["The LV is fine. ef=55 k=1.234", "So is this. ef=57.5 k=2"]
    );
}

#[test]
fn a_workbook_may_not_unpack_to_more_than_it_declares() {
    for size in [10, 1 << 30] {
        refused(
            read(declaring(workbook(&DATA, &[]), size)),
            "unpacks to more",
        );
    }
}
