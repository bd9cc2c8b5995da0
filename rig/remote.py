"""A rig in another process, for the benchmarks. It needs only Python's own library."""

import json
import shutil
import subprocess
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
TRUTH = "truth.jsonl"


class Remote:
    def __init__(self, python: str, folder: Path, model: Path | None, gain: str, seed: int) -> None:
        self.folder = folder
        command = [python, "-B", "-m", "rig", f"--gain={gain}", f"--seed={seed}", f"--out={folder}"]
        command += [str(model.resolve())] if model else []
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(command, cwd=ROOT, stdin=pipe, stdout=pipe, text=True)
        self.greeting = self.read_until("Ready.")

    def read_until(self, last: str) -> str:
        assert self.process.stdout
        said = ""
        for line in self.process.stdout:
            said += line
            if line.strip() == last:
                return said
            if line.strip() == "Not done.":
                break
        raise RuntimeError(f"the rig has failed: {said}")

    def do(self, command: str) -> None:
        print(command, file=self.process.stdin, flush=True)
        self.read_until("Done.")

    def plugged(self, command: list[str]) -> list[str]:
        """`command`, run where the rig's camera can be opened."""
        return ["sh", "-c", '. "$0" && exec "$@"', str(self.folder / "plug"), *command]

    def write_robot_file(self, path: Path) -> None:
        """Copies the file that comes with kibitz, and sets the port, the calibration and the camera."""
        shutil.copy(ROOT / "config/robots/so101.toml", path)
        own = {"port": "ttyACM0", "calibration": "my_arm.json", "device": "video0"}
        lines = [
            f"{key} = '{self.folder / own[key]}'" if (key := line.split(" =")[0]) in own else line
            for line in path.read_text().splitlines()
        ]
        path.write_text("\n".join(lines) + "\n")

    def truth(self, name: str) -> list[tuple[float, Any]]:
        """Each change of one thing, with its time."""
        lines = (json.loads(line) for line in (self.folder / TRUTH).read_text().split("\n")[:-1])
        return [(line["time"], line[name]) for line in lines if name in line]

    def close(self) -> None:
        self.process.communicate()
