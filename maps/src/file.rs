//! Reading a whole file, up to a limit, and decoding text that people wrote.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// A longer file is refused with [`io::ErrorKind::FileTooLarge`].
pub fn read_file(path: &Path, max_bytes: u64) -> io::Result<Vec<u8>> {
    let too_large = || {
        let message = format!("larger than the limit of {} MB", max_bytes >> 20);
        io::Error::new(io::ErrorKind::FileTooLarge, message)
    };
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    if length > max_bytes {
        return Err(too_large());
    }
    // A pipe tells no length, so the reading is bounded too.
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(length as usize)?;
    file.take(max_bytes + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > max_bytes { Err(too_large()) } else { Ok(bytes) }
}

/// Decodes UTF-8, UTF-16 with a byte order mark, or a legacy code page. Every line end becomes `\n`.
#[cfg(feature = "import")]
pub fn decode_text(bytes: &[u8]) -> String {
    decode_text_naming(bytes).0
}

/// Also gives the name of the encoding.
#[cfg(feature = "import")]
pub fn decode_text_naming(bytes: &[u8]) -> (String, &'static str) {
    use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // A byte order mark overrides the guess.
    let (text, encoding, _) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    (crate::text::with_unix_line_ends(text.into_owned()), encoding.name())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_read_up_to_the_limit_and_no_further() {
        let path = Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/Cargo.toml"));
        let whole = std::fs::read(path).unwrap();
        assert_eq!(read_file(path, whole.len() as u64).unwrap(), whole);
        assert_eq!(read_file(path, whole.len() as u64 - 1).unwrap_err().kind(), io::ErrorKind::FileTooLarge);
    }

    #[cfg(unix)]
    #[test]
    fn a_stream_without_an_end_is_refused() {
        let error = read_file(Path::new("/dev/zero"), 1 << 20).unwrap_err();
        assert_eq!(error.to_string(), "larger than the limit of 1 MB");
    }

    #[cfg(feature = "import")]
    #[test]
    fn unicode_reads_alike_however_it_was_saved() {
        let marked = "\u{feff}Café\r\nСерф\r€";
        let utf16 = |unit: fn(u16) -> [u8; 2]| Vec::from_iter(marked.encode_utf16().flat_map(unit));
        for saved in ["Café\nСерф\n€".into(), marked.into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]
        {
            assert_eq!(decode_text(&saved), "Café\nСерф\n€");
        }
    }
}
