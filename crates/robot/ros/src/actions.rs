//! Clients of ros2_control's actions. They are polled, so that a driver's loop never waits on them.

use futures::future::BoxFuture;
use futures::stream::BoxStream;
use futures::{FutureExt, StreamExt};
use kibitz_bus::action::{ActionClient, GripperCommand};
use kibitz_bus::msg::JointTrajectory;
use kibitz_bus::{Error, encode};
use r2r::control_msgs::{action, msg};
use r2r::{ActionClientGoal, GoalStatus, WrappedActionTypeSupport, WrappedTypesupport};

use crate::failure;
use crate::spinner::Spinner;

/// What differs between the actions.
pub(crate) trait Kind:
    WrappedActionTypeSupport<Result: Send, Feedback: Send> + 'static
{
    type Wanted;

    fn goal(wanted: &Self::Wanted) -> Result<Self::Goal, Error>;

    /// Why the server aborted a goal, unless that is no failure.
    fn complaint(result: Self::Result) -> Option<String>;
}

impl Kind for action::FollowJointTrajectory::Action {
    type Wanted = JointTrajectory;

    fn goal(wanted: &JointTrajectory) -> Result<Self::Goal, Error> {
        let trajectory =
            WrappedTypesupport::from_serialized_bytes(&encode(wanted)?).map_err(failure)?;
        Ok(action::FollowJointTrajectory::Goal { trajectory, ..Default::default() })
    }

    fn complaint(result: Self::Result) -> Option<String> {
        Some(format!("it aborted a move with code {}: {}", result.error_code, result.error_string))
    }
}

impl Kind for action::GripperCommand::Action {
    type Wanted = GripperCommand;

    fn goal(
        &GripperCommand { position, max_effort }: &GripperCommand,
    ) -> Result<Self::Goal, Error> {
        Ok(action::GripperCommand::Goal { command: msg::GripperCommand { position, max_effort } })
    }

    /// A piece stalls the fingers, and by default the controller aborts then.
    fn complaint(result: Self::Result) -> Option<String> {
        (!result.stalled).then(|| "it aborted a move".to_owned())
    }
}

struct Accepted<K: Kind> {
    handle: ActionClientGoal<K>,
    result: BoxFuture<'static, r2r::Result<(GoalStatus, K::Result)>>,
    feedback: BoxStream<'static, K::Feedback>,
}

enum Goal<K: Kind> {
    None,
    Sent(BoxFuture<'static, r2r::Result<Accepted<K>>>),
    Accepted(Accepted<K>),
}

pub(crate) struct Client<K: Kind> {
    client: r2r::ActionClient<K>,
    /// Until the server is found.
    search: Option<BoxFuture<'static, r2r::Result<()>>>,
    goal: Goal<K>,
}

impl<K: Kind> Client<K> {
    pub fn new(spinner: &Spinner, name: &str) -> Result<Self, Error> {
        let name = name.to_owned();
        let client = spinner.with(move |owned| owned.node.create_action_client::<K>(&name))?;
        let search = Some(r2r::Node::is_available(&client).map_err(failure)?.boxed());
        Ok(Self { client, search, goal: Goal::None })
    }
}

impl<K: Kind> ActionClient<K::Wanted> for Client<K> {
    fn is_ready(&mut self) -> bool {
        self.search.take_if(|search| search.now_or_never().is_some());
        self.search.is_none()
    }

    fn send(&mut self, wanted: &K::Wanted) -> Result<(), Error> {
        let answer = self.client.send_goal_request(K::goal(wanted)?).map_err(failure)?;
        let accepted = async {
            let (handle, result, feedback) = answer.await?;
            Ok(Accepted { handle, result: result.boxed(), feedback: feedback.boxed() })
        };
        self.goal = Goal::Sent(accepted.boxed());
        Ok(())
    }

    /// A goal that is not yet accepted cannot be cancelled. The one that follows takes its place.
    fn cancel(&mut self) -> Result<(), Error> {
        match std::mem::replace(&mut self.goal, Goal::None) {
            Goal::Accepted(goal) => goal.handle.cancel().map(drop).map_err(failure),
            _ => Ok(()),
        }
    }

    fn failure(&mut self) -> Option<String> {
        let complaint = match &mut self.goal {
            Goal::None => None,
            Goal::Sent(answer) => match answer.now_or_never()? {
                Ok(accepted) => {
                    self.goal = Goal::Accepted(accepted);
                    return None;
                }
                Err(_) => Some("it refused a move".to_owned()),
            },
            Goal::Accepted(goal) => {
                while let Some(Some(_)) = goal.feedback.next().now_or_never() {}
                match (&mut goal.result).now_or_never()? {
                    Ok((GoalStatus::Aborted, result)) => K::complaint(result),
                    _ => None,
                }
            }
        };
        self.goal = Goal::None;
        complaint
    }
}
