"""Running an ARM program under qemu, on the libraries that mk/pi.mk has fetched."""
import os
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / os.environ.get("BUILD", "build")
CACHE = ROOT / os.environ.get("PI_CACHE", BUILD / "pi-cache")
QEMU = {"arm64": "qemu-aarch64", "armhf": "qemu-arm"}


def emulator(architecture: str, **variables: str) -> list[str]:
    """The words that go before the program. The variables are set for it alone."""
    settings = [word for name, value in variables.items() for word in ("-E", f"{name}={value}")]
    return [QEMU[architecture], "-L", str(CACHE / architecture), *settings]


def on_gpu(gpu: str, **variables: str) -> list[str]:
    """As `emulator`, with Mesa's driver for vc4, v3d or lima, which compiles but draws nothing."""
    return emulator("arm64", LD_PRELOAD=str(CACHE / "shims" / f"{gpu}.so"),
                    MESA_LOADER_DRIVER_OVERRIDE=gpu, MESA_SHADER_CACHE_DISABLE="true",
                    SDL_VIDEODRIVER="offscreen", **variables)
