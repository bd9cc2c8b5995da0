//! r2r's services must be typed, so requests and responses pass through its own types.

use std::sync::Arc;

use futures::future::BoxFuture;
use kibitz_bus::transport::{Endpoint, Server};
use kibitz_bus::{Channel, Error};
use r2r::kibitz_msgs::srv;
use r2r::{QosProfile, ServiceRequest, WrappedServiceTypeSupport, WrappedTypesupport};

use crate::failure;
use crate::spinner::Owned;

/// Waits for the server, and calls it.
pub(crate) type Caller = dyn Fn(Vec<u8>) -> BoxFuture<'static, r2r::Result<Vec<u8>>> + Send + Sync;

/// The two ends of one type of service.
pub(crate) struct Kind {
    pub serve: fn(&mut Owned, &str, Server) -> r2r::Result<Endpoint>,
    pub connect: fn(&mut Owned, &str) -> r2r::Result<Box<Caller>>,
}

pub(crate) fn kind(service: &Channel) -> Result<Kind, Error> {
    Ok(match service.interface.name {
        "kibitz_msgs/srv/ComputeCartesianPath" => of::<srv::ComputeCartesianPath::Service>(),
        "kibitz_msgs/srv/ComputeFk" => of::<srv::ComputeFk::Service>(),
        "kibitz_msgs/srv/ComputeIk" => of::<srv::ComputeIk::Service>(),
        "kibitz_msgs/srv/ExecuteTrajectory" => of::<srv::ExecuteTrajectory::Service>(),
        "kibitz_msgs/srv/Grasp" => of::<srv::Grasp::Service>(),
        "kibitz_msgs/srv/PlanKinematicPath" => of::<srv::PlanKinematicPath::Service>(),
        "std_srvs/srv/SetBool" => of::<r2r::std_srvs::srv::SetBool::Service>(),
        other => return Err(failure(format!("there is no binding for {other}"))),
    })
}

fn of<S: WrappedServiceTypeSupport<Request: Send, Response: Send> + 'static>() -> Kind {
    Kind { serve: serve::<S>, connect: connect::<S> }
}

fn serve<S: WrappedServiceTypeSupport + 'static>(
    owned: &mut Owned,
    name: &str,
    server: Server,
) -> r2r::Result<Endpoint> {
    let calls = owned.node.create_service::<S>(name, QosProfile::services_default())?;
    Ok(owned.drain(calls, move |call: ServiceRequest<S>| {
        let Ok(request) = call.message.to_serialized_bytes() else { return };
        let respond = move |response: Vec<u8>| {
            let response = S::Response::from_serialized_bytes(&response);
            response.and_then(|response| call.respond(response)).map_err(failure)
        };
        server(&request, Box::new(respond));
    }))
}

fn connect<S: WrappedServiceTypeSupport<Request: Send, Response: Send> + 'static>(
    owned: &mut Owned,
    name: &str,
) -> r2r::Result<Box<Caller>> {
    let client = Arc::new(owned.node.create_client::<S>(name, QosProfile::services_default())?);
    Ok(Box::new(move |request| {
        let client = client.clone();
        Box::pin(async move {
            r2r::Node::is_available(&*client)?.await?;
            let response = client.request(&S::Request::from_serialized_bytes(&request)?)?;
            response.await?.to_serialized_bytes()
        })
    }))
}
