//! The arm's planning services under MoveIt's own names and types, for clients that expect `move_group`.

mod planner;

use futures::StreamExt;
use futures::channel::mpsc::{UnboundedReceiver, unbounded};
use kibitz_bus::transport::Endpoint;
use kibitz_bus::{Bus, Error};
use kibitz_table::Table;
use r2r::moveit_msgs::srv::{GetCartesianPath, GetMotionPlan, GetPositionFK, GetPositionIK};
use r2r::{QosProfile, ServiceRequest, WrappedServiceTypeSupport};

use self::planner::Planner;
use crate::Link;

enum Call {
    Forward(ServiceRequest<GetPositionFK::Service>),
    Inverse(ServiceRequest<GetPositionIK::Service>),
    JointPath(ServiceRequest<GetMotionPlan::Service>),
    StraightPath(ServiceRequest<GetCartesianPath::Service>),
}

/// The four services, and the calls that wait for them.
pub struct Services {
    calls: UnboundedReceiver<Box<Call>>,
    _endpoints: [Endpoint; 4],
}

impl Services {
    /// Offers them in the node's namespace.
    pub fn new(link: &Link) -> Result<Self, Error> {
        let (queue, calls) = unbounded();
        let _endpoints = [
            offer(link, "compute_fk", &queue, Call::Forward)?,
            offer(link, "compute_ik", &queue, Call::Inverse)?,
            offer(link, "plan_kinematic_path", &queue, Call::JointPath)?,
            offer(link, "compute_cartesian_path", &queue, Call::StraightPath)?,
        ];
        Ok(Self { calls, _endpoints })
    }

    /// Answers them by the arm's own services on `bus`.
    pub async fn serve(mut self, bus: &Bus, table: &Table) -> anyhow::Result<()> {
        let planner = Planner::new(bus, table)?;
        while let Some(call) = self.calls.next().await {
            // A caller that has gone is no failure.
            drop(match *call {
                Call::Forward(call) => {
                    let response = planner.forward(&call.message);
                    call.respond(response)
                }
                Call::Inverse(call) => {
                    let response = planner.inverse(&call.message.ik_request).await;
                    call.respond(response)
                }
                Call::JointPath(call) => {
                    let motion_plan_response =
                        planner.joint_path(&call.message.motion_plan_request).await;
                    call.respond(GetMotionPlan::Response { motion_plan_response })
                }
                Call::StraightPath(call) => {
                    let response = planner.straight_path(&call.message).await;
                    call.respond(response)
                }
            });
        }
        Ok(())
    }
}

fn offer<S: WrappedServiceTypeSupport + 'static>(
    link: &Link,
    name: &'static str,
    queue: &futures::channel::mpsc::UnboundedSender<Box<Call>>,
    kind: fn(ServiceRequest<S>) -> Call,
) -> Result<Endpoint, Error> {
    let queue = queue.clone();
    link.spinner.with(move |owned| {
        let calls = owned.node.create_service::<S>(name, QosProfile::services_default())?;
        Ok(owned.drain(calls, move |call| drop(queue.unbounded_send(Box::new(kind(call))))))
    })
}
