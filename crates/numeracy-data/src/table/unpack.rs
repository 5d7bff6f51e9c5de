//! The bytes of a file, whether it is plain, gzip or in a zip.

use std::{
    fs::File,
    io::{self, Read, Seek, SeekFrom},
    path::Path,
};

use flate2::{
    CrcReader,
    read::{DeflateDecoder, MultiGzDecoder},
};
use zip::{CompressionMethod, ZipArchive};

use super::TableProblem;

pub(super) type Bytes = Box<dyn Read + Send>;

/// Goes by the file's first bytes, because browsers unpack files and keep their names.
pub(super) fn open(path: &Path, member: Option<&str>) -> Result<Bytes, TableProblem> {
    let mut file = File::open(path)?;
    let mut magic = Vec::new();
    file.by_ref().take(4).read_to_end(&mut magic)?;
    file.rewind()?;
    match magic[..] {
        [0x1f, 0x8b, ..] => Ok(Box::new(MultiGzDecoder::new(file))),
        [b'P', b'K', 3, 4] => open_member(file, member),
        [0xd0, 0xcf, 0x11, 0xe0] => Err(TableProblem::Format("an Office document")),
        _ => Ok(Box::new(file)),
    }
}

fn open_member(file: File, member: Option<&str>) -> Result<Bytes, TableProblem> {
    let mut archive = ZipArchive::new(file).map_err(io::Error::from)?;
    let names = archive
        .file_names()
        .filter_map(Result::ok)
        .map(String::from);
    let is_litter = |name: &str| name.starts_with("__MACOSX/") || name.ends_with(".DS_Store");
    let names = names.filter(|name| !name.ends_with('/') && !is_litter(name));
    let mut names: Vec<_> = names.collect();
    if names.iter().any(|name| name == "[Content_Types].xml") {
        return Err(TableProblem::Format("an Office document"));
    }
    let name = match (member, &names[..]) {
        (Some(member), _) if names.iter().any(|name| name == member) => member,
        (None, [only]) => only,
        _ => {
            names.truncate(10);
            return Err(TableProblem::Member { names });
        }
    };
    // The zip crate's reader borrows its archive, so a table could not own it. Opening the member
    // still refuses encryption and unknown compression.
    let entry = archive.by_name(name).map_err(io::Error::from)?;
    let stored = entry.compression() == CompressionMethod::Stored;
    let (start, length, crc) = (entry.data_start(), entry.compressed_size(), entry.crc32());
    drop(entry);
    let mut file = archive.into_inner();
    file.seek(SeekFrom::Start(start.ok_or_else(damaged)?))?;
    let bytes: Bytes = match file.take(length) {
        packed if stored => Box::new(packed),
        packed => Box::new(DeflateDecoder::new(packed)),
    };
    let bytes = CrcReader::new(bytes);
    Ok(Box::new(Checked { bytes, crc }))
}

fn damaged() -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, "the zip is damaged")
}

/// Fails at the end of the bytes if their checksum is not `crc`.
struct Checked {
    bytes: CrcReader<Bytes>,
    crc: u32,
}

impl Read for Checked {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.bytes.read(buffer)? {
            0 if !buffer.is_empty() && self.bytes.crc().sum() != self.crc => Err(damaged()),
            count => Ok(count),
        }
    }
}
