//! Bytes to lines of text.

use std::io::Read;

use encoding_rs::{Decoder, DecoderResult};

use super::{Encoding, MAX_ROW_BYTES, TableProblem, unpack::Bytes};

const CHUNK_BYTES: u64 = 1 << 16;
const SAMPLE_LINES: usize = 1000;
const SAMPLE_BYTES: usize = 1 << 16;

/// Decodes a chunk at a time. A line ends with LF, CRLF or CR. The first fault ends the lines.
pub(super) struct Lines {
    bytes: Bytes,
    decoder: Option<Decoder>,
    /// The chunk, of which `text[at..]` has not been given out.
    text: String,
    at: usize,
    state: State,
    after_cr: bool,
    failed: bool,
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
            failed: false,
        }
    }

    /// The first lines, and the fault that cut them short.
    pub(super) fn sample(&mut self) -> (Vec<String>, Option<TableProblem>) {
        let (mut lines, mut bytes) = (Vec::new(), 0);
        // A few long rows are needed too, to tell a title from a header.
        while lines.len() < SAMPLE_LINES && (bytes < SAMPLE_BYTES || lines.len() < 8) {
            match self.next().transpose() {
                Ok(Some(line)) => {
                    bytes += line.len();
                    lines.push(line);
                }
                end => return (lines, end.err()),
            }
        }
        (lines, None)
    }

    /// The next line, without its ending.
    fn read(&mut self) -> Result<Option<String>, TableProblem> {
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
                (Some(end), _) if rest.as_bytes()[end] == 0 => return Err(TableProblem::Nul),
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

impl Iterator for Lines {
    type Item = Result<String, TableProblem>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.failed {
            return None;
        }
        let line = self.read().transpose()?;
        self.failed = line.is_err();
        // Joining files leaves their byte-order marks at the start of a line.
        Some(line.map(|line| {
            line.strip_prefix('\u{feff}')
                .map(String::from)
                .unwrap_or(line)
        }))
    }
}
