use kibitz_board::Player;

/// A way across the board as its text is read, such as that which x faces.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Facing {
    /// Toward the last row.
    #[default]
    Down,
    /// Toward the first row.
    Up,
    /// Toward the last column.
    Right,
    /// Toward the first column.
    Left,
}

impl Facing {
    /// The four ways.
    pub const ALL: [Self; 4] = [Self::Down, Self::Up, Self::Right, Self::Left];

    /// Its name in a rules file.
    pub fn name(self) -> &'static str {
        ["down", "up", "right", "left"][self as usize]
    }

    /// The other way.
    pub fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    /// The rows and columns that a step forward by `player` adds.
    #[inline]
    pub fn heading(self, player: Player) -> (i32, i32) {
        let (down, across) = [(1, 0), (-1, 0), (0, 1), (0, -1)][self as usize];
        match player {
            Player::X => (down, across),
            Player::O => (-down, -across),
        }
    }
}
