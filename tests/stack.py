"""The stack of docker-compose.yml, made from the programs that were built here."""

import json
import os
import shutil
import socket
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pytest

from harness import BUILD, ROOT, Argument
from network_lock import network_lock

BASE_IMAGE = "browsersim-test-base:bookworm"
# Neither root nor the default.
USER = 4321
BUILD_TIMEOUT_SECONDS = 900


def works(*command: str) -> bool:
    return bool(shutil.which(command[0])) and (
        subprocess.run(command, capture_output=True, check=False).returncode == 0
    )


def output_of(*command: Argument, **keywords: Any) -> str:
    result = subprocess.run(
        command,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=BUILD_TIMEOUT_SECONDS,
        check=False,
        **keywords,
    )
    assert result.returncode == 0, f"{command}\n{result.stdout}{result.stderr}"
    return str(result.stdout)


def find_compose() -> list[str]:
    if not works("docker", "info"):
        pytest.skip("the compose test needs a Docker engine")
    for command in (["docker", "compose"], ["docker-compose"]):
        if works(*command, "version"):
            return command
    pytest.skip("the compose test needs Docker Compose")


def ensure_base_image() -> None:
    """Makes a Debian image from packages, so that the test needs no container registry."""
    if "bookworm" not in Path("/etc/os-release").read_text():
        pytest.skip("the compose test puts the programs built here into a Debian 12 image")
    if works("docker", "image", "inspect", BASE_IMAGE):
        return
    if os.geteuid() != 0 or not works("debootstrap", "--version"):
        pytest.skip("the compose test needs root and debootstrap, to make a base image")
    with tempfile.TemporaryDirectory() as folder:
        root, archive = f"{folder}/root", f"{folder}/root.tar"
        output_of("debootstrap", "--variant=minbase", "bookworm", root)
        # As in Debian's own images. It spares dpkg a wait for the disk after every file.
        Path(root, "etc/dpkg/dpkg.cfg.d/unsafe-io").write_text("force-unsafe-io\n")
        output_of("tar", "-C", root, "--exclude=*.deb", "-cf", archive, ".")
        output_of("docker", "import", archive, BASE_IMAGE)


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


class Stack:
    def __init__(self, folder: Path, compose: list[str]) -> None:
        self.name = f"browsersim-test-{os.getpid()}"
        self.pages = folder / "pages"
        self.user = USER if os.geteuid() == 0 else os.geteuid()
        self.port = free_port()
        self._project = folder / "project"
        self._compose = [*compose, "--project-name", self.name]

    def prepare(self) -> None:
        self._project.mkdir()
        for name in ("Dockerfile", "docker-compose.yml"):
            shutil.copy(ROOT / name, self._project)
        output_of("cpack", "-B", self._project / "prebuilt", cwd=BUILD)
        shutil.rmtree(self._project / "prebuilt" / "_CPack_Packages")
        shutil.copytree(ROOT / "examples", self.pages / "examples")
        os.chown(self.pages, self.user, -1)

    def compose(self, *arguments: str) -> str:
        variables = {
            "BROWSERSIM_BASE_IMAGE": BASE_IMAGE,
            "BROWSERSIM_PAGES": str(self.pages),
            "BROWSERSIM_USER": f"{self.user}:{self.user}",
            "BROWSERSIM_PORT": str(self.port),
        }
        return output_of(*self._compose, *arguments, cwd=self._project, env=os.environ | variables)

    def containers(self, service: str = "") -> list[str]:
        """Asks the engine, which is much quicker than Compose."""
        labels = [f"project={self.name}", *([f"service={service}"] if service else [])]
        filters = [f"--filter=label=com.docker.compose.{label}" for label in labels]
        return output_of("docker", "ps", "--all", "--quiet", *filters).split()

    def inspect(self, service: str) -> Any:
        return json.loads(output_of("docker", "inspect", *self.containers(service)))[0]

    def inside(self, service: str, *command: str, folder: str = "/") -> list[str]:
        """The command line that runs `command` in the service's container."""
        return ["docker", "exec", f"--workdir={folder}", self.containers(service)[0], *command]


@contextmanager
def stack_up(folder: Path) -> Iterator[Stack]:
    stack = Stack(folder, find_compose())
    ensure_base_image()
    stack.prepare()
    with network_lock(changing=True):
        try:
            stack.compose("up", "--detach", "--build")
            yield stack
        finally:
            stack.compose("down", "--volumes", "--rmi", "local")
