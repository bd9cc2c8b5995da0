//! The keystore from `config/policy`, held against Cyclone DDS's security plugins.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use crate::support::{Scratch, fixture, stdout};

const DOMAIN: &str = "88";

/// Loopback only, with the identity of one enclave and the permissions of another.
fn config(identity: &Path, permissions: &Path) -> String {
    let (identity, permissions) = (identity.display(), permissions.display());
    format!(
        "<CycloneDDS><Domain id='{DOMAIN}'>
           <General>
             <Interfaces><NetworkInterface address='127.0.0.1'/></Interfaces>
             <AllowMulticast>false</AllowMulticast>
           </General>
           <Discovery>
             <ParticipantIndex>auto</ParticipantIndex><Peers><Peer address='127.0.0.1'/></Peers>
           </Discovery>
           <Security>
             <Authentication>
               <Library path='dds_security_auth'/>
               <IdentityCA>file:{identity}/identity_ca.cert.pem</IdentityCA>
               <IdentityCertificate>file:{identity}/cert.pem</IdentityCertificate>
               <PrivateKey>file:{identity}/key.pem</PrivateKey>
             </Authentication>
             <AccessControl>
               <Library path='dds_security_ac'/>
               <PermissionsCA>file:{identity}/permissions_ca.cert.pem</PermissionsCA>
               <Governance>file:{identity}/governance.p7s</Governance>
               <Permissions>file:{permissions}/permissions.p7s</Permissions>
             </AccessControl>
             <Cryptographic><Library path='dds_security_crypto'/></Cryptographic>
           </Security>
         </Domain></CycloneDDS>"
    )
}

/// The client, and the first line that it prints.
fn client(scratch: &Scratch, roles: [&str; 2], verb: &str, topic: &str) -> (Child, String) {
    let [identity, permissions] = roles.map(|role| scratch.path("keys/enclaves").join(role));
    let mut client = Command::new(scratch.path("client"));
    client.args([verb, topic]).env("CYCLONEDDS_URI", config(&identity, &permissions));
    let mut client = client.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let line = BufReader::new(client.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
    (client, line)
}

#[test]
fn the_wannabe_is_given_its_own_view_and_refused_anothers() {
    let scratch = Scratch::new();
    let build = |program: &str, args: &[&str]| {
        stdout(Command::new(program).args(args).current_dir(scratch.path("")).output().unwrap())
    };
    build("idlc", &[&fixture("sros2/note.idl")]);
    let source = fixture("sros2/client.c");
    build(
        "cc",
        &["-Wall", "-Wextra", "-Werror", "-I.", &source, "note.c", "-lddsc", "-o", "client"],
    );
    scratch.succeeds(&["credentials", "--sros2", "keys", "--domain", DOMAIN, "--namespace", "lab"]);

    let (own, others) = ("rt/lab/wannabe/view", "rt/lab/protagonist/view");
    let visions = [own, others].map(|topic| client(&scratch, ["vision"; 2], "say", topic));
    let refused = "refused: Not Allowed By Security";
    for (roles, verb, topic, expected) in [
        (["wannabe"; 2], "hear", own, "heard"),
        (["protagonist"; 2], "hear", others, "heard"),
        (["wannabe"; 2], "hear", others, refused),
        (["wannabe"; 2], "hear", "rt/rosout", refused),
        (["wannabe"; 2], "say", own, refused),
        (["wannabe"; 2], "say", "rt/lab/protagonist/outcome", refused),
        (["wannabe"; 2], "say", "rq/lab/arm/compute_ikRequest", refused),
        (["operator"; 2], "say", "rq/lab/arm/compute_ikRequest", "saying"),
        (["wannabe", "protagonist"], "hear", others, "participant refused"),
    ] {
        let (mut client, said) = client(&scratch, roles, verb, topic);
        client.wait().unwrap();
        assert!(said.contains(expected), "{roles:?} {verb} {topic}: {said}");
    }
    for (mut vision, said) in visions {
        assert!(said == "saying" && vision.wait().unwrap().success());
    }
}
