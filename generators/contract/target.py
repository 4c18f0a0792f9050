from dataclasses import dataclass

UNKNOWN = "unknown"


@dataclass(frozen=True, slots=True)
class Target:
    """What a URL points to before any call. Many URLs share one."""

    platform: str
    source_type: str
    source_key: str

    def __post_init__(self) -> None:
        if not self.source_key or self.source_type == UNKNOWN:
            raise ValueError("R-16: a target has a kind and a key")
