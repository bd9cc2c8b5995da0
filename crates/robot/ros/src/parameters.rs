//! Each flag of a node is also a ROS parameter. It is read at the start, and cannot be set later.

use std::ffi::OsString;
use std::sync::{Arc, Mutex, PoisonError};

use clap::{Arg, ArgMatches};
use indexmap::IndexMap;
use kibitz_bus::transport::Endpoint;
use r2r::{Parameter, ParameterValue, RosParams};

use crate::Link;
use crate::spinner::Owned;

const USE_SIM_TIME: &str = "use_sim_time";

pub(crate) type Values = Arc<Mutex<IndexMap<String, Parameter>>>;

/// The words outside every `--ros-args ... --`.
pub fn without_ros_arguments(words: impl IntoIterator<Item = OsString>) -> Vec<OsString> {
    let mut is_inside = false;
    let is_ours = |word: &OsString| {
        let was_inside = is_inside;
        is_inside = word == "--ros-args" || was_inside && word != "--";
        !was_inside && !is_inside
    };
    words.into_iter().filter(is_ours).collect()
}

/// The node's parameters as words of a command line. As in any ROS node, a parameter that is none
/// of its `flags` is passed over: one file may serve many nodes.
pub fn as_flags(link: &Link, flags: &[Arg]) -> Vec<OsString> {
    let word = |flag: &Arg| {
        let value = match link.parameter(flag.get_id().as_str())? {
            ParameterValue::Bool(on) if !flag.get_action().takes_values() => {
                return on.then(|| format!("--{}", flag.get_long().unwrap_or_default()));
            }
            ParameterValue::Bool(value) => value.to_string(),
            ParameterValue::Integer(value) => value.to_string(),
            ParameterValue::Double(value) => value.to_string(),
            ParameterValue::String(value) => value,
            ParameterValue::StringArray(values) => values.join(","),
            other => format!("{other:?}"),
        };
        Some(format!("--{}={value}", flag.get_long()?)).filter(|_| !value.is_empty())
    };
    flags.iter().filter_map(word).map(OsString::from).collect()
}

pub(crate) fn show(values: &Values, flags: &[Arg], given: &ArgMatches) {
    let mut values = values.lock().unwrap_or_else(PoisonError::into_inner);
    values.retain(|name, _| name == USE_SIM_TIME || flags.iter().any(|flag| flag.get_id() == name));
    for flag in flags {
        let Ok(Some(words)) = given.try_get_raw(flag.get_id().as_str()) else { continue };
        let text = Vec::from_iter(words.map(|word| word.to_string_lossy())).join(",");
        let value = (text.parse().map(ParameterValue::Bool))
            .or_else(|_| text.parse().map(ParameterValue::Integer))
            .or_else(|_| text.parse().map(ParameterValue::Double))
            .unwrap_or(ParameterValue::String(text));
        values.entry(flag.get_id().to_string()).or_insert(Parameter::new(value));
    }
}

/// Starts the services of `ros2 param`.
pub(crate) fn serve(owned: &mut Owned) -> r2r::Result<Endpoint> {
    // r2r would subscribe to /clock for this one, which the policy denies to most nodes. They take
    // their times from the stamps of messages.
    let values = owned.node.params.clone();
    let lock = || values.lock().unwrap_or_else(PoisonError::into_inner);
    let use_sim_time = lock().shift_remove(USE_SIM_TIME);
    let (services, _) = owned.node.make_derived_parameter_handler(Arc::new(Mutex::new(Fixed)))?;
    let unset = Parameter::new(ParameterValue::Bool(false));
    lock().insert(USE_SIM_TIME.into(), use_sim_time.unwrap_or(unset));
    Ok(owned.run(services))
}

/// Refuses every change. It holds no values, so r2r answers from its own.
struct Fixed;

impl RosParams for Fixed {
    fn register_parameters(
        &mut self,
        _: &str,
        _: Option<Parameter>,
        _: &mut IndexMap<String, Parameter>,
    ) -> r2r::Result<()> {
        Ok(())
    }

    fn get_parameter(&mut self, name: &str) -> r2r::Result<ParameterValue> {
        Err(r2r::Error::InvalidParameterName { name: name.into() })
    }

    fn set_parameter(&mut self, name: &str, value: &ParameterValue) -> r2r::Result<()> {
        self.check_parameter(name, value)
    }

    fn check_parameter(&self, name: &str, _: &ParameterValue) -> r2r::Result<()> {
        let msg = "it is read only when the node starts".into();
        Err(r2r::Error::ParameterValueConv { name: name.into(), msg })
    }
}
