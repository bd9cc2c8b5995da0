use std::fmt;

/// Someone who looks at the table, each from a viewpoint of their own.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Viewer {
    /// The player of x.
    Protagonist,
    /// The player of o, while the wannabe watches.
    Antagonist,
    /// The learner.
    Wannabe,
    /// The arm, which checks its own work.
    Arm,
}

impl Viewer {
    /// Every viewer.
    pub const ALL: [Self; 4] = [Self::Protagonist, Self::Antagonist, Self::Wannabe, Self::Arm];
    /// The viewers who play.
    pub const AGENTS: [Self; 3] = [Self::Protagonist, Self::Antagonist, Self::Wannabe];

    /// The name of its node.
    pub fn name(self) -> &'static str {
        ["protagonist", "antagonist", "wannabe", "arm"][self as usize]
    }
}

impl fmt::Display for Viewer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
