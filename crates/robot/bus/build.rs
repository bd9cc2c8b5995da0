//! Generates a Rust type for each interface in `msg/`, and for the standard ones that kibitz uses.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use hiroz_codegen::resolver::Resolver;
use hiroz_codegen::types::{ArrayType, FieldType, ParsedMessage, ResolvedMessage};
use hiroz_codegen::{bundled_assets_dir_for, discovery};

const OURS: &str = "../../../msg";
const STANDARD_PACKAGES: &[&str] = &[
    "builtin_interfaces",
    "geometry_msgs",
    "rosgraph_msgs",
    "sensor_msgs",
    "service_msgs",
    "std_msgs",
    "std_srvs",
    "tf2_msgs",
    "trajectory_msgs",
    "visualization_msgs",
];
/// The standard interfaces to generate, besides those that ours contain.
const STANDARD: &[&str] = &[
    "Bool",
    "CameraInfo",
    "Clock",
    "CompressedImage",
    "Image",
    "MarkerArray",
    "Range",
    "SetBool",
    "String",
    "TFMessage",
    "WrenchStamped",
];

/// Messages by package and name.
type Catalogue = BTreeMap<(String, String), ResolvedMessage>;

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed={OURS}");
    let standard = STANDARD_PACKAGES.iter().map(|name| bundled_assets_dir_for("jazzy").join(name));
    let packages: Vec<PathBuf> = standard.chain([OURS.into()]).collect();
    let (messages, mut services, _) =
        discovery::discover_all(&Vec::from_iter(packages.iter().map(Path::new)))?;
    let is_wanted =
        |package: &str, name: &str| package == "kibitz_msgs" || STANDARD.contains(&name);
    services.retain(|service| is_wanted(&service.package, &service.name));
    services.sort_by(|a, b| a.name.cmp(&b.name));

    let mut resolver = Resolver::new(false);
    let key = |message: ResolvedMessage| {
        ((message.parsed.package.clone(), message.parsed.name.clone()), message)
    };
    let catalogue: Catalogue = resolver.resolve_messages(messages)?.into_iter().map(key).collect();

    let (mut code, mut needed) = (String::new(), BTreeSet::new());
    for service in resolver.resolve_services(services)? {
        let (package, name) = (&service.parsed.package, &service.parsed.name);
        for (half, part) in [("Request", &service.request), ("Response", &service.response)] {
            structure(&mut code, &format!("{name}{half}"), &part.parsed)?;
            needed.extend(contained(&part.parsed, &catalogue));
        }
        let interface =
            interface(&format!("{package}/srv/{name}"), &service.type_hash.to_rihs_string(), "");
        writeln!(code, "#[derive(Debug)] pub struct {name}; impl crate::Service for {name} {{")?;
        writeln!(
            code,
            "type Request = {name}Request; type Response = {name}Response; {interface} }}"
        )?;
    }
    for (key, message) in catalogue.iter().filter(|((package, name), _)| is_wanted(package, name)) {
        needed.extend(contained(&message.parsed, &catalogue).into_iter().chain([key.clone()]));
    }
    for key @ (package, name) in &needed {
        let ResolvedMessage { parsed, type_hash, .. } = &catalogue[key];
        let type_name = if name == "String" { "StringMessage" } else { name };
        structure(&mut code, type_name, parsed)?;
        let mut definition = parsed.source.clone();
        for part in contained(parsed, &catalogue) {
            let source = &catalogue[&part].parsed.source;
            write!(definition, "\n{}\nMSG: {}/{}\n{source}", "=".repeat(80), part.0, part.1)?;
        }
        let interface =
            interface(&format!("{package}/msg/{name}"), &type_hash.to_rihs_string(), &definition);
        writeln!(code, "impl crate::Message for {type_name} {{ {interface} }}")?;
    }
    let out = PathBuf::from(std::env::var_os("OUT_DIR").context("cargo sets OUT_DIR")?);
    Ok(std::fs::write(out.join("interfaces.rs"), code)?)
}

fn interface(name: &str, hash: &str, definition: &str) -> String {
    let fields = format!("name: {name:?}, hash: {hash:?}, definition: {definition:?}");
    format!("const INTERFACE: &'static crate::Interface = &crate::Interface {{ {fields} }};")
}

/// The messages that `message` contains, at any depth.
fn contained(message: &ParsedMessage, catalogue: &Catalogue) -> BTreeSet<(String, String)> {
    let mut found = BTreeSet::new();
    for FieldType { package, base_type, .. } in message.fields.iter().map(|field| &field.field_type)
    {
        let key = (package.as_ref().unwrap_or(&message.package).clone(), base_type.clone());
        if let Some(part) = catalogue.get(&key) {
            found.extend(contained(&part.parsed, catalogue).into_iter().chain([key]));
        }
    }
    found
}

fn structure(code: &mut String, name: &str, message: &ParsedMessage) -> Result<()> {
    let more = if name == "RequestId" || name == "Time" {
        ", Copy, Eq, Hash, PartialOrd, Ord"
    } else {
        ""
    };
    writeln!(code, "#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize{more})]")?;
    writeln!(code, "pub struct {name} {{")?;
    for field in &message.fields {
        let item = rust_type(&field.field_type.base_type);
        let (attribute, whole) = match field.field_type.array {
            ArrayType::Single => ("", item.to_owned()),
            ArrayType::Fixed(length) => ("", format!("[{item}; {length}]")),
            _ if item == "u8" => ("#[serde(with = \"serde_bytes\")] ", "Vec<u8>".to_owned()),
            _ => ("", format!("Vec<{item}>")),
        };
        writeln!(code, "    {attribute}pub r#{}: {whole},", field.name)?;
    }
    writeln!(code, "}}\nimpl {name} {{")?;
    for constant in &message.constants {
        let kind = rust_type(&constant.const_type);
        writeln!(code, "    pub const {}: {kind} = {};", constant.name, constant.value)?;
    }
    Ok(writeln!(code, "}}")?)
}

fn rust_type(ros: &str) -> &str {
    match ros {
        "byte" | "char" | "uint8" => "u8",
        "uint16" => "u16",
        "uint32" => "u32",
        "uint64" => "u64",
        "int8" => "i8",
        "int16" => "i16",
        "int32" => "i32",
        "int64" => "i64",
        "float32" => "f32",
        "float64" => "f64",
        "string" => "String",
        bool_or_message => bool_or_message,
    }
}
