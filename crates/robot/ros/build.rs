//! Finds out which of the optional ROS packages are installed, where r2r looks for them.

fn main() {
    println!("cargo::rerun-if-env-changed=AMENT_PREFIX_PATH");
    let prefixes = std::env::var_os("AMENT_PREFIX_PATH").unwrap_or_default();
    for package in ["control_msgs", "moveit_msgs"] {
        println!("cargo::rustc-check-cfg=cfg({package})");
        let index = format!("share/ament_index/resource_index/rosidl_interfaces/{package}");
        if std::env::split_paths(&prefixes).any(|prefix| prefix.join(&index).exists()) {
            println!("cargo::rustc-cfg={package}");
        }
    }
}
