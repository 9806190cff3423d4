//! Who a player is: an Ed25519 key pair that the client makes and keeps.

use std::fmt;
use std::str::FromStr;

use ed25519_dalek::{Signature, Signer, SigningKey, VerifyingKey};
use serde::{Deserialize, Serialize};

use crate::Error;

const CONTEXT: &[u8] = b"surfd join 1";

/// The public half, written as 64 hex digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PlayerKey(pub [u8; 32]);

/// The secret half.
#[derive(Clone, Debug)]
pub struct SecretKey(SigningKey);

/// What a joining client signs. It names the server, so that a dishonest one cannot pass on another's
/// challenge and join there as its own player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Challenge {
    /// The fingerprint of the server's lasting certificate.
    pub server: [u8; 32],
    /// Random, and new for each connection.
    pub nonce: [u8; 32],
}

impl Challenge {
    fn message(&self) -> Vec<u8> {
        [CONTEXT, &self.server, &self.nonce].concat()
    }
}

impl SecretKey {
    /// Any 32 bytes make a key. A player's must be random.
    pub fn from_bytes(bytes: [u8; 32]) -> Self {
        Self(SigningKey::from_bytes(&bytes))
    }

    pub fn public(&self) -> PlayerKey {
        PlayerKey(self.0.verifying_key().to_bytes())
    }

    pub fn prove(&self, challenge: &Challenge) -> Vec<u8> {
        self.0.sign(&challenge.message()).to_bytes().into()
    }
}

impl PlayerKey {
    pub fn is_proved_by(&self, challenge: &Challenge, proof: &[u8]) -> bool {
        let check = || {
            VerifyingKey::from_bytes(&self.0)?
                .verify_strict(&challenge.message(), &Signature::from_slice(proof)?)
        };
        check().is_ok()
    }
}

impl fmt::Display for PlayerKey {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&hex::encode(self.0))
    }
}

impl FromStr for PlayerKey {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut bytes = [0; 32];
        hex::decode_to_slice(text.trim(), &mut bytes)
            .map_err(|_| Error::invalid("a player's key is 64 hex digits"))?;
        Ok(Self(bytes))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_proof_holds_for_one_key_one_server_and_one_nonce() {
        let (secret, other) = (SecretKey::from_bytes([1; 32]), SecretKey::from_bytes([2; 32]));
        let challenge = Challenge { server: [3; 32], nonce: [4; 32] };
        let (key, proof) = (secret.public(), secret.prove(&challenge));
        assert!(key.is_proved_by(&challenge, &proof));
        assert!(!other.public().is_proved_by(&challenge, &proof));
        assert!(!key.is_proved_by(&Challenge { server: [5; 32], ..challenge }, &proof));
        assert!(!key.is_proved_by(&Challenge { nonce: [5; 32], ..challenge }, &proof));
        assert!(!key.is_proved_by(&challenge, &proof[1..]));
        assert_eq!(key.to_string().to_uppercase().parse(), Ok(key));
    }
}
