//! Loads a server of its own with 50 clients, whose valid requests are mixed with bad ones.
//!
//! `cargo run -p numeracy-web --example load -- SECONDS`
//!
//! It fails unless every request gets its right answer or "busy", and memory stays flat. The
//! clients share the server's process, so the memory is theirs too.

mod cases;
#[path = "../../tests/api/client.rs"]
mod client;

use std::{
    collections::BTreeMap,
    error::Error,
    net::SocketAddr,
    thread,
    time::{Duration, Instant},
};

use cases::Case;
use client::Client;
use numeracy_assist::Assistant;
use numeracy_web::Options;

const CLIENTS: usize = 50;
const SAMPLES: u32 = 12;
/// How far memory may rise between the end of the first third and any later sample.
const MAX_GROWTH: f64 = 1.2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    Right,
    Busy,
    Wrong,
}

/// How often each kind of request had each outcome.
type Tally = BTreeMap<(&'static str, Outcome), usize>;

fn main() -> Result<(), Box<dyn Error>> {
    let seconds = std::env::args()
        .nth(1)
        .map_or(Ok(60), |text| text.parse())?;
    let (tally, megabytes) = load(Duration::from_secs(seconds));
    for ((kind, outcome), count) in &tally {
        println!("{kind:<10} {:<6} {count:>8}", format!("{outcome:?}"));
    }
    println!("resident MB: {megabytes:.1?}");
    if tally.keys().any(|(_, outcome)| *outcome == Outcome::Wrong) {
        return Err("some requests got a wrong answer, or none".into());
    }
    let settled = &megabytes[megabytes.len() / 3..];
    if settled.iter().any(|now| *now > MAX_GROWTH * settled[0]) {
        return Err("memory grew".into());
    }
    Ok(())
}

fn load(duration: Duration) -> (Tally, Vec<f64>) {
    let assistant = Assistant::example();
    let cases = &cases::all(&assistant, Options::default().false_alerts);
    let address = client::start(&assistant, Options::default());
    let end = Instant::now() + duration;
    thread::scope(|scope| {
        let spawn = |number| scope.spawn(move || keep_asking(address, cases, number, end));
        let clients: Vec<_> = (0..CLIENTS).map(spawn).collect();
        let sample = |_| {
            thread::sleep(duration / SAMPLES);
            let memory = memory_stats::memory_stats().expect("this system reports its memory");
            memory.physical_mem as f64 / 1e6
        };
        let megabytes = (0..SAMPLES).map(sample).collect();
        let mut tally = Tally::new();
        for (key, count) in clients.into_iter().flat_map(|one| one.join().unwrap()) {
            *tally.entry(key).or_default() += count;
        }
        (tally, megabytes)
    })
}

/// Each client goes round the cases from a place of its own, with no pause.
fn keep_asking(address: SocketAddr, cases: &[Case], number: usize, end: Instant) -> Tally {
    let mut tally = Tally::new();
    let mut open = None;
    let first = number * cases.len() / CLIENTS;
    for case in cases.iter().cycle().skip(first) {
        let client = open.take().map_or_else(|| Client::connect(address), Ok);
        let reply = client.and_then(|mut client| {
            let reply = client.send(&case.request)?;
            let closed = reply.header("connection") == Some("close") || reply.body.is_empty();
            open = (!closed).then_some(client);
            Ok(reply)
        });
        let outcome = match reply {
            Ok(reply) if reply.status == 503 && reply.json()["error"] == "busy" => Outcome::Busy,
            Ok(reply) if case.is_answered_by(&reply) => Outcome::Right,
            other => {
                eprintln!("{}: {other:?}", case.kind);
                Outcome::Wrong
            }
        };
        *tally.entry((case.kind, outcome)).or_default() += 1;
        if Instant::now() > end {
            break;
        }
    }
    tally
}

#[test]
fn every_request_gets_its_answer_or_busy() {
    let (tally, _) = load(Duration::from_secs(2));
    let has = |wanted| tally.keys().any(|(_, outcome)| *outcome == wanted);
    assert!(has(Outcome::Right) && !has(Outcome::Wrong), "{tally:?}");
}
