//! A report editor in the browser, and its JSON API.
//!
//! The page is built into this crate, and is served on loopback only. The API is described by
//! `openapi.json`, which is served at `/api/v1/openapi.json`.
//!
//! ```
//! use numeracy_assist::Assistant;
//! use numeracy_web::{Options, Server};
//!
//! let mut options = Options::default();
//! options.port = 0; // Any free port.
//! let server = Server::bind(Assistant::example(), options)?;
//! assert!(server.address().ip().is_loopback());
//! std::thread::spawn(|| server.run());
//! # Ok::<(), numeracy_web::ServeError>(())
//! ```

mod api;
mod connections;
mod draft;
mod guard;
mod lane;
mod page;
mod refusal;
mod routes;
mod server;
mod sessions;

pub use server::{Options, ServeError, Server};
