//! rmw_zenoh's keys and attachments.

use zenoh::bytes::ZBytes;
use zenoh_ext::z_serialize;

use crate::{Channel, Delivery, now};

/// Under this key every node announces itself and its endpoints, in ROS domain 0.
pub(super) const GRAPH: &str = "@ros2_lv/0";

/// The key of a topic's messages, or of a service's queries.
pub(super) fn key(channel: &Channel) -> String {
    format!("0{}/{}", channel.name, dds_type(channel))
}

/// The keys of a name, whatever its type.
pub(super) fn any_type(channel: &Channel) -> String {
    format!("0{}/*/*", channel.name)
}

/// As in `sensor_msgs::msg::dds_::Image_/RIHS01_...`.
fn dds_type(channel: &Channel) -> String {
    let (scope, name) = channel.interface.name.rsplit_once('/').unwrap_or_default();
    format!("{}::dds_::{name}_/{}", scope.replace('/', "::"), channel.interface.hash)
}

/// What a graph token announces.
#[derive(Clone, Copy)]
pub(super) enum Role {
    Publisher,
    Subscriber,
    Server,
}

/// The token of the one node in a session, which has the number 0.
pub(super) fn node_token(session: &str, node: &str) -> String {
    format!("{GRAPH}/{session}/0/0/NN/%/%/{node}")
}

pub(super) fn endpoint_token(
    session: &str,
    node: &str,
    number: u32,
    role: Role,
    channel: &Channel,
) -> String {
    let role = ["MP", "MS", "SS"][role as usize];
    // Empty fields are the defaults: reliable and volatile.
    let qos = if channel.delivery == Delivery::Latched { ":1:,1:,:,:,," } else { "::,:,:,:,," };
    let (name, kind) = (channel.name.replace('/', "%"), dds_type(channel));
    format!("{GRAPH}/{session}/0/{number}/{role}/%/%/{node}/{name}/{kind}/{qos}")
}

/// What goes with every message: its number, when it was sent, and by whom.
pub(super) fn attachment(sequence: i64, sender: [u8; 16]) -> ZBytes {
    z_serialize(&(sequence, now().cast_signed(), sender))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::topics;

    #[test]
    fn an_attachment_is_two_numbers_and_a_counted_identifier() {
        let bytes = attachment(7, [9; 16]).to_bytes().to_vec();
        assert_eq!(
            (&bytes[..8], bytes[16], &bytes[17..]),
            (&7_i64.to_le_bytes()[..], 16, &[9; 16][..])
        );
    }

    #[test]
    fn a_key_is_the_domain_the_name_the_dds_type_and_its_hash() {
        let key = key(&topics::frame(kibitz_table::Eye::Main).0);
        assert!(
            key.starts_with("0/camera/image_raw/sensor_msgs::msg::dds_::Image_/RIHS01_"),
            "{key}"
        );
    }
}
