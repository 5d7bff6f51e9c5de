//! The bytes of a file, whether it is plain, gzip or in a zip.

use std::{
    fs::File,
    io::{self, BufReader, Read, Seek, SeekFrom},
    path::Path,
};

use flate2::{
    CrcReader,
    read::{DeflateDecoder, MultiGzDecoder},
};
use zip::{CompressionMethod, ZipArchive};

/// Any file may unpack to this much, and a larger one to [`MAX_RATIO`] times its size.
pub(super) const FREE_BYTES: u64 = 256 << 20;
pub(super) const MAX_RATIO: u64 = 100;

pub(super) type Bytes = Box<dyn Read + Send>;
pub(super) type Zip = ZipArchive<BufReader<File>>;

/// The file unpacks to more than its limit. It travels inside an [`io::Error`].
#[derive(Debug, thiserror::Error)]
#[error("it unpacks to too much")]
pub(super) struct Bomb;

/// The most bytes that the file may unpack to.
pub(super) fn limit(path: &Path) -> io::Result<u64> {
    Ok(FREE_BYTES.max(path.metadata()?.len().saturating_mul(MAX_RATIO)))
}

pub(super) fn gzip(path: &Path) -> io::Result<Bytes> {
    let bytes = MultiGzDecoder::new(File::open(path)?);
    let left = limit(path)?;
    Ok(Box::new(Limited { bytes, left }))
}

/// Opens a zip, unless its members declare more bytes than its limit.
pub(super) fn zip(path: &Path) -> io::Result<Zip> {
    let zip = ZipArchive::new(BufReader::new(File::open(path)?))?;
    let mut declared = 0_u64;
    for index in 0..zip.len() {
        declared = declared.saturating_add(zip.by_index_data(index)?.size());
    }
    if declared > limit(path)? {
        return Err(io::Error::other(Bomb));
    }
    Ok(zip)
}

/// A member of the zip at `path`. It may not be longer than it declares.
pub(super) fn member(path: &Path, zip: &mut Zip, index: usize) -> io::Result<Bytes> {
    // The zip crate's reader borrows its archive, so a table could not own it. Opening the member
    // still refuses encryption and unknown compression.
    let entry = zip.by_index(index)?;
    let mut file = File::open(path)?;
    file.seek(SeekFrom::Start(entry.data_start().ok_or_else(damaged)?))?;
    let bytes: Bytes = match file.take(entry.compressed_size()) {
        packed if entry.compression() == CompressionMethod::Stored => Box::new(packed),
        packed => Box::new(DeflateDecoder::new(packed)),
    };
    let (bytes, crc, left) = (CrcReader::new(bytes), entry.crc32(), entry.size());
    let bytes = Checked { bytes, crc };
    Ok(Box::new(Limited { bytes, left }))
}

fn damaged() -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, "the zip is damaged")
}

/// Fails once more than `left` bytes have been read.
struct Limited<R> {
    bytes: R,
    left: u64,
}

impl<R: Read> Read for Limited<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.bytes.read(buffer)?;
        let left = self.left.checked_sub(count as u64);
        self.left = left.ok_or_else(|| io::Error::other(Bomb))?;
        Ok(count)
    }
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
