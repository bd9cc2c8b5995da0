//! An SROS2 keystore, with an enclave for each role.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::Command;

use tempfile::NamedTempFile;

use super::{Authority, YEARS, create};
use crate::{Channel, Error, Grants, Policy, topics};

/// The services that a ROS client library offers under its node's name.
const NODE_SERVICES: [&str; 7] = [
    "describe_parameters",
    "get_parameter_types",
    "get_parameters",
    "get_type_description",
    "list_parameters",
    "set_parameters",
    "set_parameters_atomically",
];

/// The arm's services that it also offers outside `/arm`, with MoveIt's own types.
const MOVEIT_SERVICES: [&str; 4] =
    ["/compute_fk", "/compute_ik", "/plan_kinematic_path", "/compute_cartesian_path"];

/// Where the nodes run.
#[derive(Debug, Clone, Default)]
pub struct Scope {
    /// `ROS_DOMAIN_ID`.
    pub domain: u8,
    /// The nodes' namespace, which may be empty.
    pub namespace: String,
}

/// Makes the keystore `folder`. DDS wants its rules signed with S/MIME, which `openssl` does.
pub fn keystore(policy: &Policy, scope: &Scope, folder: &Path) -> Result<(), Error> {
    if !scope.namespace.chars().all(|c| c.is_ascii_alphanumeric() || "_/".contains(c)) {
        let cause = format!("{:?} is not a ROS namespace", scope.namespace);
        return Err(Error::Credentials(cause));
    }
    let authority = Authority::new()?;
    let mut signer = NamedTempFile::new()?;
    write!(signer, "{}{}", authority.certificate, authority.issuer.key().serialize_pem())?;
    create(folder, |folder| {
        for (role, grants) in &policy.roles {
            let enclave = folder.join("enclaves").join(role);
            authority.issue(&format!("/{role}"), &[], Vec::new(), &enclave)?;
            for name in ["identity_ca.cert.pem", "permissions_ca.cert.pem"] {
                fs::write(enclave.join(name), &authority.certificate)?;
            }
            for (name, text) in [
                ("governance", governance(scope)),
                ("permissions", permissions(role, grants, scope)),
            ] {
                let path = enclave.join(name).with_extension("xml");
                fs::write(&path, text)?;
                sign(&path, signer.path())?;
            }
        }
        Ok(())
    })
}

fn sign(xml: &Path, signer: &Path) -> Result<(), Error> {
    let mut openssl = Command::new("openssl");
    openssl.args(["smime", "-sign", "-text", "-signer"]).arg(signer);
    openssl.arg("-in").arg(xml).arg("-out").arg(xml.with_extension("p7s"));
    let cause = match openssl.output() {
        Ok(output) if output.status.success() => return Ok(()),
        Ok(output) => String::from_utf8_lossy(&output.stderr).trim().to_owned(),
        Err(error) => error.to_string(),
    };
    Err(Error::Credentials(format!("signing needs the program openssl: {cause}")))
}

fn governance(Scope { domain, .. }: &Scope) -> String {
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<dds>
  <domain_access_rules>
    <domain_rule>
      <domains><id>{domain}</id></domains>
      <allow_unauthenticated_participants>false</allow_unauthenticated_participants>
      <enable_join_access_control>true</enable_join_access_control>
      <discovery_protection_kind>ENCRYPT</discovery_protection_kind>
      <liveliness_protection_kind>ENCRYPT</liveliness_protection_kind>
      <rtps_protection_kind>SIGN</rtps_protection_kind>
      <topic_access_rules>
        <topic_rule>
          <topic_expression>*</topic_expression>
          <enable_discovery_protection>true</enable_discovery_protection>
          <enable_liveliness_protection>true</enable_liveliness_protection>
          <enable_read_access_control>true</enable_read_access_control>
          <enable_write_access_control>true</enable_write_access_control>
          <metadata_protection_kind>ENCRYPT</metadata_protection_kind>
          <data_protection_kind>ENCRYPT</data_protection_kind>
        </topic_rule>
      </topic_access_rules>
    </domain_rule>
  </domain_access_rules>
</dds>
"#
    )
}

fn permissions(role: &str, grants: &Grants, Scope { domain, namespace }: &Scope) -> String {
    let prefix = String::from_iter(
        namespace.split('/').filter(|part| !part.is_empty()).map(|part| format!("/{part}")),
    );
    let names = |channels: &[Channel]| {
        let name = |c: &Channel| format!("{}{}", if c.is_global() { "" } else { &prefix }, c.name);
        Vec::from_iter(channels.iter().map(name))
    };
    // Those who may see the graph use tools such as rviz, whose nodes have names of their own.
    let node = if grants.graph { "*" } else { role };
    let own = NODE_SERVICES.map(|service| format!("{prefix}/{node}/{service}"));
    let with_moveit = |services: &[Channel]| {
        let twins = services.iter().filter_map(|service| service.name.strip_prefix("/arm"));
        let twins = twins.filter(|name| MOVEIT_SERVICES.contains(name));
        Vec::from_iter(
            names(services).into_iter().chain(twins.map(|name| format!("{prefix}{name}"))),
        )
    };
    let (served, called) =
        ([with_moveit(&grants.serve), own.into()].concat(), with_moveit(&grants.call));
    let list = |topics: Vec<String>, requests: &[String], replies: &[String]| {
        let all = (topics.iter().map(|name| format!("rt{name}")))
            .chain(requests.iter().map(|name| format!("rq{name}Request")))
            .chain(replies.iter().map(|name| format!("rr{name}Reply")))
            // No ROS node starts without this one.
            .chain(["ros_discovery_info".to_owned()]);
        String::from_iter(all.map(|name| format!("\n            <topic>{name}</topic>")))
    };
    // Every node may write its log, and none may read another's.
    let logs = ["/rosout", "/parameter_events"].map(String::from).into();
    let publish = list([names(&grants.publish), logs].concat(), &called, &served);
    // A node listens for a namesake before it starts.
    let heard = [&grants.subscribe[..], &[topics::heartbeat(role).0]].concat();
    // No rclcpp node starts without hearing this.
    let events = grants.graph.then(|| "/parameter_events".to_owned());
    let subscribe = list(names(&heard).into_iter().chain(events).collect(), &served, &called);
    let [first, last] = YEARS;
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<dds>
  <permissions>
    <grant name="/{role}">
      <subject_name>CN=/{role}</subject_name>
      <validity>
        <not_before>{first}-01-01T00:00:00</not_before>
        <not_after>{last}-01-01T00:00:00</not_after>
      </validity>
      <allow_rule>
        <domains><id>{domain}</id></domains>
        <publish>
          <topics>{publish}
          </topics>
        </publish>
        <subscribe>
          <topics>{subscribe}
          </topics>
        </subscribe>
      </allow_rule>
      <default>DENY</default>
    </grant>
  </permissions>
</dds>
"#
    )
}
