//! The secret in the page's address, and how a page that is open learns the next server's.
//!
//! A cookie would not do for the secret, since the browser would send it to every other port of this
//! machine too. Nor may it outlast the server: while none runs, another user can listen on the port, and
//! an open page would tell them. So it is the HMAC of the port and a new salt, under a key that an open
//! page has and never sends. `page/src/server.js` works it out from the salt, which anyone may know.

use std::net::SocketAddr;

use anyhow::Result;
use hmac::{Hmac, Mac};
use sha2::Sha256;

#[derive(Clone)]
pub struct Secret {
    /// The start of every path.
    pub root: String,
    pub salt: String,
    pub key: String,
}

impl Secret {
    pub fn new(address: SocketAddr) -> Self {
        // Someone on the network who was given one address gets no later one.
        let kept = address.ip().is_loopback().then(kept_key).and_then(Result::ok);
        let (key, salt) = (kept.unwrap_or_else(random), random());
        let mac = Hmac::<Sha256>::new_from_slice(key.as_bytes()).expect("a key has any length");
        let code = mac.chain_update(format!("{}:{salt}", address.port())).finalize().into_bytes();
        Self { root: format!("/{:.32}/", format!("{code:x}")), salt, key }
    }
}

/// 128 bits.
fn random() -> String {
    format!("{:032x}", rand::random::<u128>())
}

fn kept_key() -> Result<String> {
    let file = kibitz_files::state_folder()?.join("page-key");
    match kibitz_files::text(&file) {
        Ok(key) if key.len() == 32 => Ok(key),
        _ => {
            let key = random();
            kibitz_files::replace(&file, &key).map(|()| key)
        }
    }
}
