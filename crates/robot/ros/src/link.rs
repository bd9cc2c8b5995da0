//! A ROS node as a transport. Topics carry kibitz's own CDR bytes.

use std::collections::HashMap;
use std::panic;
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::time::Duration;

use kibitz_bus::transport::{Endpoint, Listener, Response, Server, Sink, Transport};
use kibitz_bus::{Channel, Delivery, Error};
use r2r::{ParameterValue, QosProfile};

use crate::failure;
use crate::parameters::{self, Values};
use crate::services::{self, Caller};
use crate::spinner::Spinner;

/// One ROS node.
pub struct Link {
    callers: Mutex<HashMap<String, Arc<Caller>>>,
    /// The services that this node has itself. Its calls to those do not leave it.
    servers: Mutex<HashMap<String, Weak<Server>>>,
    parameters: Values,
    _parameter_services: Endpoint,
    pub(crate) spinner: Spinner,
}

impl Link {
    /// Starts a node. The process's `--ros-args` may give it another name or namespace.
    pub fn new(name: &str, namespace: &str) -> Result<Self, Error> {
        let node = r2r::Node::create(context()?, name, namespace).map_err(failure)?;
        let (parameters, spinner) = (node.params.clone(), Spinner::new(node));
        let _parameter_services = spinner.with(parameters::serve)?;
        Ok(Self {
            callers: Mutex::default(),
            servers: Mutex::default(),
            parameters,
            _parameter_services,
            spinner,
        })
    }

    /// The value that `--ros-args` gave a parameter.
    pub fn parameter(&self, name: &str) -> Option<ParameterValue> {
        let parameters = self.parameters.lock().unwrap_or_else(PoisonError::into_inner);
        parameters.get(name).map(|parameter| parameter.value.clone())
    }

    /// Has `ros2 param` show the values that the node runs with, and no others.
    pub fn show_parameters(&self, flags: &[clap::Arg], given: &clap::ArgMatches) {
        parameters::show(&self.parameters, flags, given);
    }
}

/// r2r panics on arguments that ROS cannot parse.
fn context() -> Result<r2r::Context, Error> {
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let context = panic::catch_unwind(r2r::Context::create);
    panic::set_hook(hook);
    let words = |cause: Box<dyn std::any::Any + Send>| {
        failure(cause.downcast_ref::<String>().map_or("it cannot start", String::as_str))
    };
    context.map_err(words)?.map_err(failure)
}

/// A relative name follows the node into its namespace.
pub(crate) fn ros_name(channel: &Channel) -> String {
    let name = &channel.name;
    if channel.is_global() { name } else { name.trim_start_matches('/') }.to_owned()
}

fn offered(delivery: Delivery) -> QosProfile {
    let qos = QosProfile::default().keep_last(delivery.depth());
    if delivery == Delivery::Latched { qos.transient_local() } else { qos }
}

impl Transport for Link {
    fn publish(&self, topic: &Channel) -> Result<Sink, Error> {
        let (name, kind, qos) = (ros_name(topic), topic.interface.name, offered(topic.delivery));
        let publisher =
            self.spinner.with(move |o| o.node.create_publisher_untyped(&name, kind, qos));
        let publisher = Mutex::new(publisher?);
        Ok(Box::new(move |message| {
            publisher.lock().map_err(failure)?.publish_raw(&message).map_err(failure)
        }))
    }

    fn subscribe(&self, topic: &Channel, listener: Listener) -> Result<Endpoint, Error> {
        let (name, kind) = (ros_name(topic), topic.interface.name);
        let qos = match topic.delivery {
            Delivery::Sensor => QosProfile::sensor_data(),
            // Only a publisher's depth limits what a latecomer gets.
            other => offered(other).keep_last(Delivery::Reliable.depth()),
        };
        self.spinner.with(move |owned| {
            let messages = owned.node.subscribe_raw(&name, kind, qos)?;
            Ok(owned.drain(messages, move |bytes| listener(&bytes)))
        })
    }

    fn serve(&self, service: &Channel, server: Server) -> Result<Endpoint, Error> {
        let (name, kind) = (ros_name(service), services::kind(service)?);
        let server = Arc::new(server);
        self.servers.lock().map_err(failure)?.insert(service.name.clone(), Arc::downgrade(&server));
        let server: Server = Box::new(move |request, respond| server(request, respond));
        self.spinner.with(move |owned| (kind.serve)(owned, &name, server))
    }

    fn call<'a>(&'a self, service: &'a Channel, request: Vec<u8>) -> Response<'a> {
        let own = self.servers.lock().ok().and_then(|all| all.get(&service.name)?.upgrade());
        if let Some(server) = own {
            let (sender, response) = futures::channel::oneshot::channel();
            server(&request, Box::new(|bytes| sender.send(bytes).or(Ok(()))));
            return Box::pin(async { Ok(response.await.ok()) });
        }
        let caller = || {
            let mut callers = self.callers.lock().map_err(failure)?;
            if !callers.contains_key(&service.name) {
                let (name, kind) = (ros_name(service), services::kind(service)?);
                let caller = self.spinner.with(move |owned| (kind.connect)(owned, &name))?;
                callers.insert(service.name.clone(), Arc::from(caller));
            }
            Ok::<_, Error>(callers[&service.name].clone())
        };
        let response = caller().map(|call| call(request));
        Box::pin(async move { response?.await.map(Some).map_err(failure) })
    }

    #[cfg(control_msgs)]
    fn trajectory_client(&self, name: &str) -> Result<kibitz_bus::action::TrajectoryClient, Error> {
        use r2r::control_msgs::action::FollowJointTrajectory::Action;
        Ok(Box::new(crate::actions::Client::<Action>::new(&self.spinner, name)?))
    }

    #[cfg(control_msgs)]
    fn gripper_client(&self, name: &str) -> Result<kibitz_bus::action::GripperClient, Error> {
        use r2r::control_msgs::action::GripperCommand::Action;
        Ok(Box::new(crate::actions::Client::<Action>::new(&self.spinner, name)?))
    }

    fn discovery_time(&self) -> Duration {
        Duration::from_secs(1)
    }
}
