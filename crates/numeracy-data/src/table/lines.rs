//! Bytes to lines of text.

use std::io::Read;

use encoding_rs::{Decoder, DecoderResult, UTF_8};
use serde::Deserialize;

use super::{MAX_ROW_BYTES, TableProblem, unpack::Bytes};

const CHUNK_BYTES: u64 = 1 << 16;

/// A text encoding. The default is UTF-8.
///
/// It is named by a label of the WHATWG Encoding Standard, such as `windows-1252`, except that
/// `latin-1` and `iso-8859-1` mean the true ISO 8859-1, in which each byte is its code point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Encoding(
    /// `None` is ISO 8859-1, which `encoding_rs` lacks.
    Option<&'static encoding_rs::Encoding>,
);

impl Encoding {
    /// The encoding with this label, if there is one.
    pub fn for_label(label: &str) -> Option<Self> {
        match label.to_lowercase().as_str() {
            "latin-1" | "latin1" | "iso-8859-1" => Some(Self(None)),
            label => encoding_rs::Encoding::for_label_no_replacement(label.as_bytes())
                .map(|encoding| Self(Some(encoding))),
        }
    }
}

impl Default for Encoding {
    fn default() -> Self {
        Self(Some(UTF_8))
    }
}

impl TryFrom<String> for Encoding {
    type Error = &'static str;

    fn try_from(label: String) -> Result<Self, Self::Error> {
        Self::for_label(&label)
            .ok_or("expected an encoding such as utf-8, utf-16le, latin-1 or windows-1252")
    }
}

/// Decodes a chunk at a time. A line ends with LF, CRLF or CR.
pub(super) struct Lines {
    bytes: Bytes,
    decoder: Option<Decoder>,
    /// The chunk, of which `text[at..]` has not been given out.
    text: String,
    at: usize,
    state: State,
    after_cr: bool,
    /// The number of the line last asked for.
    pub(super) number: u64,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Start,
    More,
    End,
    /// Bad bytes follow the chunk. They are reported when reached, so that their line is known.
    Malformed,
}

impl Lines {
    pub(super) fn new(bytes: Bytes, encoding: Encoding) -> Self {
        Self {
            bytes,
            decoder: encoding.0.map(encoding_rs::Encoding::new_decoder),
            text: String::new(),
            at: 0,
            state: State::Start,
            after_cr: false,
            number: 0,
        }
    }

    /// The next line, without its ending.
    pub(super) fn read(&mut self) -> Result<Option<String>, TableProblem> {
        self.number += 1;
        let mut line = String::new();
        loop {
            let mut rest = &self.text[self.at..];
            if !rest.is_empty() && std::mem::take(&mut self.after_cr) {
                rest = rest.strip_prefix('\n').unwrap_or(rest);
            }
            let end = rest.bytes().position(|b| matches!(b, b'\n' | b'\r' | 0));
            line.push_str(&rest[..end.unwrap_or(rest.len())]);
            if line.len() > MAX_ROW_BYTES {
                return Err(TableProblem::TooLarge);
            }
            match (end, self.state) {
                // A NUL marks a binary file, or UTF-16 without a byte-order mark.
                (Some(end), _) if rest.as_bytes()[end] == 0 => return Err(self.malformed()),
                (Some(end), _) => {
                    self.after_cr = rest.as_bytes()[end] == b'\r';
                    self.at = self.text.len() - rest.len() + end + 1;
                    return Ok(Some(line));
                }
                (None, State::Malformed) => return Err(self.malformed()),
                (None, State::End) => {
                    self.at = self.text.len();
                    return Ok(Some(line).filter(|line| !line.is_empty()));
                }
                (None, State::Start | State::More) => self.decode_chunk()?,
            }
        }
    }

    fn decode_chunk(&mut self) -> Result<(), TableProblem> {
        let mut chunk = Vec::new();
        (&mut self.bytes)
            .take(CHUNK_BYTES)
            .read_to_end(&mut chunk)?;
        if self.state == State::Start
            && let Some((marked, _)) = encoding_rs::Encoding::for_bom(&chunk)
        {
            self.decoder = Some(marked.new_decoder());
        }
        let last = chunk.is_empty();
        self.state = if last { State::End } else { State::More };
        self.text.clear();
        self.at = 0;
        let Some(decoder) = &mut self.decoder else {
            self.text.extend(chunk.into_iter().map(char::from));
            return Ok(());
        };
        let room = decoder.max_utf8_buffer_length_without_replacement(chunk.len());
        self.text.reserve(room.expect("a chunk is small"));
        let (result, _) =
            decoder.decode_to_string_without_replacement(&chunk, &mut self.text, last);
        if result != DecoderResult::InputEmpty {
            self.state = State::Malformed;
        }
        Ok(())
    }

    fn malformed(&self) -> TableProblem {
        let decoder = self.decoder.as_ref();
        TableProblem::Encoding(decoder.map_or("ISO-8859-1", |d| d.encoding().name()))
    }
}
