//! Answering each request exactly once.

use std::{sync::Arc, time::Instant};

use lsp_server::{ErrorCode, Request, RequestId, Response, ResponseError};
use lsp_types::{
    CodeActionParams, CodeActionTriggerKind, ExecuteCommandParams, Position,
    TextDocumentPositionParams, Uri,
};
use numeracy_assist::Session;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::{Open, Outcome, Phase, Server};
use crate::{
    actions::{DISMISS, actions},
    client::Client,
    completion,
    draft::Draft,
    hover::hover,
};

/// Each queued request holds on to a draft.
const MAX_PENDING: usize = 256;

/// A result, or `None` if it comes later.
type Handled = Result<Option<Value>, ResponseError>;

impl Server {
    pub(super) fn request(&mut self, Request { id, method, params }: Request) {
        self.pending.insert(id.clone(), Arc::new(()));
        let handled = match (self.phase, &*method) {
            (Phase::Starting, "initialize") => {
                (self.phase, self.client) = (Phase::Running, Client::new(&params));
                Ok(Some(self.client.greeting()))
            }
            (Phase::Starting, _) => {
                Err(refusal(ErrorCode::ServerNotInitialized, "initialize first"))
            }
            (Phase::ShutDown, _) => Err(refusal(ErrorCode::InvalidRequest, "already shut down")),
            (_, "initialize") => Err(refusal(ErrorCode::InvalidRequest, "already initialized")),
            (_, "shutdown") => Ok(Some(self.shut_down(&id))),
            _ if self.pending.len() > MAX_PENDING => Err(refusal(ErrorCode::RequestFailed, "busy")),
            _ => self.feature(&id, &method, params),
        };
        if let Some(result) = handled.transpose() {
            self.respond(&id, result);
        }
    }

    fn feature(&mut self, id: &RequestId, method: &str, params: Value) -> Handled {
        let (assistant, markdown) = (self.assistant.clone(), self.client.markdown_hover);
        match method {
            "textDocument/completion" => self.at_cursor(id, params, move |draft, session, at| {
                completion::list(draft, session, assistant.fields(), at)
            }),
            "textDocument/inlineCompletion" => self.at_cursor(id, params, completion::inline),
            "textDocument/hover" => self.at_cursor(id, params, move |draft, session, at| {
                json!(hover(draft, session, at, assistant.locale(), markdown))
            }),
            "textDocument/codeAction" => self.code_actions(id, parsed(params)?),
            "workspace/executeCommand" => self.execute(parsed(params)?),
            _ => Err(refusal(
                ErrorCode::MethodNotFound,
                format!("no method {method}"),
            )),
        }
    }

    /// Queues a question for the document's session, about the draft as it is now.
    fn at_cursor(
        &mut self,
        id: &RequestId,
        params: Value,
        answer: impl FnOnce(&Draft, &mut Session, Position) -> Value + Send + 'static,
    ) -> Handled {
        let params: TextDocumentPositionParams = parsed(params)?;
        let open = self.document(&params.text_document.uri)?;
        let (draft, session) = (Arc::clone(&open.draft), Arc::clone(&open.session));
        let (id, ticket) = (id.clone(), Arc::downgrade(&self.pending[id]));
        let assistant = self.assistant.clone();
        self.typist.run(Outcome::Answer(id.clone(), None), move || {
            ticket.upgrade()?;
            let mut locked = session.lock().unwrap_or_else(|poisoned| {
                // A panic may have left the remembered states half updated.
                session.clear_poison();
                let mut locked = poisoned.into_inner();
                *locked = assistant.session();
                locked
            });
            let answer = answer(&draft, &mut locked, params.position);
            Some(Outcome::Answer(id, Some(answer)))
        });
        Ok(None)
    }

    fn code_actions(&mut self, id: &RequestId, params: CodeActionParams) -> Handled {
        let client = self.client;
        let open = self.document(&params.text_document.uri)?;
        if let Some((draft, findings)) = &open.checked
            && Arc::ptr_eq(draft, &open.draft)
        {
            return Ok(Some(json!(actions(draft, findings, &params, client))));
        }
        // Editors ask at each move of the cursor. Only a person's asking cuts the pause short.
        if params.context.trigger_kind != Some(CodeActionTriggerKind::AUTOMATIC) {
            open.due = open.due.map(|_| Instant::now());
        }
        open.waiting.push((id.clone(), params));
        Ok(None)
    }

    fn execute(&mut self, params: ExecuteCommandParams) -> Handled {
        if params.command != DISMISS {
            let message = format!("the only command is {DISMISS}");
            return Err(refusal(ErrorCode::InvalidParams, message));
        }
        let (uri, id): (Uri, String) = parsed(params.arguments.into())?;
        let gone = || refusal(ErrorCode::RequestFailed, "that finding is no longer shown");
        let (draft, findings) = self.document(&uri)?.checked.clone().ok_or_else(gone)?;
        let finding = findings.iter().find(|f| f.id == id).ok_or_else(gone)?;
        let saved = self.dismissed.add(&draft.document.text, finding);
        saved.map_err(|error| refusal(ErrorCode::RequestFailed, error.to_string()))?;

        // The dismissal may hold in other documents too.
        let checked = self.documents.values().map(|open| open.checked.clone());
        for (draft, findings) in checked.flatten().collect::<Vec<_>>() {
            self.checked(&Arc::downgrade(&draft), Some(findings));
        }
        Ok(Some(Value::Null))
    }

    fn shut_down(&mut self, own: &RequestId) -> Value {
        let others = self.pending.keys().filter(|&id| id != own).cloned();
        for id in others.collect::<Vec<_>>() {
            self.cancel(&id);
        }
        self.documents.clear();
        self.phase = Phase::ShutDown;
        Value::Null
    }

    fn document(&mut self, uri: &Uri) -> Result<&mut Open, ResponseError> {
        let closed = || refusal(ErrorCode::InvalidParams, "that document is not open");
        self.documents.get_mut(uri.as_str()).ok_or_else(closed)
    }

    pub(super) fn answered(&mut self, id: &RequestId, answer: Option<Value>) {
        let failed = || refusal(ErrorCode::InternalError, "the model failed on this text");
        self.respond(id, answer.ok_or_else(failed));
    }

    /// Does nothing if the request has had its answer, as a cancelled one has.
    pub(super) fn respond(&mut self, id: &RequestId, result: Result<Value, ResponseError>) {
        if let Some((id, _)) = self.pending.remove_entry(id) {
            let response_result = result;
            self.send(Response {
                id,
                response_result,
            });
        }
    }
}

pub(super) fn refusal(code: ErrorCode, message: impl Into<String>) -> ResponseError {
    ResponseError {
        code: code as i32,
        message: message.into(),
        data: None,
    }
}

fn parsed<T: DeserializeOwned>(params: Value) -> Result<T, ResponseError> {
    let invalid = |error: serde_json::Error| refusal(ErrorCode::InvalidParams, error.to_string());
    serde_json::from_value(params).map_err(invalid)
}
