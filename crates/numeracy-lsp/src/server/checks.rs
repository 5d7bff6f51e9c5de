//! Checking drafts, and publishing what is found.

use std::{
    mem,
    sync::{Arc, Weak},
    time::Instant,
};

use lsp_types::PublishDiagnosticsParams;
use numeracy_assist::Finding;
use serde_json::json;

use super::{Outcome, Server};
use crate::{actions::actions, diagnostics::marks, draft::Draft};

impl Server {
    pub(super) fn start_due_checks(&mut self) {
        let now = Instant::now();
        for open in self.documents.values_mut() {
            if open.due.take_if(|due| *due <= now).is_none() {
                continue;
            }
            // The job is skipped if a newer draft has replaced this one before its turn.
            let draft = Arc::downgrade(&open.draft);
            let (assistant, rate) = (self.assistant.clone(), self.options.false_alerts);
            let failure = Outcome::Findings(draft.clone(), None);
            self.checker.run(failure, move || {
                let findings = assistant.check(&draft.upgrade()?.document, rate);
                Some(Outcome::Findings(draft, Some(findings)))
            });
        }
    }

    /// Shows the findings of a draft, unless the editor has moved on from it.
    pub(super) fn checked(&mut self, draft: &Weak<Draft>, findings: Option<Vec<Finding>>) {
        let is_current = |draft: &Arc<Draft>| {
            let open = self.documents.get(draft.uri.as_str());
            open.is_some_and(|open| Arc::ptr_eq(&open.draft, draft))
        };
        let Some(draft) = draft.upgrade().filter(is_current) else {
            return;
        };
        if findings.is_none() {
            self.warn("the proofreader failed, so this document is not checked".into());
        }
        let mut findings = findings.unwrap_or_default();
        let text = &draft.document.text;
        if let Err(error) = self.dismissed.remove_from(text, &mut findings) {
            self.warn(format!("dismissed findings are shown again: {error}"));
        }

        let marks = marks(&draft, &findings).into_iter();
        self.publish(PublishDiagnosticsParams {
            uri: draft.uri.clone(),
            diagnostics: marks.map(|mark| mark.diagnostic).collect(),
            version: Some(draft.version),
        });
        let Some(open) = self.documents.get_mut(draft.uri.as_str()) else {
            return;
        };
        open.checked = Some((Arc::clone(&draft), findings.clone()));
        for (id, params) in mem::take(&mut open.waiting) {
            let actions = actions(&draft, &findings, &params, self.client);
            self.respond(&id, Ok(json!(actions)));
        }
    }

    pub(super) fn publish(&self, params: PublishDiagnosticsParams) {
        self.notify("textDocument/publishDiagnostics", json!(params));
    }
}
