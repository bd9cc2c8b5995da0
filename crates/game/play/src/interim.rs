use kibitz_board::Game;
use kibitz_rules::{BoardGame, Setting};

/// Stands in until a [`BoardGame`] has its setting.
pub trait HasSetting {
    /// That of its start.
    fn setting(&self) -> &Setting;
}

impl HasSetting for BoardGame {
    fn setting(&self) -> &Setting {
        Box::leak(Box::new(Setting::new(self.initial().position())))
    }
}
