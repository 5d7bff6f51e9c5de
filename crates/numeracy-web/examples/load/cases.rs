//! The requests, each with the answer that it should get.

use numeracy_assist::{Assistant, CompleteOptions, Document, MAX_TEXT_BYTES};
use serde_json::{Value, json};

use crate::client::{HOST, Reply, request};

const REPORTS: usize = 20;

pub(crate) struct Case {
    pub(crate) kind: &'static str,
    pub(crate) request: Vec<u8>,
    status: u16,
    /// For a valid request, what the assistant says when it is asked directly.
    answer: Option<Value>,
}

impl Case {
    pub(crate) fn is_answered_by(&self, reply: &Reply) -> bool {
        let is_right = |answer: &Value| reply.json() == *answer;
        reply.status == self.status && self.answer.as_ref().is_none_or(is_right)
    }

    fn valid(kind: &'static str, asked: Value, answer: Value) -> Self {
        let line = format!("POST /api/v1/{kind}");
        Self {
            kind,
            request: request(&line, HOST, asked.to_string().as_bytes()),
            status: 200,
            answer: Some(answer),
        }
    }
}

/// More reports and records than the server has sessions, so that those are reused and replaced.
pub(crate) fn all(assistant: &Assistant, false_alerts: f64) -> Vec<Case> {
    let mut cases = Vec::new();
    for number in 0..REPORTS {
        let (name, value) = (&assistant.fields()[0].name, (40 + number % 5).to_string());
        let record = assistant.record([(&**name, &*value)]).unwrap();
        let fields = json!({ name: value });
        let asked = |text: &str| json!({ "text": text, "fields": fields });
        let opening = "The left ventricle is normal in size – Zoë. ".repeat(number);
        let text = format!("{opening}EF is {}.{}%.", 4 + number / 10, number % 10);

        for cut in [9, 7, 6, 5] {
            let typed = &text[..text.len() - cut];
            let suggestions = assistant.complete(typed, &record, &CompleteOptions::top(5));
            let answer = json!({ "suggestions": suggestions });
            cases.push(Case::valid("complete", asked(typed), answer));
        }
        let offset = text.len() - 3;
        let pointed = json!({ "text": text, "fields": fields, "offset": offset });
        let answer = json!({ "inspection": assistant.inspect(&text, &record, offset) });
        cases.push(Case::valid("inspect", pointed, answer));
        let blank = format!("{opening}EF is ___%.");
        let answer = json!({ "fillings": assistant.fill(&blank, &record) });
        cases.push(Case::valid("fill", asked(&blank), answer));
        let document = Document::new(&text).with_record(record);
        let answer = json!({ "findings": assistant.check(&document, false_alerts) });
        cases.push(Case::valid("check", asked(&text), answer));
        cases.push(bad(number));
    }
    cases
}

fn bad(number: usize) -> Case {
    let check = |body: &[u8]| request("POST /api/v1/check", HOST, body);
    let long = |size| check(json!({ "text": "9".repeat(size) }).to_string().as_bytes());
    let (kind, status, request) = match number % 10 {
        0 | 5 => ("malformed", 400, check(br#"{"text": "EF is"#)),
        1 | 6 => ("malformed", 400, check(b"{\"text\": \"\xff\xfe\"}")),
        2 | 7 => ("malformed", 400, b"not HTTP at all\r\n\r\n".to_vec()),
        3 | 8 => ("malformed", 422, check(br#"{"text":"","fields":{"?":1}}"#)),
        4 => ("oversized", 413, long(MAX_TEXT_BYTES + 1)),
        _ => ("oversized", 413, long(5 * MAX_TEXT_BYTES)),
    };
    Case {
        kind,
        request,
        status,
        answer: None,
    }
}
