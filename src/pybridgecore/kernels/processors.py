"""The processors that a kernel may be built for."""

from typing import NamedTuple

from numba.core.registry import cpu_target


class Processor(NamedTuple):
    """LLVM's name for a processor, and the extensions that are added to it or taken away."""

    name: str
    features: str = ""

    @property
    def variables(self) -> dict[str, str]:
        """What makes a new process compile for it. numba reads them once, as it starts."""
        return {"NUMBA_CPU_NAME": self.name, "NUMBA_CPU_FEATURES": self.features}


_ANY = Processor("generic")
_RECENT = Processor("x86-64-v3")
_RECENT_FEATURES = "avx avx2 bmi bmi2 cx16 f16c fma lzcnt movbe popcnt sahf sse4.2 xsave"


def architecture() -> str:
    """The instruction set and the operating system."""
    return str(cpu_target.target_context.codegen().magic_tuple()[0])


def own() -> Processor:
    """What this process compiles for."""
    return Processor(*cpu_target.target_context.codegen().magic_tuple()[1:])


def generic() -> list[Processor]:
    """Between them these suit all hardware of this architecture. The faster comes first."""
    return [_RECENT, _ANY] if architecture().startswith("x86_64") else [_ANY]


def runnable() -> list[Processor]:
    """Those whose code this process can run, the fastest first."""
    is_recent = all(f"+{name}" in own().features.split(",") for name in _RECENT_FEATURES.split())
    return [own(), *(each for each in generic() if is_recent or each == _ANY)]
