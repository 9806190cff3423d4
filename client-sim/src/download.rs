//! Getting the server's map, and checking that it is the one offered.

use surfd_maps::{Map, MapHash};

use crate::ClientError;

/// The map that a server is playing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MapOffer {
    pub name: String,
    pub hash: MapHash,
    /// Of the baked map, in bytes.
    pub size: u64,
}

impl MapOffer {
    pub(crate) fn error(&self, cause: impl ToString) -> ClientError {
        ClientError::Map { name: self.name.clone(), cause: cause.to_string() }
    }
}

pub(crate) struct Download {
    offer: MapOffer,
    bytes: Vec<u8>,
}

impl Download {
    pub fn start(offer: MapOffer) -> Result<Self, ClientError> {
        if offer.size > Map::MAX_BYTES as u64 {
            return Err(
                offer.error(format_args!("it is larger than the limit of {} MB", Map::MAX_BYTES >> 20))
            );
        }
        Ok(Self { offer, bytes: Vec::new() })
    }

    pub fn push(&mut self, bytes: &[u8]) -> Result<(), ClientError> {
        if (self.bytes.len() + bytes.len()) as u64 > self.offer.size {
            return Err(self.offer.error("the download is longer than announced"));
        }
        self.bytes.extend(bytes);
        Ok(())
    }

    pub fn finish(self) -> Result<Vec<u8>, ClientError> {
        if MapHash::of(&self.bytes) != self.offer.hash {
            let (got, size) = (self.bytes.len(), self.offer.size);
            return Err(self
                .offer
                .error(format_args!("the download ({got} of {size} bytes) does not match its hash")));
        }
        Ok(self.bytes)
    }
}
