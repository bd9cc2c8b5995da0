use kibitz_motion::Trajectory;

use crate::Fault;

/// How an arm is when its motors are left to themselves.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Left {
    /// They must go on holding it.
    Standing,
    /// It lies safely without power.
    Resting,
}

/// What moves an arm's joints, and says where they are.
pub trait Motors {
    /// Waits some hundredths of a second for a new state. It fails once contact is lost for good.
    fn sense(&mut self) -> Result<Option<Vec<f64>>, Fault>;

    /// Begins `trajectory` now, in place of any other. It has a waypoint at time 0.
    fn follow(&mut self, trajectory: &Trajectory) -> Result<(), Fault>;

    /// Gives up the trajectory that is under way, just before one that halts the arm is begun.
    fn cancel(&mut self) -> Result<(), Fault> {
        Ok(())
    }

    /// Says that trajectory again, if the motors may not have heard it.
    fn repeat(&mut self) -> Result<(), Fault> {
        Ok(())
    }

    /// The seconds of that trajectory that have passed. They go on after its end.
    fn progress(&self) -> f64;

    /// What to look at if a joint does not move.
    fn mend_for_a_stall(&self) -> &'static str;

    /// A reason to stop work, though the arm can still be parked.
    fn ailment(&self) -> Option<Fault> {
        None
    }

    /// Where the joints, but for the gripper, are when the arm lies safely without power.
    fn rest(&self) -> Option<Vec<f64>> {
        None
    }

    /// Leaves the motors to themselves.
    fn leave(&mut self, _arm: Left) -> Result<(), Fault> {
        Ok(())
    }
}
