//! SHA-256, in hexadecimal.

use std::{
    fs::File,
    io::{self, BufRead, BufReader},
    path::Path,
};

use numeracy_data::Document;
use sha2::{Digest, Sha256};

use crate::Error;

pub(crate) fn of_bytes(bytes: &[u8]) -> String {
    hex(Sha256::new_with_prefix(bytes))
}

pub(crate) fn of_file(path: &Path) -> Result<String, Error> {
    let digest = || -> io::Result<String> {
        // A pipe or a device could not be read a second time, and may never end.
        if !path.metadata()?.is_file() {
            return Err(io::Error::other("it is not a regular file"));
        }
        let mut reader = BufReader::with_capacity(1 << 16, File::open(path)?);
        let mut hasher = Sha256::new();
        while let chunk @ [_, ..] = reader.fill_buf()? {
            hasher.update(chunk);
            let length = chunk.len();
            reader.consume(length);
        }
        Ok(hex(hasher))
    };
    digest().map_err(|error| Error::unreadable(path, &error))
}

/// Covers the texts and the records.
pub(crate) fn of_documents(documents: &[Document]) -> String {
    let mut hasher = Sha256::new();
    for document in documents {
        for (name, value) in document.record.iter() {
            hasher.update(format!("{name}={value};"));
        }
        hasher.update(format!("\0{}\0", document.text));
    }
    hex(hasher)
}

fn hex(hasher: Sha256) -> String {
    let digest = hasher.finalize();
    digest.iter().map(|byte| format!("{byte:02x}")).collect()
}
