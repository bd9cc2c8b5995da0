//! Certificates for every role of a policy: for zenoh between hosts, and for SROS2.
//!
//! Each set has an authority of its own, whose key is never stored. So nothing can be added to a
//! set later, and a lost key is dealt with by making a new set.

mod sros2;

use std::fs::{self, DirBuilder};
use std::os::unix::fs::DirBuilderExt;
use std::path::Path;

use rcgen::ExtendedKeyUsagePurpose::{ClientAuth, ServerAuth};
use rcgen::{
    BasicConstraints, CertificateParams, DistinguishedName, DnType, ExtendedKeyUsagePurpose, IsCa,
    Issuer, KeyPair, PKCS_ECDSA_P256_SHA256, date_time_ymd,
};

pub use self::sros2::{Scope, keystore};
use crate::{Error, Policy};

/// The name of the router's folder, beside those of the roles.
pub const ROUTER: &str = "router";
pub(crate) const AUTHORITY: &str = "ca.pem";
pub(crate) const CERTIFICATE: &str = "cert.pem";
pub(crate) const KEY: &str = "key.pem";
/// A robot's clock is often wrong, so certificates hold from the first of these years to the last.
const YEARS: [i32; 2] = [2000, 2100];

/// Makes `folder`, with a subfolder for each role and one for a router that is known as `hosts`.
pub fn for_hosts(policy: &Policy, hosts: &[String], folder: &Path) -> Result<(), Error> {
    let authority = Authority::new()?;
    create(folder, |folder| {
        // Only the router may act as a server, so no node can pass for it.
        let roles = policy.roles.keys().map(|role| (role.as_str(), &[][..], vec![ClientAuth]));
        for (name, hosts, uses) in roles.chain([(ROUTER, hosts, vec![ServerAuth])]) {
            authority.issue(name, hosts, uses, &folder.join(name))?;
            fs::write(folder.join(name).join(AUTHORITY), &authority.certificate)?;
        }
        Ok(())
    })
}

/// Makes a new folder that only its owner can read: whole, or not at all.
fn create(folder: &Path, fill: impl FnOnce(&Path) -> Result<(), Error>) -> Result<(), Error> {
    DirBuilder::new().mode(0o700).create(folder)?;
    fill(folder).inspect_err(|_| drop(fs::remove_dir_all(folder)))
}

struct Authority {
    issuer: Issuer<'static, KeyPair>,
    /// As PEM.
    certificate: String,
}

impl Authority {
    fn new() -> Result<Self, Error> {
        let (mut details, key) = (details("kibitz authority", &[])?, key()?);
        details.is_ca = IsCa::Ca(BasicConstraints::Constrained(0));
        Ok(Self {
            certificate: details.self_signed(&key)?.pem(),
            issuer: Issuer::new(details, key),
        })
    }

    /// Makes a private `folder` with a certificate for `name`, and its key.
    fn issue(
        &self,
        name: &str,
        hosts: &[String],
        uses: Vec<ExtendedKeyUsagePurpose>,
        folder: &Path,
    ) -> Result<(), Error> {
        let (mut details, key) = (details(name, hosts)?, key()?);
        details.extended_key_usages = uses;
        DirBuilder::new().mode(0o700).recursive(true).create(folder)?;
        fs::write(folder.join(CERTIFICATE), details.signed_by(&key, &self.issuer)?.pem())?;
        Ok(fs::write(folder.join(KEY), key.serialize_pem())?)
    }
}

/// P-256 is the one curve that DDS Security allows.
fn key() -> Result<KeyPair, Error> {
    Ok(KeyPair::generate_for(&PKCS_ECDSA_P256_SHA256)?)
}

fn details(name: &str, hosts: &[String]) -> Result<CertificateParams, Error> {
    let mut details = CertificateParams::new(hosts)?;
    details.distinguished_name = DistinguishedName::new();
    details.distinguished_name.push(DnType::CommonName, name);
    [details.not_before, details.not_after] = YEARS.map(|year| date_time_ymd(year, 1, 1));
    Ok(details)
}
