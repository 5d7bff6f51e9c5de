//! Which path does what, and on which lane.

use std::{num::NonZero, sync::Arc, thread::available_parallelism, time::Duration};

use axum::{
    Json, Router,
    body::Bytes,
    extract::{DefaultBodyLimit, FromRequest, Request},
    http::{StatusCode, header},
    middleware,
    routing::{MethodRouter, get, post},
};
use hyper::body::Body;
use numeracy_assist::MAX_TEXT_BYTES;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tokio::time::timeout;

use crate::{api::Api, guard::guard, lane::Lane, page, refusal::Refusal};

const OPENAPI: &str = include_str!("../openapi.json");

/// Room for the longest text with every letter escaped as `\u00e9`, and for its fields.
const MAX_BODY_BYTES: usize = 3 * MAX_TEXT_BYTES + (64 << 10);
const BODY_PATIENCE: Duration = Duration::from_secs(10);

/// A keystroke never waits behind a check, and checks leave it a core.
struct Lanes {
    keystrokes: Arc<Lane>,
    reports: Arc<Lane>,
}

pub(crate) fn router(api: Api) -> Router {
    let cores = available_parallelism().map_or(1, NonZero::get);
    let lanes = Lanes {
        keystrokes: Arc::new(Lane::new(cores.clamp(2, 4), 32)),
        reports: Arc::new(Lane::new((cores - 1).clamp(1, 4), 16)),
    };
    router_on(api, lanes)
}

fn router_on(api: Api, lanes: Lanes) -> Router {
    let add = |router: Router, (path, route)| router.route(path, route);
    (api_routes(api, lanes).into_iter().fold(page::router(), add))
        .fallback(async || Refusal::NotFound)
        .method_not_allowed_fallback(async || Refusal::WrongMethod)
        .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
        .layer(middleware::from_fn(guard))
}

/// What a connection gets when there are too many.
pub(crate) fn busy() -> Router {
    let router = Router::new().fallback(async || Refusal::Busy);
    router.layer(middleware::from_fn(guard))
}

fn api_routes(api: Api, lanes: Lanes) -> [(&'static str, MethodRouter); 8] {
    let Lanes {
        keystrokes,
        reports,
    } = lanes;
    let health = json!({ "status": "ok", "version": env!("CARGO_PKG_VERSION") });
    let openapi = ([(header::CONTENT_TYPE, "application/json")], OPENAPI);
    let setup = Json(api.setup());
    let api = Arc::new(api);
    [
        ("/api/v1/complete", work(&api, &keystrokes, Api::complete)),
        ("/api/v1/inspect", work(&api, &keystrokes, Api::inspect)),
        ("/api/v1/fill", work(&api, &reports, Api::fill)),
        ("/api/v1/check", work(&api, &reports, Api::check)),
        ("/api/v1/dismiss", work(&api, &reports, Api::dismiss)),
        ("/api/v1/setup", get(setup)),
        ("/api/v1/health", get(Json(health))),
        ("/api/v1/openapi.json", get(openapi)),
    ]
}

/// A route that parses its body and answers it, both on `lane`.
///
/// Any content type is read as JSON, so that a bare `curl -d` works: it is `Origin` that keeps
/// other sites' forms out.
fn work<Asked: DeserializeOwned + 'static>(
    api: &Arc<Api>,
    lane: &Arc<Lane>,
    answer: fn(&Api, Asked) -> Result<Value, Refusal>,
) -> MethodRouter {
    let (api, lane) = (api.clone(), lane.clone());
    post(move |request: Request| async move {
        let body = read_body(request).await?;
        let job = move || answer(&api, parse(&body)?).map(Json);
        lane.run(job).await
    })
}

async fn read_body(request: Request) -> Result<Bytes, Refusal> {
    let too_large = Refusal::TooLarge {
        what: "request",
        limit: MAX_BODY_BYTES,
    };
    if request.body().size_hint().lower() > MAX_BODY_BYTES as u64 {
        return Err(too_large);
    }
    match timeout(BODY_PATIENCE, Bytes::from_request(request, &())).await {
        Ok(Ok(body)) => Ok(body),
        Ok(Err(error)) if error.status() == StatusCode::PAYLOAD_TOO_LARGE => Err(too_large),
        Ok(Err(error)) => Err(Refusal::Malformed(error.body_text())),
        Err(_) => Err(Refusal::TooSlow),
    }
}

fn parse<Asked: DeserializeOwned>(body: &[u8]) -> Result<Asked, Refusal> {
    let malformed = |cause: &dyn std::fmt::Display| {
        let example = r#"{"text": "...", "fields": {"age": 61}}"#;
        Refusal::Malformed(format!("{cause}; send JSON such as {example}"))
    };
    // serde would also read an array, as the members in order.
    if !body.trim_ascii_start().starts_with(b"{") {
        return Err(malformed(&"the body is not a JSON object"));
    }
    serde_json::from_slice(body).map_err(|error| malformed(&error))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use hyper::service::Service;
    use hyper_util::service::TowerToHyperService;
    use numeracy_assist::Assistant;

    use super::*;

    /// A server whose lane for whole reports has no room.
    fn swamped() -> (Api, Lanes) {
        let lanes = Lanes {
            keystrokes: Arc::new(Lane::new(1, 0)),
            reports: Arc::new(Lane::new(0, 0)),
        };
        (
            Api::new(Assistant::example(), crate::Options::default()),
            lanes,
        )
    }

    #[test]
    fn openapi_lists_exactly_the_routes() {
        let (api, lanes) = swamped();
        let routed = BTreeSet::from(api_routes(api, lanes).map(|(path, _)| path));
        let openapi: Value = serde_json::from_str(OPENAPI).unwrap();
        let paths = openapi["paths"].as_object().unwrap().keys();
        assert_eq!(routed, paths.map(String::as_str).collect());
    }

    #[test]
    fn completions_are_answered_while_checks_are_busy() {
        let (api, lanes) = swamped();
        let service = TowerToHyperService::new(router_on(api, lanes));
        let mut runtime = tokio::runtime::Builder::new_current_thread();
        let runtime = runtime.enable_all().build().unwrap();
        let [check, fill, complete] = ["check", "fill", "complete"].map(|name| {
            let request = Request::post(format!("/api/v1/{name}")).header("host", "localhost");
            let request = request.body(String::from(r#"{"text": "EF"}"#)).unwrap();
            runtime.block_on(service.call(request)).unwrap()
        });
        assert_eq!(
            [check.status(), fill.status(), complete.status()],
            [503, 503, 200]
        );
        assert_eq!(check.headers()["retry-after"], "1");
    }
}
