//! The server, over real connections.

mod answers;
mod client;
mod guards;
mod openapi;

use std::{net::SocketAddr, sync::LazyLock};

use client::{Client, HOST, Reply, request, start};
use numeracy_assist::Assistant;
use numeracy_web::Options;
use serde_json::Value;

static ASSISTANT: LazyLock<Assistant> = LazyLock::new(Assistant::example);
static SERVER: LazyLock<SocketAddr> = LazyLock::new(|| start(&ASSISTANT, Options::default()));

/// It has one finding, after characters of two, three and four bytes.
const WRONG: &str = "Zoë – 🫀. EF is 5.5%.";

fn send(address: SocketAddr, bytes: &[u8]) -> Reply {
    Client::connect(address).unwrap().send(bytes).unwrap()
}

fn get(address: SocketAddr, path: &str) -> Reply {
    send(address, &request(&format!("GET {path}"), HOST, b""))
}

fn post(address: SocketAddr, name: &str, body: &Value) -> Reply {
    let (line, body) = (format!("POST /api/v1/{name}"), body.to_string());
    send(address, &request(&line, HOST, body.as_bytes()))
}
