"""What every job is."""

from pybridgecore.kernels.records import Given


class Job(Given):
    """Work that is done in steps, so that the kernel can stop in any one and begin it again."""

    def step(self) -> bool:
        """Do a little, and tell whether there is more. It moves on only when it lacks nothing."""
        raise NotImplementedError
