//! People at a robot's table: with its arm, or with only a webcam.

use anyhow::{Context, Result};
use kibitz::tabletop::{Activity, Camera, Station};
use kibitz_board::Board;
use kibitz_launcher::{tables, with_company};
use kibitz_nodes::companion::Companion;
use kibitz_options::{Seating, TableOptions};
use kibitz_people::Look;
use kibitz_terminal::{runtime, say};
use kibitz_vision::Scanner;

pub fn sit(seating: &Seating, table: TableOptions, seed: u64, activity: Activity) -> Result<()> {
    let config = tables::read(&table)?;
    let is_simulated = seating.has_arm() && seating.hardware.robot.is_none();
    if config.is_learned_anew() && !is_simulated {
        say("kibitz first looks at the empty board, with every piece in its cache.")?;
    }
    let Some(device) = &seating.webcam else {
        let work =
            async |companion: Companion<'_>| activity.at(WithArm { companion, is_simulated }).await;
        return runtime()?.block_on(with_company(seating, table, seed, work));
    };
    let mut scanner = Scanner::default();
    let camera =
        Camera::open(device, [config.camera.width, config.camera.height], move |picture| {
            let scan = scanner.read(&config, &tables::shot(&config, picture)?);
            Ok(Look::of(scan.map(|scan| scan.board())))
        })?;
    runtime()?.block_on(activity.at(camera))
}

struct WithArm<'a> {
    companion: Companion<'a>,
    is_simulated: bool,
}

impl Station for WithArm<'_> {
    async fn look(&mut self) -> Result<Look> {
        self.companion.look().await
    }

    async fn begin(&mut self, board: &Board) -> Result<()> {
        self.companion.begin(board).await
    }

    async fn lay_out(&mut self, board: &Board) -> Result<bool> {
        self.companion.lay_out(board).await.map(|()| true)
    }

    fn is_simulated(&self) -> bool {
        self.is_simulated
    }

    async fn play_by_hand(&mut self, board: &Board) -> Result<()> {
        self.companion.play_by_hand(board).await.context("the simulated hand cannot be told")
    }
}
