//! The pump and the valve, against a stand-in.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use kibitz_drivers::{Firmata, Pump};
use kibitz_motion::Switch;
use kibitz_stand_ins::arduino::Arduino;

const PUMP: u8 = 7;
const VALVE: u8 = 8;

fn open(arduino: &Arduino) -> Pump {
    Pump::open(&Firmata { port: arduino.port.clone(), pump: PUMP, valve: VALVE }).unwrap()
}

#[test]
fn it_waits_for_the_bootloader_sucks_and_vents() {
    let arduino = Arduino::new([2, 6], Duration::from_millis(600));
    let mut pump = open(&arduino);
    pump.set(Switch::On).unwrap();
    pump.set(Switch::Off).unwrap();
    arduino.await_high(&[VALVE], || {});
    arduino.await_high(&[], || pump.tend().unwrap());
    assert_eq!(
        arduino.pins().changes,
        [(PUMP, true), (PUMP, false), (VALVE, true), (VALVE, false)]
    );
}

#[test]
fn both_are_switched_off_at_the_start_at_the_end_and_in_a_panic() {
    let arduino = Arduino::new([2, 5], Duration::ZERO);
    arduino.pins().outputs.extend([(PUMP, true), (VALVE, true)]);
    for panics in [false, true] {
        let mut pump = open(&arduino);
        arduino.await_high(&[], || {});
        pump.set(Switch::On).unwrap();
        arduino.await_high(&[PUMP], || {});
        let ended = catch_unwind(AssertUnwindSafe(move || {
            let _held = pump;
            assert!(!panics);
        }));
        assert_eq!(ended.is_err(), panics);
        arduino.await_high(&[], || {});
    }
}

#[test]
fn the_stone_is_held_again_after_the_arduino_resets() {
    let arduino = Arduino::new([2, 6], Duration::ZERO);
    let mut pump = open(&arduino);
    pump.set(Switch::On).unwrap();
    arduino.await_high(&[PUMP], || {});
    arduino.pins().outputs.clear();
    arduino.await_high(&[PUMP], || pump.tend().unwrap());
}

#[test]
fn a_missing_a_silent_and_an_old_arduino_are_named() {
    let (silent, old) = (Arduino::new([2, 6], Duration::MAX), Arduino::new([2, 3], Duration::ZERO));
    for (port, mend) in [
        ("/nowhere".into(), "plug"),
        (silent.port.clone(), "upload Standard"),
        (old.port.clone(), "newer"),
    ] {
        let fault = Pump::open(&Firmata { port, pump: PUMP, valve: VALVE }).err().unwrap();
        assert!(fault.mend.contains(mend), "{fault}");
    }
}
